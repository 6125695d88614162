// Choosing, setting up and resetting the one device.
#include <array>
#include <cstdio>
#include <mutex>

#include <lockstep/cpu/api/device.h>
#include <lockstep/cpu/api/profiler.h>

#include "device_state.hpp"
#include "memory/allocations.hpp"
#include "programs/registry.hpp"
#include "scheduler/watcher.hpp"

using namespace lockstep::detail::cpu;

namespace {

constexpr size_t default_heap_bytes = size_t{8} << 20;

struct device_settings {
  unsigned flags = cudaDeviceScheduleAuto;
  cudaFuncCache cache = cudaFuncCachePreferNone;
  /// By `cudaLimit`.
  std::array<size_t, 7> limits = {1024, size_t{1} << 20, default_heap_bytes, 0, 2048, 64, 0};
};

std::mutex settings_mutex;
device_settings settings;

template <class Call>
cudaError_t settings_call(Call call) {
  const std::lock_guard lock(settings_mutex);
  return runtime_call(call);
}

cudaError_t check_limit(cudaLimit limit) {
  if (static_cast<unsigned>(limit) > cudaLimitPersistingL2CacheSize) return cudaErrorInvalidValue;
  return limit == cudaLimitDevRuntimeSyncDepth ? cudaErrorUnsupportedLimit : cudaSuccess;
}

bool can_set(cudaLimit limit, size_t value) {
  if (limit == cudaLimitStackSize) return value <= size_t{512} * 1024;
  if (limit == cudaLimitMaxL2FetchGranularity) return value <= 128;
  return limit != cudaLimitMallocHeapSize ||
         kernel_heap()->most_used == 0;  // A heap that has been used keeps its size.
}

}  // namespace

const std::shared_ptr<memory_budget>& lockstep::detail::cpu::kernel_heap() {
  static const auto* const heap = new std::shared_ptr(std::make_shared<memory_budget>(default_heap_bytes));
  return *heap;
}

extern "C" {

cudaError_t cudaDriverGetVersion(int* version) { return report(answer(version, CUDART_VERSION)); }
cudaError_t cudaRuntimeGetVersion(int* version) { return report(answer(version, CUDART_VERSION)); }
cudaError_t cudaGetDeviceCount(int* count) { return report(answer(count, 1)); }
cudaError_t cudaGetDevice(int* device) { return report(answer(device, 0)); }
cudaError_t cudaSetDevice(int device) {
  const bool lost = device == 0 && sticky_error() == cudaErrorDevicesUnavailable;
  return report(lost ? cudaErrorDevicesUnavailable : check_device(device));
}

cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags) {
  if (device != 0) return report(cudaErrorInvalidDevice);
  if (flags > cudaInitDeviceFlagsAreValid) return report(cudaErrorInvalidValue);
  return flags == cudaInitDeviceFlagsAreValid ? cudaSetDeviceFlags(device_flags) : cudaSuccess;
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted) {
  return report(wanted == nullptr ? cudaErrorInvalidValue : answer(device, 0));
}

cudaError_t cudaSetValidDevices(int* devices, int count) {
  if (count == 0) return cudaSuccess;
  return report(devices == nullptr || count != 1 ? cudaErrorInvalidValue : check_device(*devices));
}

cudaError_t cudaDeviceGetPCIBusId(char* id, int length, int device) {
  if (device != 0) return report(cudaErrorInvalidDevice);
  const bool fits = id != nullptr && length > 0 && std::snprintf(id, length, "0000:00:00.0") < length;
  return report(fits ? cudaSuccess : cudaErrorInvalidValue);
}

cudaError_t cudaDeviceGetByPCIBusId(int* device, const char* id) {
  unsigned first = 0;
  unsigned second = 0;
  unsigned third = 0;
  if (id == nullptr || std::sscanf(id, "%x:%x:%x", &first, &second, &third) < 2) return report(cudaErrorInvalidValue);
  return report((first | second | third) != 0 ? cudaErrorInvalidDevice : answer(device, 0));
}

// A device is not its own peer, and there is no other.
cudaError_t cudaDeviceCanAccessPeer(int* can_access, int device, int peer) {
  return report(device != 0 || peer != 0 ? cudaErrorInvalidDevice : answer(can_access, 0));
}
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned /*flags*/) {
  return report(peer != 0 ? cudaErrorInvalidDevice : cudaErrorPeerAccessUnsupported);
}
cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return report(peer != 0 ? cudaErrorInvalidDevice : cudaErrorPeerAccessNotEnabled);
}
cudaError_t cudaDeviceGetP2PAttribute(int* /*value*/, cudaDeviceP2PAttr /*attribute*/, int /*from*/, int /*to*/) {
  return report(cudaErrorInvalidDevice);
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  const unsigned schedule = flags & cudaDeviceScheduleMask;
  if (flags > cudaDeviceMask || (schedule & (schedule - 1)) != 0) return report(cudaErrorInvalidValue);
  const std::lock_guard lock(settings_mutex);
  return answer(&settings.flags, flags);
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  const std::lock_guard lock(settings_mutex);
  return report(answer(flags, settings.flags | cudaDeviceMapHost));
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return settings_call([&] {
    if (const cudaError_t status = check_limit(limit); status != cudaSuccess) return status;
    if (!can_set(limit, value)) return cudaErrorInvalidValue;
    if (limit == cudaLimitMallocHeapSize) kernel_heap()->limit = value;
    return answer(&settings.limits.at(limit), value);
  });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return settings_call([&] {
    const cudaError_t status = check_limit(limit);
    return status != cudaSuccess ? status : answer(value, settings.limits.at(limit));
  });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache config) {
  return settings_call(
      [&] { return config > cudaFuncCachePreferEqual ? cudaErrorInvalidValue : answer(&settings.cache, config); });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* config) {
  return settings_call([&] { return answer(config, settings.cache); });
}

// As on every GPU since Maxwell, the bank size is fixed.
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*config*/) { return report(device_status()); }

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* config) {
  return runtime_call([&] { return answer(config, cudaSharedMemBankSizeFourByte); });
}

cudaError_t cudaCtxResetPersistingL2Cache() { return report(device_status()); }

cudaError_t cudaProfilerStart() { return cudaSuccess; }
cudaError_t cudaProfilerStop() { return cudaSuccess; }

cudaError_t cudaDeviceSynchronize() {
  flush_kernel_output();
  if (watcher != nullptr) watcher->host_waits_for_device();
  return report(device_status());
}

cudaError_t cudaDeviceReset() {
  flush_kernel_output();
  if (watcher != nullptr) watcher->reset();
  release_all();
  reset_programs();
  destroy_streams();
  destroy_events();
  const std::lock_guard lock(settings_mutex);
  settings = {};
  kernel_heap()->limit = default_heap_bytes;
  kernel_heap()->most_used = 0;
  reset_sticky_error();
  return cudaSuccess;
}

}  // extern "C"
