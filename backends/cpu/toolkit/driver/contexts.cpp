// The driver's calls about contexts. A device's contexts share its limits and settings.
#include "frames.hpp"

using namespace lockstep::detail::cpu;

namespace {

bool are_context_flags(unsigned flags) {
  const unsigned schedule = flags & CU_CTX_SCHED_MASK;
  return flags <= CU_CTX_FLAGS_MASK && (schedule & (schedule - 1)) == 0;
}

cudaError_t set_context_flags(context_state& context, unsigned flags) {
  return are_context_flags(flags) ? answer(&context.flags, flags) : cudaErrorInvalidValue;
}

template <class Call>
CUresult peer_call(CUcontext peer, Call call) {
  return context_call([&] {
    const cudaError_t refusal = check_context(peer);
    return refusal != cudaSuccess ? refusal : call();
  });
}

}  // namespace

cudaError_t lockstep::detail::cpu::check_context(const context_state* context) {
  if (!is_context(context)) return invalid_context;
  return context->is_active ? cudaSuccess : cudaErrorContextIsDestroyed;
}

extern "C" {

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
  return call_on_device(device, [&] {
    if (context == nullptr) return cudaErrorInvalidValue;
    if (sticky_error() == cudaErrorDevicesUnavailable) return cudaErrorDevicesUnavailable;
    retain_primary(device);
    return answer(context, &primary_context(device));
  });
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
  return call_on_device(device, [&] {
    if (device_status() != sticky_error()) return device_status();
    return release_primary(device) ? cudaSuccess : invalid_context;
  });
}

CUresult cuDevicePrimaryCtxReset(CUdevice device) {
  return call_on_device(device, [&] {
    const context_scope scope(primary_context(device));
    return cudaDeviceReset();
  });
}

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned* flags, int* active) {
  return call_on_device(device, [&] {
    offer(flags, primary_context(device).flags.load());
    return flags == nullptr ? cudaErrorInvalidValue : answer(active, primary_context(device).is_active ? 1 : 0);
  });
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags) {
  return call_on_device(device, [&] { return set_context_flags(primary_context(device), flags); });
}

CUresult cuCtxCreate(CUcontext* context, CUctxCreateParams* parameters, unsigned flags, CUdevice device) {
  return call_on_device(device, [&] {
    if (context == nullptr || !are_context_flags(flags)) return cudaErrorInvalidValue;
    if (parameters != nullptr && parameters->numExecAffinityParams != 0) return cudaErrorUnsupportedExecAffinity;
    if (parameters != nullptr && parameters->cigParams != nullptr) return cudaErrorNotSupported;
    if (const cudaError_t unusable = device_status()) return unusable;
    *context = &create_context(device, flags);
    push_context(**context);
    return cudaSuccess;
  });
}

CUresult cuCtxDestroy(CUcontext context) {
  return driver_call([&] {
    if (context == nullptr) return cudaErrorInvalidValue;
    if (const cudaError_t refusal = check_context(context)) return refusal;
    if (context->is_primary) return invalid_context;
    if (device_status() != sticky_error()) return device_status();
    end_context(*context);
    if (current_context() == context) pop_context();
    return cudaSuccess;
  });
}

CUresult cuCtxGetCurrent(CUcontext* context) {
  return driver_call([&] { return answer(context, current_context()); });
}

CUresult cuCtxSetCurrent(CUcontext context) {
  return driver_call([&] {
    if (context != nullptr && !is_context(context)) return invalid_context;
    pop_context();
    if (context != nullptr) push_context(*context);
    return cudaSuccess;
  });
}

CUresult cuCtxPushCurrent(CUcontext context) {
  return driver_call([&] {
    if (context == nullptr) return cudaErrorInvalidValue;
    if (!is_context(context)) return invalid_context;
    push_context(*context);
    return cudaSuccess;
  });
}

CUresult cuCtxPopCurrent(CUcontext* context) {
  return driver_call([&] {
    context_state* const popped = pop_context();
    offer(context, popped);
    return popped != nullptr ? cudaSuccess : invalid_context;
  });
}

CUresult cuCtxGetDevice(CUdevice* device) { return cuCtxGetDevice_v2(device, nullptr); }

// A primary context keeps its device when it is released.
CUresult cuCtxGetDevice_v2(CUdevice* device, CUcontext context) {
  return driver_call([&] {
    if (context == nullptr) context = current_context();
    const cudaError_t refusal = check_context(context);
    return is_context(context) && (refusal == cudaSuccess || context->is_primary) ? answer(device, context->device)
                                                                                  : refusal;
  });
}

CUresult cuCtxGetApiVersion(CUcontext context, unsigned* version) {
  return call_in(context, [&] { return answer(version, 3020U); });
}

CUresult cuCtxGetId(CUcontext context, unsigned long long* id) {
  return call_in(context, [&] { return answer(id, current_context()->id.load()); });
}

CUresult cuCtxGetFlags(unsigned* flags) {
  return context_call([&] {
    return answer(flags, current_context()->flags | (current_context()->is_primary ? unsigned{CU_CTX_MAP_HOST} : 0));
  });
}

CUresult cuCtxSetFlags(unsigned flags) {
  return context_call([&] { return set_context_flags(*current_context(), flags); });
}

CUresult cuCtxSynchronize() { return context_call(cudaDeviceSynchronize); }
CUresult cuCtxSynchronize_v2(CUcontext context) { return call_in(context, cudaDeviceSynchronize); }
CUresult cuCtxResetPersistingL2Cache() { return context_call(cudaCtxResetPersistingL2Cache); }

CUresult cuCtxGetLimit(size_t* value, CUlimit limit) {
  return context_call([&] { return cudaDeviceGetLimit(value, static_cast<cudaLimit>(limit)); });
}

CUresult cuCtxSetLimit(CUlimit limit, size_t value) {
  return context_call([&] { return cudaDeviceSetLimit(static_cast<cudaLimit>(limit), value); });
}

CUresult cuCtxGetCacheConfig(CUfunc_cache* config) {
  return context_call([&] { return cudaDeviceGetCacheConfig(same_as<cudaFuncCache>(config)); });
}

CUresult cuCtxSetCacheConfig(CUfunc_cache config) {
  return context_call([&] { return cudaDeviceSetCacheConfig(static_cast<cudaFuncCache>(config)); });
}

CUresult cuCtxGetSharedMemConfig(CUsharedconfig* config) {
  return context_call([&] { return cudaDeviceGetSharedMemConfig(same_as<cudaSharedMemConfig>(config)); });
}

CUresult cuCtxSetSharedMemConfig(CUsharedconfig config) {
  return context_call([&] { return cudaDeviceSetSharedMemConfig(static_cast<cudaSharedMemConfig>(config)); });
}

CUresult cuCtxGetStreamPriorityRange(int* least, int* greatest) {
  return context_call([&] { return cudaDeviceGetStreamPriorityRange(least, greatest); });
}

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags) {
  return peer_call(peer, [&] { return cudaDeviceEnablePeerAccess(peer->device, flags); });
}

CUresult cuCtxDisablePeerAccess(CUcontext peer) {
  return peer_call(peer, [&] { return cudaDeviceDisablePeerAccess(peer->device); });
}

}  // extern "C"
