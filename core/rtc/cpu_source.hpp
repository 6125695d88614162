// What lockstep-cc is given for a source: its text, with a table of its kernels, and its options.
#pragma once

#include "request.hpp"

namespace lockstep::rtc::detail {

/// The program has a pointer to the kernel under the first name and its index, and under the second its
/// parameters' codes, which end with a zero.
inline constexpr const char* kernel_symbol_prefix = "lockstep_kernel_";
inline constexpr const char* parameters_symbol_prefix = "lockstep_parameters_";

std::string cpu_text(const request& job);

/// Throws `compile_error` for an option that NVRTC lacks, or that makes no sense on a CPU.
strings cpu_options(const request& job);

/// lockstep-cc's option that hands `flag` to the host compiler as it is.
std::string for_host_compiler(std::string_view flag);

}  // namespace lockstep::rtc::detail
