#include "sources.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "baton.hpp"
#include "sites.hpp"

// libbacktrace comes with g++, but its header is where only g++ finds it.
extern "C" {
struct backtrace_state;
using backtrace_failure = void (*)(void* data, const char* message, int number);
backtrace_state* backtrace_create_state(const char* program, int threaded, backtrace_failure, void* data);
int backtrace_pcinfo(backtrace_state*, std::uintptr_t code,
                     int (*)(void* data, std::uintptr_t code, const char* file, int line, const char* function),
                     backtrace_failure, void* data);
}

namespace lockstep::detail::cpu::checked {
namespace {

/// A program without debug information is still checked.
void ignore_failure(void* /*data*/, const char* /*message*/, int /*number*/) {}

struct debug_information {
  backtrace_state* state = backtrace_create_state(nullptr, 0, ignore_failure, nullptr);
  std::map<site, source_trail> trails;
};

bool has_any(const std::string& path, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return path.find(part) != std::string::npos; });
}

bool is_library_code(const std::string& path) {
  constexpr std::string_view here = __FILE__;
  const std::string root(here.substr(0, here.rfind("backends/")));
  return has_any(path, {root + "backends/", root + "core/runtime/", root + "core/testing/", "/include/lockstep/",
                        "/include/c++/", "/usr/include/", "/lib/gcc/", "/lib/clang/", "/include/thrust/", "/sysdeps/",
                        "/csu/", "/nptl/", "/cccl/"});
}

int add_line(void* data, address /*code*/, const char* file, int line, const char* /*function*/) {
  if (file == nullptr || line <= 0) return 0;
  auto& trail = *static_cast<source_trail*>(data);
  const std::filesystem::path path = std::filesystem::path(file).lexically_normal();
  trail.in_thrust |= has_any(path, {"/thrust/system/omp/"});
  if (is_library_code(path)) return 0;
  const std::string place = path.string() + ':' + std::to_string(line);
  if (trail.places.empty() || trail.places.back() != place) trail.places.push_back(place);
  return 0;
}

void add_device_lines(source_trail& trail, const source_place* place) {
  trail.in_wait_loop |= place->in_wait_loop != 0;
  trail.in_cub |= has_any(place->file, {"/cub/block/", "/cub/warp/", "/cub/thread/"});
  for (; place != nullptr; place = place->inlined_at)
    add_line(&trail, 0, place->file, static_cast<int>(place->line), nullptr);
}

}  // namespace

const source_trail& trail_of(site place) {
  auto& known = lasting<debug_information>();
  const auto [entry, is_new] = known.trails.try_emplace(place);
  for (; is_new && place != 0; place = site_nodes[place].caller) {
    const address code = site_nodes[place].code;
    if (code >= code_of(nullptr)) {
      add_device_lines(entry->second, reinterpret_cast<const source_place*>(code - code_of(nullptr)));
    } else {
      backtrace_pcinfo(known.state, code - 1, add_line, ignore_failure, &entry->second);
    }
  }
  return entry->second;
}

std::string place_of(site place) {
  const std::vector<std::string>& places = trail_of(place).places;
  return places.empty() ? "" : places.front();
}

}  // namespace lockstep::detail::cpu::checked
