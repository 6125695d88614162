// CubDebug and CubDebugExit. They print only where CUB_STDERR is defined.
#pragma once

#include <cstdio>
#include <cstdlib>

#include <lockstep/cpu/cub/types.hpp>

#if (defined(DEBUG) || defined(_DEBUG)) && !defined(CUB_STDERR)
#define CUB_STDERR
#endif

namespace cub {

/// Clears the last error, and returns it in place of a success.
inline cudaError_t Debug(cudaError_t error, [[maybe_unused]] const char* file, [[maybe_unused]] int line) {
  const cudaError_t last = cudaGetLastError();
  if (error == cudaSuccess) error = last;
#ifdef CUB_STDERR
  if (error != cudaSuccess)
    std::fprintf(stderr, "%s:%d: CUDA error %d: %s\n", file, line, error, cudaGetErrorString(error));
#endif
  return error;
}

}  // namespace cub

#define CubDebug(error) ::cub::Debug(static_cast<cudaError_t>(error), __FILE__, __LINE__)

// A whole statement, since programs use it with and without a semicolon.
#define CubDebugExit(error)             \
  if (CubDebug(error) != cudaSuccess) { \
    ::std::exit(1);                     \
  }
