#include "installation.hpp"

#include <dlfcn.h>
#include <sys/stat.h>

#include "folders.hpp"

namespace lockstep::support {

fs::path bin_beside(const fs::path& header) {
  std::error_code unknown;  // The toolkit has the header behind a link.
  const fs::path folder = fs::canonical(header, unknown).parent_path();
  return header.is_absolute() && !unknown ? (folder / "../.." / folders::bin_from_include).lexically_normal() : "";
}

std::optional<fs::path> find_installed(const fs::path& relative, const fs::path& known_bin) {
  if (const fs::path prefix = environment_variable("LOCKSTEP_PREFIX"); !prefix.empty()) {
    return find_in({fs::absolute(prefix) / folders::bin_from_prefix}, relative);
  }
  std::vector<fs::path> bins;
  // Once a folder has gone, another user may make one of that name.
  const auto add_if_trusted = [&](const fs::path& bin) {
    if (struct stat facts{}; stat(bin.c_str(), &facts) == 0 && (facts.st_uid == geteuid() || facts.st_uid == 0))
      bins.push_back(bin);
  };
  add_if_trusted(known_bin);
  std::error_code unknown;
  if (const fs::path program = fs::read_symlink("/proc/self/exe", unknown); !unknown)
    bins.push_back(program.parent_path());
  if (Dl_info library{}; dladdr(reinterpret_cast<void*>(find_installed), &library) != 0 && *library.dli_fname == '/')
    add_if_trusted(fs::canonical(library.dli_fname, unknown).parent_path() / folders::bin_from_lib);
  add_if_trusted(folders::bin_of_build);
  for (const fs::path& folder : folders_in("PATH")) bins.push_back(folder);
  return find_in(bins, relative);
}

fs::path private_folder() { return folders::private_from_bin; }

fs::path own_path() { return fs::read_symlink("/proc/self/exe"); }

fs::path own_toolkit() { return (own_path().parent_path() / private_folder() / "cuda").lexically_normal(); }

}  // namespace lockstep::support
