// The driver's statuses. Most have the number and the words of one of the runtime's.
#include "frames.hpp"

CUresult lockstep::detail::cpu::as_result(cudaError_t status) {
  switch (status) {
    case cudaErrorInvalidConfiguration:
    case cudaErrorInvalidPitchValue:
    case cudaErrorInvalidMemcpyDirection:
      return CUDA_ERROR_INVALID_VALUE;
    case cudaErrorInvalidDeviceFunction:
      return CUDA_ERROR_INVALID_HANDLE;
    default:
      return static_cast<CUresult>(status);
  }
}

extern "C" {

CUresult cuGetErrorName(CUresult result, const char** name) {
  if (name == nullptr) return CUDA_ERROR_INVALID_VALUE;
  *name = nullptr;
  switch (static_cast<unsigned>(result)) {
#define LOCKSTEP_DRIVER_RESULT(code, value) \
  case code:                                \
    *name = #code;                          \
    return CUDA_SUCCESS;
#include <lockstep/cpu/api/driver/results.inc>
#undef LOCKSTEP_DRIVER_RESULT
    default:
      return CUDA_ERROR_INVALID_VALUE;
  }
}

CUresult cuGetErrorString(CUresult result, const char** words) {
  if (const CUresult unknown = cuGetErrorName(result, words)) return unknown;
  *words = result == CUDA_ERROR_CONTEXT_ALREADY_CURRENT ? "context already current"
           : result == CUDA_ERROR_KEY_ROTATION          ? "an error happened during the key rotation sequence"
                                                        : cudaGetErrorString(static_cast<cudaError_t>(result));
  return CUDA_SUCCESS;
}

}  // extern "C"
