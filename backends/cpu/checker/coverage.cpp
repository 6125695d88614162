#include "coverage.hpp"

#include <set>
#include <unordered_map>

#include "baton.hpp"
#include "programs/finisher.hpp"
#include "results.hpp"
#include "system.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

struct tally {
  std::unordered_map<const coverage_point*, std::uint64_t> counts;
  std::set<std::string> units;  ///< Their digests.
};

}  // namespace

bool is_counting_lines() {
  static const bool is_asked = !support::environment_variable("LOCKSTEP_CHECK_COVERAGE").empty();
  return is_asked;
}

void add_coverage_points(const unit_image& image) {
  if (!is_counting_lines() || image.bitcode.empty() || !lasting<tally>().units.emplace(image.digest).second) return;
  try {
    leave_file(".points", coverage_points_of(image));
  } catch (const std::exception& failure) {
    give_up(failure.what());
  }
}

void note_reached(const coverage_point* point) { ++lasting<tally>().counts[point]; }

void leave_counts() {
  std::string text;
  for (const auto& [point, count] : std::exchange(lasting<tally>().counts, {})) {
    for (const std::uint64_t number : std::array<std::uint64_t, 4>{count, point->line, point->column, point->arm})
      text += std::to_string(number) + ' ';
    text += std::string(point->file) + '\0';
  }
  if (!text.empty()) leave_file(".counts", text);
}

}  // namespace lockstep::detail::cpu::checked
