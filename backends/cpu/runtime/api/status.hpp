// CUDA's rules for errors: the last error of each host thread, and the sticky error of the process.
#pragma once

#include <atomic>
#include <new>

#include <lockstep/cpu/runtime_types.h>

namespace lockstep::detail::cpu {

/// Returns `status`, having made it the last error if it is one.
cudaError_t report(cudaError_t status);

/// Records a kernel's fault. The first one stays: returns whether this is it.
bool set_sticky_error(cudaError_t fault);

cudaError_t sticky_error();

/// Whether any call has yet returned the sticky error. Until then a GPU's host may not know of it.
bool sticky_error_seen();

/// What a reset does to the sticky error, if there is one: the device stays lost, under another code.
void reset_sticky_error();

/// While one exists, the calling thread runs a stream's host function, in which CUDA `refuses` its calls.
class host_function_scope {
 public:
  explicit host_function_scope(bool refuses = true);
  host_function_scope(const host_function_scope&) = delete;
  host_function_scope& operator=(const host_function_scope&) = delete;
  ~host_function_scope();

 private:
  bool outer_;
};

/// While one exists, the calling thread is in a call of the driver API, which leaves the last error alone.
class driver_scope {
 public:
  driver_scope();
  driver_scope(const driver_scope&) = delete;
  driver_scope& operator=(const driver_scope&) = delete;
  ~driver_scope();

 private:
  bool is_nested_;
};

bool is_in_driver_call();

/// Set by cuInit, and by any call of the runtime.
inline std::atomic<bool> driver_has_started = false;

/// Why the calling thread cannot use the device, or `cudaSuccess`.
cudaError_t device_status();

/// Gives a call of the runtime the device's primary context, if the thread has none.
cudaError_t enter_context();

/// Gives a call's result to the caller.
template <class T, class Value>
cudaError_t answer(T* out, const Value& value) {
  if (out == nullptr) return cudaErrorInvalidValue;
  *out = value;
  return cudaSuccess;
}

template <class Call>
cudaError_t within_memory(Call call) try {
  return call();
} catch (const std::bad_alloc&) {
  return cudaErrorMemoryAllocation;
}

/// The frame of a runtime call: reports why the device cannot be used, or else what `call` returns.
template <class Call>
cudaError_t runtime_call(Call call) {
  cudaError_t status = device_status();
  if (status == cudaSuccess) status = within_memory(enter_context);
  return report(status != cudaSuccess ? status : within_memory(call));
}

}  // namespace lockstep::detail::cpu
