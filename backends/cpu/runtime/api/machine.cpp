#include "machine.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <vector>

namespace lockstep::detail::cpu {
namespace {

bool lists(const std::string& list, const std::string& name) {
  return (',' + list + ',').find(',' + name + ',') != std::string::npos;
}

/// mountinfo writes a space as `\040`.
std::string unescaped(std::string path) {
  for (std::size_t at = path.find('\\'); at != std::string::npos && at + 3 < path.size(); at = path.find('\\', at + 1))
    path.replace(at, 4, 1, static_cast<char>(std::strtol(path.substr(at + 1, 3).c_str(), nullptr, 8)));
  return path;
}

/// The path of the process's group, with a final slash. Version 2 has the one hierarchy that names no controller.
std::string own_group(const std::string& root, const std::string& controller) {
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string number, controllers, path;
       std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
    if (lists(controllers, controller)) return path.ends_with('/') ? path : path + '/';
  }
  return "";
}

/// The folders of that group and of those ancestors that are mounted.
std::vector<std::string> group_folders(const std::string& root, const std::string& controller) {
  const std::string group = own_group(root, controller);
  std::vector<std::string> folders;
  std::ifstream mounts(root + "/proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    std::istringstream fields(line);
    std::string skipped;
    std::string top;
    std::string place;
    std::string type;
    std::string options;
    fields >> skipped >> skipped >> skipped >> top >> place;
    while (fields >> skipped && skipped != "-") {
    }
    fields >> type >> skipped >> options;
    if (controller.empty() ? type != "cgroup2" : type != "cgroup" || !lists(options, controller)) continue;
    top = top == "/" ? top : unescaped(top) + '/';
    if (!group.starts_with(top)) continue;
    const std::string below = group.substr(top.size() - 1);
    if (below.starts_with("/../")) continue;  // The process is outside its namespace's groups.
    for (std::size_t slash = 0; slash != std::string::npos; slash = below.find('/', slash + 1))
      folders.push_back(root + unescaped(place) + below.substr(0, slash + 1));
  }
  return folders;
}

/// The word of that number in a file. 0 where there is no limit: for `max`, for -1, and without the file.
std::uint64_t limit_in(const std::string& path, int word = 0) {
  std::ifstream file(path);
  std::int64_t value = 0;
  for (int read = 0; read <= word; ++read) file >> value;
  return file && value > 0 ? static_cast<std::uint64_t>(value) : 0;
}

const cgroup_limits& own_limits() {
  static const cgroup_limits limits = read_cgroup_limits();
  return limits;
}

}  // namespace

cgroup_limits read_cgroup_limits(const std::string& root) {
  cgroup_limits least;
  const auto limit_time = [&](std::uint64_t quota, std::uint64_t period) {
    if (quota == 0 || period == 0) return;
    least.cores = static_cast<unsigned>(std::min<std::uint64_t>(least.cores, (quota + period - 1) / period));
  };
  const auto limit_memory = [&](std::uint64_t bytes) {
    if (bytes != 0) least.memory_bytes = std::min(least.memory_bytes, bytes);
  };
  for (const std::string& folder : group_folders(root, "")) {
    limit_time(limit_in(folder + "cpu.max"), limit_in(folder + "cpu.max", 1));
    limit_memory(limit_in(folder + "memory.max"));
  }
  for (const std::string& folder : group_folders(root, "cpu"))
    limit_time(limit_in(folder + "cpu.cfs_quota_us"), limit_in(folder + "cpu.cfs_period_us"));
  for (const std::string& folder : group_folders(root, "memory"))
    limit_memory(limit_in(folder + "memory.limit_in_bytes"));
  return least;
}

unsigned cpu_quota() { return own_limits().cores; }

std::size_t machine_memory() {
  return std::min(static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)), own_limits().memory_bytes);
}

}  // namespace lockstep::detail::cpu
