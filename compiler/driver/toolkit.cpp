#include "toolkit.hpp"

#include "configuration.hpp"
#include "installation.hpp"

namespace lockstep::compiler {
namespace {

fs::path target_folder(const char* name) { return find_toolkit() / "targets/x86_64-linux" / name; }

/// CMake looks for the folders of LIBRARIES in the linker's command, with their quotes.
std::string joined(const strings& words) {
  std::string line;
  for (const std::string& word : words) {
    const bool quoted = word.find(' ') != std::string::npos || word.starts_with("-L") || word.starts_with("-I");
    line += quoted ? " \"" + word + '"' : ' ' + word;
  }
  return line;
}

}  // namespace

fs::path find_toolkit() {
  fs::path toolkit = support::own_toolkit();
  if (!exists(toolkit / "include/cuda_runtime.h"))
    throw failure("Lockstep's headers are not where they belong, in '" + toolkit.string() + "'");
  return toolkit;
}

strings with_headers(const strings& flags) {
  return strings{"-isystem", find_toolkit() / "include", "-isystem", find_toolkit() / "include/cccl"} + flags;
}

strings library_folders() { return {"-L" + target_folder("lib/archives").string()}; }

std::string shown(const strings& words) { return "#$" + joined(words) + '\n'; }

std::string shown_settings() {
  const std::string top = find_toolkit();
  std::string text;
  for (const std::string& setting : strings{
           "_HERE_=" + top + "/bin",
           "_TARGET_DIR_=targets/x86_64-linux",
           "TOP=" + top,
           "NVVMIR_LIBRARY_DIR=" + top + "/nvvm/libdevice",
           "PATH=" + top + "/bin:" + support::environment_variable("PATH"),
           "INCLUDES=\"-I" + target_folder("include").string() + '"',
           R"(SYSTEM_INCLUDES="-isystem" ")" + target_folder("include/cccl").string() + '"',
           "LIBRARIES=" + joined(library_folders()),
       }) {
    text += "#$ " + setting + '\n';
  }
  return text;
}

std::string version_text() {
  return std::string("lockstep-cc ") + configuration::version +
         ", of Lockstep: it builds CUDA for the CPU, and is not NVIDIA's compiler.\n"
         "Build systems look for the next two lines.\n"
         "nvcc: NVIDIA (R) Cuda compiler driver\n"
         "Cuda compilation tools, release 13.0, V13.0.88\n";
}

}  // namespace lockstep::compiler
