#include "status.hpp"

#include <atomic>
#include <utility>

#include <lockstep/cpu/api/error.h>

#include "environment.hpp"

namespace lockstep::detail::cpu {
namespace {

thread_local cudaError_t last_error = cudaSuccess;
thread_local bool in_host_function = false;
std::atomic<cudaError_t> first_fault = cudaSuccess;
std::atomic<bool> fault_seen = false;

}  // namespace

cudaError_t report(cudaError_t status) {
  if (status == cudaSuccess) return status;
  if (status == sticky_error()) fault_seen = true;
  return last_error = status;
}

bool set_sticky_error(cudaError_t fault) {
  cudaError_t none = cudaSuccess;
  return first_fault.compare_exchange_strong(none, fault);
}

cudaError_t sticky_error() { return first_fault.load(std::memory_order_relaxed); }

bool sticky_error_seen() { return fault_seen; }

void reset_sticky_error() {
  if (sticky_error() != cudaSuccess) first_fault = cudaErrorDevicesUnavailable;
}

host_function_scope::host_function_scope() { in_host_function = true; }
host_function_scope::~host_function_scope() { in_host_function = false; }

cudaError_t device_status() {
  if (const cudaError_t unusable = environment().status; unusable != cudaSuccess) return unusable;
  return in_host_function ? cudaErrorNotPermitted : sticky_error();
}

}  // namespace lockstep::detail::cpu

extern "C" {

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
    case cudaErrorInvalidPitchValue:
      return "invalid pitch argument";
    case cudaErrorInvalidSymbol:
      return "invalid device symbol";
    case cudaErrorDevicesUnavailable:
      return "CUDA-capable device(s) is/are busy or unavailable";
    case cudaErrorMissingConfiguration:
      return "__global__ function call is not configured";
    case cudaErrorInvalidDeviceFunction:
      return "invalid device function";
    case cudaErrorInvalidDevice:
      return "invalid device ordinal";
    case cudaErrorUnsupportedLimit:
      return "limit is not supported on this architecture";
    case cudaErrorPeerAccessUnsupported:
      return "peer access is not supported between these two devices";
    case cudaErrorInvalidResourceHandle:
      return "invalid resource handle";
    case cudaErrorIllegalState:
      return "the operation cannot be performed in the present state";
    case cudaErrorNotReady:
      return "device not ready";
    case cudaErrorIllegalAddress:
      return "an illegal memory access was encountered";
    case cudaErrorLaunchOutOfResources:
      return "too many resources requested for launch";
    case cudaErrorPeerAccessNotEnabled:
      return "peer access has not been enabled";
    case cudaErrorAssert:
      return "device-side assert triggered";
    case cudaErrorHostMemoryAlreadyRegistered:
      return "part or all of the requested memory range is already mapped";
    case cudaErrorHostMemoryNotRegistered:
      return "pointer does not correspond to a registered memory region";
    case cudaErrorLaunchFailure:
      return "unspecified launch failure";
    case cudaErrorCooperativeLaunchTooLarge:
      return "too many blocks in cooperative launch";
    case cudaErrorNotPermitted:
      return "operation not permitted";
    case cudaErrorNotSupported:
      return "operation not supported";
    case cudaErrorInvalidClusterSize:
      return "a kernel launch error has occurred due to cluster misconfiguration";
    case cudaErrorUnknown:
      return "unknown error";
    default:
      return cudaGetErrorName(error);
  }
}

}  // extern "C"
