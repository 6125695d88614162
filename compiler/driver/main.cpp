// lockstep-cc stands in for nvcc. With `--launcher` first, it is a compiler launcher for CMake instead.
#include <cstdio>

#include "driver.hpp"
#include "own_files.hpp"
#include "process.hpp"
#include "toolkit.hpp"

namespace lockstep::compiler {
namespace {

void launch_compiler(const strings& arguments) {
  translation job = read_launcher_command(arguments);
  // Objects are rebuilt when this program is. Ninja knows a file that it builds only by its relative path.
  const fs::path relative = own_path().lexically_relative(fs::current_path());
  job.dependencies.tool = relative.string().starts_with("..") ? own_path() : relative;
  compile_cuda(job);
}

void act(const strings& arguments) {
  if (!arguments.empty() && arguments[0] == "--launcher")
    return launch_compiler({arguments.begin() + 1, arguments.end()});
  // Run-time compilation is no part of a build.
  const bool in_build = arguments.empty() || arguments[0] != "--program";
  const options asked = read_options(in_build ? with_environment(arguments) : arguments);
  if (asked.help) return support::write_file("", usage);
  if (asked.version) return support::write_file("", version_text());
  if (!asked.listing.empty()) return support::write_file("", asked.listing);
  build(asked);
}

}  // namespace
}  // namespace lockstep::compiler

int main(int argc, char** argv) try {
  lockstep::support::pass_on_interrupts();
  lockstep::compiler::act({argv + 1, argv + argc});
  return 0;
} catch (const lockstep::compiler::child_failed& child) {
  return child.status;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "lockstep-cc: error: %s\n", failure.what());
  return 1;
}
