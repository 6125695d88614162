#include <cuda_runtime_api.h>

#include <utility>

#include <lockstep/runtime/error.hpp>

namespace lockstep {
namespace {

class own_codes : public std::error_category {
 public:
  [[nodiscard]] const char* name() const noexcept override { return "lockstep"; }

  [[nodiscard]] std::string message(int code) const override {
    switch (static_cast<errc>(code)) {
      case errc::rejected:
        return "rejected";
      case errc::bad_input:
        return "bad input";
      case errc::unavailable:
        return "not available";
    }
    return "unknown error";
  }
};

class cuda_codes : public std::error_category {
 public:
  [[nodiscard]] const char* name() const noexcept override { return "cuda"; }

  [[nodiscard]] std::string message(int code) const override {
    const auto status = static_cast<cudaError_t>(code);
    return std::string(cudaGetErrorString(status)) + " (" + cudaGetErrorName(status) + ")";
  }
};

}  // namespace

std::string_view name(backend b) { return b == backend::cuda ? "cuda" : "cpu"; }

std::error_code make_error_code(errc code) {
  static const own_codes category;
  return {static_cast<int>(code), category};
}

const std::error_category& cuda_category() {
  static const cuda_codes category;
  return category;
}

error::error(std::error_code code, const std::string& message, std::optional<lockstep::backend> backend,
             std::string kernel, std::source_location where)
    : std::runtime_error(message), code_(code), backend_(backend), kernel_(std::move(kernel)), where_(where) {}

}  // namespace lockstep
