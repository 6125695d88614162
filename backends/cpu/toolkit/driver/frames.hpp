// The frames of the driver's calls. Inside one, a status is the runtime's, since most have the same number in both.
#pragma once

#include <lockstep/cpu/api/driver.h>
#include <lockstep/cpu/runtime_api.h>

#include "api/contexts.hpp"
#include "api/device_state.hpp"
#include "streams/stream.hpp"

namespace lockstep::detail::cpu {

constexpr cudaError_t invalid_context = cudaErrorDeviceUninitialized;

CUresult as_result(cudaError_t status);

// NOLINTNEXTLINE(performance-no-int-to-ptr): the driver's addresses are integers
inline std::byte* as_pointer(CUdeviceptr address) { return reinterpret_cast<std::byte*>(address); }
inline CUdeviceptr as_address(const void* pointer) { return reinterpret_cast<CUdeviceptr>(pointer); }

/// For an enumeration or a struct that both APIs have, under two names.
template <class To, class From>
To* same_as(From* pointer) {
  static_assert(sizeof(To) == sizeof(From));
  return reinterpret_cast<To*>(pointer);
}

/// The runtime's description of the same copy.
cudaError_t as_box(const CUDA_MEMCPY3D* copy, cudaMemcpy3DParms& box);

/// Gives a result that the caller need not want.
template <class T, class Value>
void offer(T* out, const Value& value) {
  if (out != nullptr) *out = value;
}

/// For a call that needs only cuInit.
template <class Call>
CUresult driver_call(Call call) {
  if (!driver_has_started) return CUDA_ERROR_NOT_INITIALIZED;
  const driver_scope scope;
  return as_result(within_memory(call));
}

template <class Call>
CUresult call_on_device(CUdevice device, Call call) {
  return driver_call([&] { return call_about(device, call); });
}

/// Why that context cannot be used, or `cudaSuccess`.
cudaError_t check_context(const context_state* context);

/// Why the thread's cannot.
inline cudaError_t check_current() {
  if (current_context() == nullptr) return invalid_context;
  return current_context()->is_active ? cudaSuccess : cudaErrorContextIsDestroyed;
}

/// For a call that needs a current context.
template <class Call>
CUresult context_call(Call call) {
  return driver_call([&] {
    const cudaError_t refusal = check_current();
    return refusal != cudaSuccess ? refusal : call();
  });
}

/// For a call about a given context, or with null the current one.
template <class Call>
CUresult call_in(CUcontext context, Call call) {
  if (context == nullptr) return context_call(call);
  return driver_call([&] {
    if (const cudaError_t refusal = check_context(context)) return refusal;
    const context_scope scope(*context);
    return call();
  });
}

/// For a call about a stream, which runs in that stream's context. The default ones have the current context.
template <class Call>
CUresult call_for(CUstream stream, Call call) {
  if (stream == nullptr || stream == CU_STREAM_LEGACY || stream == CU_STREAM_PER_THREAD) return context_call(call);
  return driver_call([&] {
    const std::shared_ptr<stream_state> found = find_stream(stream);
    if (found == nullptr) return cudaErrorInvalidResourceHandle;
    const context_scope scope(found->context);
    return call();
  });
}

}  // namespace lockstep::detail::cpu
