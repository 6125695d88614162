// The one exception type, and its codes.
#pragma once

#include <optional>
#include <source_location>
#include <stdexcept>
#include <string>
#include <system_error>

#include <lockstep/runtime/backend.hpp>

namespace lockstep {

/// Failures that are not the CUDA runtime's.
enum class errc {
  rejected = 1,  ///< A proof is wrong or malformed.
  bad_input,     ///< An argument, a file or a setting is wrong, or past a limit.
  unavailable,   ///< The backend or instruction set that was asked for cannot run here.
};

std::error_code make_error_code(errc code);

/// The category whose values are `cudaError_t`'s, on either backend.
const std::error_category& cuda_category();

class error : public std::runtime_error {
 public:
  error(std::error_code code, const std::string& message, std::optional<lockstep::backend> backend = {},
        std::string kernel = {}, std::source_location where = std::source_location::current());

  [[nodiscard]] const std::error_code& code() const noexcept { return code_; }
  /// The backend that failed, if one did.
  [[nodiscard]] std::optional<lockstep::backend> backend() const noexcept { return backend_; }
  /// The kernel that was refused or that faulted; else empty.
  [[nodiscard]] const std::string& kernel() const noexcept { return kernel_; }
  /// For a failure of a backend, the caller's launch or call.
  [[nodiscard]] const std::source_location& where() const noexcept { return where_; }

 private:
  std::error_code code_;
  std::optional<lockstep::backend> backend_;
  std::string kernel_;
  std::source_location where_;
};

}  // namespace lockstep

template <>
struct std::is_error_code_enum<lockstep::errc> : std::true_type {};
