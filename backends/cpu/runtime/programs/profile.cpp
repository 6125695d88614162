#include "profile.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include <lockstep/runtime/kernel_name.hpp>

#include "system.hpp"

namespace lockstep::detail::cpu {
namespace {

struct kernel_times {
  unsigned long launches = 0;
  double running = 0;
  double finishing = 0;
  std::map<std::string, double> paths;  ///< The time on each.
};

struct profile {
  std::mutex mutex;
  std::map<std::string, kernel_times> kernels;
};

profile* the_profile();

void print_profile() {
  const std::lock_guard lock(the_profile()->mutex);
  std::vector<std::pair<std::string, kernel_times>> rows(the_profile()->kernels.begin(), the_profile()->kernels.end());
  std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.second.running; });
  std::fputs("lockstep: launches      run, ms   finish, ms  kernel\n", stderr);
  for (const auto& [name, times] : rows) {
    std::fprintf(stderr, "lockstep: %8lu %12.3f %12.3f  %s\n", times.launches, times.running, times.finishing,
                 kernel_name(name.c_str()).c_str());
    for (const auto& [path, running] : times.paths)
      std::fprintf(stderr, "lockstep: %21.3f %15s %s\n", running, "", path.c_str());
  }
}

/// Null unless it is asked for.
profile* the_profile() {
  static profile* const made = [] {
    const std::string setting = support::environment_variable("LOCKSTEP_PROFILE");
    return setting.empty() || setting == "0" || std::atexit(print_profile) != 0 ? nullptr : new profile;
  }();
  return made;
}

}  // namespace

profiled_time::profiled_time(const char* kernel, const char* path) : kernel_(kernel), path_(path) {
  if (the_profile() != nullptr) start_ = std::chrono::steady_clock::now();
}

profiled_time::~profiled_time() {
  if (the_profile() == nullptr) return;
  const double taken = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_).count();
  const std::lock_guard lock(the_profile()->mutex);
  kernel_times& times = the_profile()->kernels[kernel_];
  (path_ == nullptr ? times.finishing : times.running) += taken;
  if (path_ == nullptr) return;
  ++times.launches;
  times.paths[path_] += taken;
}

}  // namespace lockstep::detail::cpu
