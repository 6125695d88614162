// What goes into a compilation at run time.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <lockstep/runtime/backend.hpp>

namespace lockstep::rtc {

enum class source_kind { cuda_cpp, ptx };

constexpr std::string_view name(source_kind kind) { return kind == source_kind::cuda_cpp ? "CUDA C++" : "PTX"; }

struct header {
  std::string name;  ///< As it is included: a relative path without `..`.
  std::string text;
};

template <source_kind Kind>
struct source;

template <>
struct source<source_kind::cuda_cpp> {
  std::string text;
  std::vector<std::string> kernels = {};  ///< Those that will be asked for, as C++ spells them: `k`, `ns::k<float>`.
  std::string name = "kernel.cu";         ///< For the log and for `__FILE__`.
  std::vector<header> headers = {};
  std::vector<std::string> options = {};       ///< NVRTC's, on both backends.
  std::vector<std::string> host_options = {};  ///< The host compiler's, for the CPU alone.
};

template <>
struct source<source_kind::ptx> {
  std::string text;
  std::string name = "kernel.ptx";
  std::vector<std::string> options = {};  ///< Those of ptxas.
};

using cuda_source = source<source_kind::cuda_cpp>;
using ptx_source = source<source_kind::ptx>;

/// What to compile for. With both members given, this machine need not be able to run it.
struct target {
  lockstep::variant variant = current_variant();
  unsigned architecture = 0;  ///< For `cuda`, a compute capability such as 90; 0 is that of the current GPU.
};

}  // namespace lockstep::rtc
