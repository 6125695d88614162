// The compilers' status codes, with their vendor's values.
#pragma once

#include <string>
#include <system_error>
#include <type_traits>
#include <utility>

#include <lockstep/rtc/source.hpp>
#include <lockstep/runtime/error.hpp>

namespace lockstep::rtc {

/// NVRTC's. The host compiler's failures get the nearest of these.
enum class cuda_cpp_status {
  success = 0,
  out_of_memory = 1,
  program_creation_failure = 2,
  invalid_input = 3,
  invalid_program = 4,
  invalid_option = 5,
  compilation_failure = 6,
  builtin_operation_failure = 7,
  no_name_expressions_after_compilation = 8,
  no_lowered_names_before_compilation = 9,
  name_expression_not_valid = 10,
  internal_error = 11,
  time_file_write_failed = 12,
  no_pch_create_attempted = 13,
  pch_create_heap_exhausted = 14,
  pch_create_failure = 15,
  cancelled = 16,
  time_trace_file_write_failed = 17,
};

/// nvPTXCompiler's.
enum class ptx_status {
  success = 0,
  invalid_handle = 1,
  invalid_input = 2,
  compilation_failure = 3,
  internal_error = 4,
  out_of_memory = 5,
  incomplete_invocation = 6,
  unsupported_ptx_version = 7,
  unsupported_device_side_sync = 8,
  cancelled = 9,
};

template <source_kind Kind>
using status = std::conditional_t<Kind == source_kind::cuda_cpp, cuda_cpp_status, ptx_status>;

std::error_code make_error_code(cuda_cpp_status code);
std::error_code make_error_code(ptx_status code);

/// A compiler refused a source. `what()` ends with the log.
class compile_error : public error {
 public:
  compile_error(std::error_code code, const std::string& source_name, std::string log, lockstep::backend backend);

  [[nodiscard]] const std::string& log() const noexcept { return log_; }

 private:
  std::string log_;
};

}  // namespace lockstep::rtc

template <>
struct std::is_error_code_enum<lockstep::rtc::cuda_cpp_status> : std::true_type {};

template <>
struct std::is_error_code_enum<lockstep::rtc::ptx_status> : std::true_type {};
