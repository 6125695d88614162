// The check of a runtime call that throws Thrust's exception.
#pragma once

#include <string>

#include <lockstep/cudify/checks.hpp>

#if __has_include(<thrust/system_error.h>)

#include <thrust/system/cuda/error.h>
#include <thrust/system_error.h>

namespace lockstep::detail {

inline void unwrap(cudaError_t status, const char* file, int line) {
  if (!take_failure(status)) return;
  throw thrust::system_error(status, thrust::cuda_category(), std::string(file) + '(' + std::to_string(line) + ')');
}

}  // namespace lockstep::detail

/// If the call fails, throws `thrust::system_error` with its code and "file(line)".
#define CUDA_UNWRAP(...) ::lockstep::detail::unwrap((__VA_ARGS__), __FILE__, __LINE__)

#else
#define CUDA_UNWRAP(...) static_assert(false, "CUDA_UNWRAP needs Thrust's headers: install libthrust-dev")
#endif
