// PTX for a GPU, through the module that holds nvPTXCompiler.
#include <algorithm>

#include "artifact.hpp"
#include "installation.hpp"
#include "ptx_module/interface.hpp"
#include "ptx_text.hpp"
#include "request.hpp"
#include "rtc_configuration.hpp"
#include "shared_library.hpp"

namespace lockstep::rtc::detail {
namespace {

artifact run_ptx_compiler(const fs::path& module, const ptx_source& source, const strings& options) {
  std::vector<const char*> words;
  for (const std::string& option : options) words.push_back(option.c_str());
  const auto append = [](void* to, const char* bytes, std::size_t size) {
    static_cast<std::string*>(to)->append(bytes, size);
  };
  artifact made;
  auto* const compile =
      shared_library(module, "Reinstall Lockstep").function<decltype(lockstep_compile_ptx)>("lockstep_compile_ptx");
  const auto status =
      static_cast<ptx_status>(compile(source.text.c_str(), source.text.size(), static_cast<int>(words.size()),
                                      words.data(), append, &made.log, &made.image));
  replace_all(made.log, "application ptx input", source.name);
  if (status != ptx_status::success) throw compile_error(status, source.name, made.log, backend::cuda);
  made.ptx = source.text;
  made.kernels = entries_of(source.text);
  return made;
}

}  // namespace

artifact compile_ptx(const ptx_source& source, unsigned architecture, const char* header) {
  const std::optional<fs::path> module = find_installed(private_folder() / "ptx_compiler.so", bin_beside(header));
  if (!module) {
    throw error(errc::unavailable,
                "compiling PTX needs Lockstep's ptx_compiler.so: either Lockstep was built without nvPTXCompiler, or "
                "LOCKSTEP_PREFIX must name its installation",
                backend::cuda);
  }
  // The compiler would take it for the end. PTX that was copied with its terminator has one there.
  if (source.text.find_first_not_of('\0', source.text.find('\0')) != std::string::npos) {
    throw compile_error(ptx_status::invalid_input, source.name, source.name + " holds a zero byte", backend::cuda);
  }
  strings options = source.options;
  const auto names_gpu = [](const std::string& option) {
    return option_name(option) == "arch" || option_name(option) == "gpu-name";
  };
  if (std::ranges::none_of(options, names_gpu)) options.push_back("--gpu-name=sm_" + std::to_string(architecture));
  return cached([&] { return strings{"ptx", *module, stamp_of(*module), source.name, source.text} + options; },
                [&] { return run_ptx_compiler(*module, source, options); });
}

}  // namespace lockstep::rtc::detail
