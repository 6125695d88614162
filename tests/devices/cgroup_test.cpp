// The limits of control groups, read from folders that are laid out as Linux lays them out.
#include <cstdio>

#include "api/machine.hpp"
#include "system.hpp"

namespace {

using lockstep::detail::cpu::cgroup_limits;

struct file {
  const char* path;
  const char* text;
};

bool finds(const char* what, cgroup_limits expected, std::initializer_list<file> files) {
  const lockstep::support::work_folder root;
  for (const auto& [path, text] : files) root.write(path, text);
  const cgroup_limits found = lockstep::detail::cpu::read_cgroup_limits(root.path());
  if (found.cores == expected.cores && found.memory_bytes == expected.memory_bytes) return true;
  std::printf("%s: found %u cores and %zu bytes\n", what, found.cores, found.memory_bytes);
  return false;
}

constexpr file version_2 = {
    "proc/self/mountinfo",
    "22 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n"
    "30 22 0:26 / /sys/fs/cgroup rw,nosuid shared:4 master:2 - cgroup2 cgroup2 rw,nsdelegate\n"};

}  // namespace

int main() try {
  bool passed = finds("no files", {}, {});
  passed &= finds("no limits", {},
                  {version_2,
                   {"proc/self/cgroup", "0::/job\n"},
                   {"sys/fs/cgroup/job/cpu.max", "max 100000\n"},
                   {"sys/fs/cgroup/job/memory.max", "max\n"}});
  passed &= finds("the least of the group and its ancestors", {3, 5'000'000'000},
                  {version_2,
                   {"proc/self/cgroup", "0::/user.slice/job:1/step\n"},
                   {"sys/fs/cgroup/user.slice/cpu.max", "125000 50000\n"},
                   {"sys/fs/cgroup/user.slice/memory.max", "9000000000\n"},
                   {"sys/fs/cgroup/user.slice/job:1/step/cpu.max", "800000 100000\n"},
                   {"sys/fs/cgroup/user.slice/job:1/step/memory.max", "5000000000\n"},
                   {"sys/fs/cgroup/user.slice/job:1/other/memory.max", "4096\n"}});
  passed &= finds("the root of a container's namespace", {1, 8192},
                  {version_2,
                   {"proc/self/cgroup", "0::/\n"},
                   {"sys/fs/cgroup/cpu.max", "20000 100000\n"},
                   {"sys/fs/cgroup/memory.max", "8192\n"}});
  passed &= finds("outside the namespace", {},
                  {version_2, {"proc/self/cgroup", "0::/../other\n"}, {"sys/fs/cgroup/memory.max", "8192\n"}});
  passed &= finds("version 1, beside version 2", {2, 1 << 30},
                  {{"proc/self/mountinfo",
                    "31 22 0:27 / /groups/unified rw - cgroup2 cgroup2 rw\n"
                    "32 22 0:28 / /groups/cpuset rw - cgroup cgroup rw,cpuset\n"
                    "33 22 0:29 / /groups/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
                    "34 22 0:30 / /groups/memory rw - cgroup cgroup rw,memory\n"},
                   {"proc/self/cgroup", "5:cpuset:/c\n4:memory:/m/n\n3:cpu,cpuacct:/a/b\n0::/\n"},
                   {"groups/cpu,cpuacct/a/cpu.cfs_quota_us", "200000\n"},
                   {"groups/cpu,cpuacct/a/cpu.cfs_period_us", "100000\n"},
                   {"groups/cpu,cpuacct/a/b/cpu.cfs_quota_us", "-1\n"},
                   {"groups/cpu,cpuacct/a/b/cpu.cfs_period_us", "100000\n"},
                   {"groups/memory/memory.limit_in_bytes", "9223372036854771712\n"},
                   {"groups/memory/m/n/memory.limit_in_bytes", "1073741824\n"}});
  passed &= finds("a part of the hierarchy, mounted at a path with a space", {.memory_bytes = 8192},
                  {{"proc/self/mountinfo",
                    "34 22 0:30 /docker/a /wrong rw - cgroup cgroup rw,memory\n"
                    "35 22 0:30 /docker/ab /my\\040groups rw - cgroup cgroup rw,memory\n"},
                   {"proc/self/cgroup", "4:memory:/docker/ab/inner\n"},
                   {"wrong/memory.limit_in_bytes", "4096\n"},
                   {"my groups/inner/memory.limit_in_bytes", "8192\n"}});
  return passed ? 0 : 1;
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
