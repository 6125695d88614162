#include "status.hpp"

#include <pthread.h>

#include <atomic>
#include <utility>

#include <lockstep/cpu/api/error.h>

#include "device_state.hpp"
#include "environment.hpp"
#include "scheduler/watcher.hpp"

namespace lockstep::detail::cpu {
namespace {

thread_local cudaError_t last_error = cudaSuccess;
thread_local bool in_host_function = false;
thread_local bool in_driver_call = false;
std::atomic<cudaError_t> first_fault = cudaSuccess;
std::atomic<bool> fault_seen = false;
bool is_forked = false;

}  // namespace

cudaError_t report(cudaError_t status) {
  if (!driver_has_started.load(std::memory_order_relaxed) && !in_driver_call) driver_has_started = true;
  if (status == cudaSuccess || status == cudaErrorNotReady) return status;
  if (status == sticky_error() && !fault_seen.exchange(true) && !is_forked) flush_kernel_output();
  return in_driver_call ? status : last_error = status;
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

host_function_scope::host_function_scope(bool refuses) : outer_(std::exchange(in_host_function, refuses)) {}
host_function_scope::~host_function_scope() { in_host_function = outer_; }

driver_scope::driver_scope() : is_nested_(std::exchange(in_driver_call, true)) {}
driver_scope::~driver_scope() { in_driver_call = is_nested_; }

bool is_in_driver_call() { return in_driver_call; }

cudaError_t device_status() {
  // A child has none of the runtime's threads, and perhaps their locks.
  [[maybe_unused]] static const int watches_forks = pthread_atfork(nullptr, nullptr, [] { is_forked = true; });
  if (is_forked) return cudaErrorInitializationError;
  if (const cudaError_t unusable = environment().status; unusable != cudaSuccess) return unusable;
  return in_host_function ? cudaErrorNotPermitted : sticky_error();
}

}  // namespace lockstep::detail::cpu

extern "C" {

// The lack of a device stays.
cudaError_t cudaGetLastError() {
  using namespace lockstep::detail::cpu;
  if (watcher != nullptr && last_error != cudaSuccess) watcher->read_last_error();
  return last_error == cudaSuccess ? cudaSuccess : std::exchange(last_error, environment().status);
}

cudaError_t cudaPeekAtLastError() {
  using namespace lockstep::detail::cpu;
  if (watcher != nullptr && last_error != cudaSuccess) watcher->read_last_error();
  return last_error;
}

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

}  // extern "C"
