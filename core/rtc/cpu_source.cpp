#include "cpu_source.hpp"

#include <algorithm>

namespace lockstep::rtc::detail {
namespace {

bool is_among(std::string_view name, std::string_view list) {
  return !name.empty() && list.find(" " + std::string(name) + " ") != std::string_view::npos;
}

}  // namespace

std::string for_host_compiler(std::string_view flag) {
  return "-Xcompiler=" + escaped(escaped(flag, "\\'\" \t\r\n"), ",\"");  // For a shell, and then for nvcc.
}

std::string cpu_text(const request& job) {
  std::string text = job.text();
  for (std::size_t index = 0; index < job.source.kernels.size(); ++index) {
    const std::string& name = job.source.kernels[index];
    const std::string number = std::to_string(index);
    text.append(line_directive("<kernel " + name + ">"))
        .append("extern \"C\" { __device__ auto ")
        .append(kernel_symbol_prefix)
        .append(number)
        .append(" = lockstep_parameters::lockstep_address_of(")
        .append(name)
        .append("); ")
        .append("__device__ decltype(lockstep_parameters::lockstep_codes_of(")
        .append(kernel_symbol_prefix)
        .append(number)
        .append(")) ")
        .append(parameters_symbol_prefix)
        .append(number)
        .append("; }\n");
  }
  return text;
}

strings cpu_options(const request& job) {
  constexpr std::string_view honoured =
      " std fmad ftz use_fast_math arch gpu-architecture G device-debug lineinfo generate-line-info w "
      "disable-warnings ";
  constexpr std::string_view only_for_gpu =
      " default-device device-as-default-execution-space restrict maxrregcount prec-div prec-sqrt dopt Ofc "
      "Ofast-compile"
      " extra-device-vectorization Xptxas ptxas-options split-compile minimal device-int128 builtin-move-forward"
      " builtin-initializer-list modify-stack-limit diag-suppress diag-warn diag-error brief-diag brief-diagnostics"
      " err-no display-error-number no-err-no no-display-error-number no-cache"
      " ewp extensible-whole-program no-source-include pch ";
  strings options;
  for (std::string option : job.other_options) {
    if (is_among(option_name(option), only_for_gpu)) continue;
    if (!is_among(option_name(option), honoured)) {
      job.refuse(cuda_cpp_status::invalid_option,
                 "the option '" + option + "' is unknown, or not supported on the CPU");
    }
    std::ranges::replace(option, ' ', '=');
    options.push_back(option);
  }
  if (!job.has_option("arch", "gpu-architecture")) options.emplace_back("-arch=native");
  options.emplace_back("-I.");  // The headers that were given as text.
  for (const fs::path& folder : job.include_folders) options.push_back("-I=" + escaped(folder.string(), ",\""));
  for (const std::string& flag : job.library_macros + job.source.host_options)
    options.push_back(for_host_compiler(flag));
  return options;
}

}  // namespace lockstep::rtc::detail
