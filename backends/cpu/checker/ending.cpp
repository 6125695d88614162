#include "ending.hpp"

#include <cstdlib>
#include <map>
#include <thread>

#include <lockstep/cpu/api/error.h>

#include "baton.hpp"
#include "coverage.hpp"
#include "findings.hpp"
#include "sites.hpp"
#include "system.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

/// What each was, by its thread and place.
struct refusals : std::map<std::pair<std::thread::id, site>, std::string> {};

std::atomic<bool> has_refused = false;

bool looks_for_leaks() { return !support::environment_variable("LOCKSTEP_CHECK_LEAKS").empty(); }

std::string shape_text(dim3 size) {
  return '(' + std::to_string(size.x) + ", " + std::to_string(size.y) + ", " + std::to_string(size.z) + ')';
}

}  // namespace

void note_refused_launch(const char* kernel, const grid_config& config, cudaError_t status) {
  has_refused = true;
  lasting<refusals>().try_emplace({std::this_thread::get_id(), unwound_site()},
                                  std::string("never reads the ") + cudaGetErrorName(status) + " of " +
                                      (kernel != nullptr ? kernel : "a kernel") + "<<<" + shape_text(config.grid) +
                                      ", " + shape_text(config.block) + ", " + std::to_string(config.shared_bytes) +
                                      ">>>");
}

void forget_own_refusals() {
  std::erase_if(lasting<refusals>(), [](const auto& each) { return each.first.first == std::this_thread::get_id(); });
}

void report_refusals() {
  for (const auto& each : std::exchange(lasting<refusals>(), {}))
    find({word::refused_launch, each.first.second}, [&] { return account{{}, each.second}; });
}

void report_leaks() {
  if (!looks_for_leaks()) return;
  std::map<site, std::vector<const region*>> by_place;
  for_each_region([&](const region& each) {
    if (each.live && each.kind <= region_kind::kernel_heap && each.kind != region_kind::registered && !each.is_mapped)
      by_place[each.allocated].push_back(&each);
  });
  for (const auto& each : by_place) {
    find({word::leak, each.first}, [&] {
      const std::size_t others = each.second.size() - 1;
      return account{{},
                     "never frees " + region_text(*each.second.front()) +
                         (others != 0 ? ", nor " + std::to_string(others) + " more," : "") + " that was allocated"};
    });
  }
}

void watch_exit() {
  on_exit(
      [](int status, void* /*data*/) {
        // Only then is it worth waiting for a kernel that another thread still runs.
        if (has_refused || looks_for_leaks() || is_counting_lines()) {
          const baton held;
          report_refusals();
          report_leaks();
          leave_counts();
        }
        fail_if_reported(status);
      },
      nullptr);
}

}  // namespace lockstep::detail::cpu::checked
