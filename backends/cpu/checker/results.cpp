#include "results.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "baton.hpp"
#include "system.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

/// Empty if nobody collects results.
std::string new_file(const std::string& ending) {
  const std::string folder = support::environment_variable("LOCKSTEP_CHECK");
  if (!folder.starts_with('/')) return "";
  std::string path = folder + "/XXXXXX" + ending;
  const int made = mkostemps(path.data(), static_cast<int>(ending.size()), O_CLOEXEC);
  return made >= 0 && close(made) == 0 ? path : "";
}

void append_to(const std::string& path, const std::string& contents) {
  if (!path.empty() && !(std::ofstream(path, std::ios::app) << contents << std::flush))
    give_up("it cannot write its results");
}

struct own_file {
  std::string path;
  pid_t process = 0;
};

}  // namespace

void add_result(const std::array<std::string, 5>& fields) {
  auto& own = lasting<own_file>();
  if (own.process != getpid()) own = {new_file(".reports"), getpid()};
  std::string record;
  for (const std::string& each : fields) record += each + '\0';
  append_to(own.path, record);
}

void leave_file(const std::string& ending, const std::string& contents) { append_to(new_file(ending), contents); }

}  // namespace lockstep::detail::cpu::checked
