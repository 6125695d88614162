// Compiles a source as NVRTC would read it, for the CPU.
#pragma once

#include <array>
#include <map>

#include <lockstep/rtc/source.hpp>

namespace lockstep::rtc::detail {

/// Those of NVRTC 13.0. The first is the default.
inline constexpr std::array nvrtc_architectures = {75, 80, 86, 87, 88, 89, 90, 100, 103, 110, 120, 121};

struct compilation {
  std::string log;
  std::string image;  ///< As text.
  bool has_cubin = false;
  std::map<std::string, std::string> lowered_names;
};

/// The source's `kernels` may name variables too. Throws `compile_error`, or what else went wrong.
compilation compile_as_nvrtc(cuda_source source);

}  // namespace lockstep::rtc::detail
