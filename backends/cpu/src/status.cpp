#include "status.hpp"

#include <atomic>
#include <utility>

#include <lockstep/cpu/api/error.hpp>

namespace lockstep::detail::cpu {
namespace {

thread_local cudaError_t last_error = cudaSuccess;
std::atomic<cudaError_t> first_fault = cudaSuccess;

}  // namespace

cudaError_t report(cudaError_t status) {
  if (status != cudaSuccess) last_error = status;
  return status;
}

void set_sticky_error(cudaError_t fault) {
  cudaError_t none = cudaSuccess;
  first_fault.compare_exchange_strong(none, fault);
}

void clear_sticky_error() { first_fault = cudaSuccess; }

cudaError_t sticky_error() { return first_fault.load(std::memory_order_relaxed); }

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

cudaError_t cudaGetLastError() { return std::exchange(lockstep::detail::cpu::last_error, cudaSuccess); }

cudaError_t cudaPeekAtLastError() { return lockstep::detail::cpu::last_error; }

const char* cudaGetErrorName(cudaError_t error) {
  switch (error) {
#define LOCKSTEP_CUDA_ERROR(name, value) \
  case name:                             \
    return #name;
#include <lockstep/cpu/error_codes.inc>
#undef LOCKSTEP_CUDA_ERROR
  }
  return "unrecognized error code";
}

// Programs print and compare these, so the codes that this backend returns read as they do on a GPU.
const char* cudaGetErrorString(cudaError_t error) {
  switch (error) {
    case cudaSuccess:
      return "no error";
    case cudaErrorInvalidValue:
      return "invalid argument";
    case cudaErrorMemoryAllocation:
      return "out of memory";
    case cudaErrorInvalidConfiguration:
      return "invalid configuration argument";
    case cudaErrorInvalidResourceHandle:
      return "invalid resource handle";
    case cudaErrorIllegalAddress:
      return "an illegal memory access was encountered";
    case cudaErrorLaunchOutOfResources:
      return "too many resources requested for launch";
    case cudaErrorAssert:
      return "device-side assert triggered";
    case cudaErrorLaunchFailure:
      return "unspecified launch failure";
    case cudaErrorCooperativeLaunchTooLarge:
      return "too many blocks in cooperative launch";
    default:
      return cudaGetErrorName(error);
  }
}

}  // namespace lockstep_cpu
