#include "env_command.hpp"

#include <csignal>
#include <cstring>
#include <iostream>

#include <lockstep/runtime/error.hpp>

#include "files.hpp"
#include "installation.hpp"

namespace lockstep::program {
namespace {

using settings = std::vector<std::pair<std::string, std::string>>;

settings settings_for(const support::fs::path& toolkit) {
  if (!exists(toolkit / "bin/nvcc")) {
    throw error(errc::unavailable, "there is no toolkit at " + toolkit.string() +
                                       ": a Lockstep that was built with LOCKSTEP_COMPILER=OFF has none");
  }
  if (toolkit.string().find(':') != std::string::npos)
    throw error(errc::unavailable, "a search path cannot hold " + toolkit.string() + ", which has a colon");

  settings all;
  for (const char* const name : {"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDAToolkit_ROOT", "CUDA_BIN_PATH"})
    all.emplace_back(name, toolkit);
  for (const char* const name : {"CUDACXX", "NVCC"}) all.emplace_back(name, toolkit / "bin/nvcc");
  const auto put_first = [&](const char* name, const std::string& folder) {
    const std::string old = support::environment_variable(name);
    all.emplace_back(name, (old + ':').starts_with(folder + ':') ? old : old.empty() ? folder : folder + ':' + old);
  };
  put_first("PATH", toolkit / "bin");
  for (const char* const name : {"LD_LIBRARY_PATH", "LD_RUN_PATH"}) put_first(name, toolkit / "lib64");
  put_first("LIBRARY_PATH", toolkit / "lib64/on_path");
  return all;
}

}  // namespace

int run_with_toolkit(std::span<char*> command) {
  const settings all = settings_for(support::own_toolkit());
  if (command.empty()) {
    for (auto [name, value] : all) {
      support::replace_all(value, "'", R"('\'')");
      write_standard_output("export " + name.append("='").append(value) + "'\n");
    }
    return done;
  }
  for (const auto& [name, value] : all) setenv(name.c_str(), value.c_str(), 1);
  for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_DFL);
  execvp(command[0], command.data());
  const int cause = errno;
  std::cerr << "lockstep: cannot run '" << command[0] << "': " << std::strerror(cause) << '\n';
  return cause == ENOENT ? 127 : 126;  // As a shell would.
}

}  // namespace lockstep::program
