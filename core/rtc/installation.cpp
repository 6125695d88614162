#include "installation.hpp"

#include <sys/stat.h>

#include "rtc_configuration.hpp"

namespace lockstep::rtc::detail {

std::vector<fs::path> program_folders(const char* header) {
  if (const fs::path prefix = environment_variable("LOCKSTEP_PREFIX"); !prefix.empty()) {
    return {fs::absolute(prefix) / configuration::bin_from_prefix};
  }
  std::vector<fs::path> folders;
  if (const fs::path own = header; own.is_absolute()) {
    folders.push_back((own.parent_path() / "../.." / configuration::bin_from_include).lexically_normal());
  }
  std::error_code unknown;
  if (const fs::path program = fs::read_symlink("/proc/self/exe", unknown); !unknown) {
    folders.push_back(program.parent_path());
  }
  // Once the build's folder has gone, another user may make one of that name.
  if (struct stat build{}; stat(configuration::bin_of_build, &build) == 0 && build.st_uid == geteuid()) {
    folders.emplace_back(configuration::bin_of_build);
  }
  for (const fs::path& folder : folders_in("PATH")) folders.push_back(folder);
  return folders;
}

}  // namespace lockstep::rtc::detail
