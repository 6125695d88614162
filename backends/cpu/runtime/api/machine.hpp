// What the machine and the process's control groups allow it.
#pragma once

#include <climits>
#include <cstddef>
#include <cstdint>
#include <string>

namespace lockstep::detail::cpu {

struct cgroup_limits {
  unsigned cores = UINT_MAX;  ///< The quota, rounded up.
  std::size_t memory_bytes = SIZE_MAX;
};

/// The lowest of the process's own group and its ancestors, of either version. `root` comes before every path.
cgroup_limits read_cgroup_limits(const std::string& root = "");

/// In cores; `UINT_MAX` if there is none.
unsigned cpu_quota();

/// In bytes: the machine's, or less if a control group says so.
std::size_t machine_memory();

}  // namespace lockstep::detail::cpu
