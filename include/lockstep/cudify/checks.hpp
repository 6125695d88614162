// Checks of a runtime call that return a C status, or abort. They check in every build.
#pragma once

#include <cstdio>
#include <cstdlib>

#include <lockstep/cudify/sp1_status.h>
#include <lockstep/status.h>
#include <lockstep/kernel/dialect.hpp>

namespace lockstep::detail {

/// Whether `status` is a failure. The caller reports it, so it is taken from the last error and cannot resurface.
inline bool take_failure(cudaError_t status) {
  if (status != cudaSuccess && cudaPeekAtLastError() == status) static_cast<void>(cudaGetLastError());
  return status != cudaSuccess;
}

inline lockstep_status status_of(cudaError_t status) {
  if (!take_failure(status)) return LOCKSTEP_SUCCESS;
  if (status == cudaErrorMemoryAllocation) return LOCKSTEP_OUT_OF_MEMORY;
  if (status == cudaErrorNotReady) return LOCKSTEP_NOT_READY;
  return {cudaGetErrorString(status)};
}

inline void abort_on_failure(cudaError_t status, bool then_wait, const char* call, const char* file, int line) {
  const bool accepted = status == cudaSuccess;
  if (accepted && then_wait) status = cudaDeviceSynchronize();
  if (status == cudaSuccess) return;
  std::fflush(stdout);
  std::fprintf(stderr, "%s:%d: %s%s failed: %s (%s)\n", file, line, accepted ? "waiting for the device after " : "",
               call, cudaGetErrorString(status), cudaGetErrorName(status));
  std::abort();
}

}  // namespace lockstep::detail

/// If the call fails, returns its `lockstep_status` from the calling function.
#define CUDA_OK(...)                                                                   \
  do {                                                                                 \
    if (const cudaError_t lockstep_code = (__VA_ARGS__); lockstep_code != cudaSuccess) \
      return ::lockstep::detail::status_of(lockstep_code);                             \
  } while (false)

/// If the call fails, aborts with the file, the line and the error's text.
#define CUDA_SAFE_CALL_NO_SYNC(...) \
  ::lockstep::detail::abort_on_failure((__VA_ARGS__), false, #__VA_ARGS__, __FILE__, __LINE__)

/// Also waits for the device, and aborts if any of its work failed.
#define CUDA_SAFE_CALL(...) ::lockstep::detail::abort_on_failure((__VA_ARGS__), true, #__VA_ARGS__, __FILE__, __LINE__)
