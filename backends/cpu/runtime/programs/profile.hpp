// What LOCKSTEP_PROFILE prints when the program ends: each kernel's launches, time and path.
#pragma once

#include <chrono>

namespace lockstep::detail::cpu {

/// While it lives, time counts for a kernel: as a launch on `path`, or with no path as finishing the kernel.
class profiled_time {
 public:
  explicit profiled_time(const char* kernel, const char* path = nullptr);
  profiled_time(const profiled_time&) = delete;
  profiled_time& operator=(const profiled_time&) = delete;
  ~profiled_time();

 private:
  const char* kernel_;
  const char* path_;
  std::chrono::steady_clock::time_point start_;
};

}  // namespace lockstep::detail::cpu
