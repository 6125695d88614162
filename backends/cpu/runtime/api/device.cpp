// Choosing, setting up and resetting a device.
#include <algorithm>
#include <array>
#include <cstdio>
#include <mutex>
#include <span>

#include <lockstep/cpu/api/device.h>
#include <lockstep/cpu/api/profiler.h>

#include "contexts.hpp"
#include "device_state.hpp"
#include "graphs/capture.hpp"
#include "memory/allocations.hpp"
#include "peers.hpp"
#include "programs/registry.hpp"
#include "scheduler/watcher.hpp"
#include "streams/stream.hpp"

using namespace lockstep::detail::cpu;

namespace {

constexpr size_t default_heap_bytes = size_t{8} << 20;

struct device_settings {
  cudaFuncCache cache = cudaFuncCachePreferNone;
  /// By `cudaLimit`.
  std::array<size_t, 7> limits = {1024, size_t{1} << 20, default_heap_bytes, 0, 2048, 64, 0};
};

std::mutex settings_mutex;
per_device<device_settings> all_settings;

device_settings& settings() { return all_settings.at(current_device()); }

__thread bool has_set_device;

template <class Call>
cudaError_t settings_call(Call call) {
  const std::lock_guard lock(settings_mutex);
  return runtime_call(call);
}

cudaError_t check_limit(cudaLimit limit) {
  if (static_cast<unsigned>(limit) > cudaLimitPersistingL2CacheSize) return cudaErrorInvalidValue;
  return limit == cudaLimitDevRuntimeSyncDepth ? cudaErrorUnsupportedLimit : cudaSuccess;
}

size_t whole_frames(size_t stack_bytes) { return (stack_bytes + 15) / 16 * 16; }

bool can_set(cudaLimit limit, size_t value) {
  if (limit == cudaLimitStackSize) return value <= most_local_bytes;
  if (limit == cudaLimitMaxL2FetchGranularity) return value <= 128;
  return limit != cudaLimitMallocHeapSize ||
         kernel_heap()->most_used == 0;  // A heap that has been used keeps its size.
}

cudaError_t set_flags(int device, unsigned flags) {
  if (const cudaError_t status = check_device(device); status != cudaSuccess) return status;
  const unsigned schedule = flags & cudaDeviceScheduleMask;
  if (flags > cudaDeviceMask || (schedule & (schedule - 1)) != 0) return cudaErrorInvalidValue;
  return answer(&primary_context(device).flags, flags);
}

}  // namespace

const std::shared_ptr<memory_budget>& lockstep::detail::cpu::kernel_heap() {
  static const auto* const heaps = [] {
    auto* const made = new per_device<std::shared_ptr<memory_budget>>;
    for (auto& heap : *made) heap = std::make_shared<memory_budget>(default_heap_bytes);
    return made;
  }();
  return heaps->at(current_device());
}

cudaError_t lockstep::detail::cpu::reserve_stack(size_t local_bytes) {
  if (local_bytes == 0) return cudaSuccess;
  if (local_bytes > most_local_bytes) return cudaErrorInvalidValue;
  const std::lock_guard lock(settings_mutex);
  size_t& limit = settings().limits[cudaLimitStackSize];
  limit = std::max(limit, whole_frames(local_bytes));
  return cudaSuccess;
}

void lockstep::detail::cpu::clear_context(bool is_last) {
  if (is_last) abandon_captures(current_device());
  if (watcher != nullptr) watcher->reset();
  release_all(is_last);
  destroy_streams();
  destroy_events();
  if (!is_last) return;
  reset_programs();
  disable_peers();
  const std::lock_guard lock(settings_mutex);
  settings() = {};
  kernel_heap()->limit = default_heap_bytes;
  kernel_heap()->most_used = 0;
  reset_sticky_error();
}

extern "C" {

cudaError_t cudaDriverGetVersion(int* version) { return report(answer(version, CUDART_VERSION)); }
cudaError_t cudaRuntimeGetVersion(int* version) { return report(answer(version, CUDART_VERSION)); }

cudaError_t cudaGetDeviceCount(int* count) {
  return call_about(0, [&] { return answer(count, device_count()); });
}

cudaError_t cudaGetDevice(int* device) {
  return call_about(current_device(), [&] { return answer(device, current_device()); });
}

cudaError_t cudaSetDevice(int device) {
  return call_about(device, [&] {
    if (sticky_error() == cudaErrorDevicesUnavailable) return cudaErrorDevicesUnavailable;
    use_primary_context(device);
    has_set_device = true;
    return cudaSuccess;
  });
}

cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags) {
  return call_about(device, [&] {
    if (flags > cudaInitDeviceFlagsAreValid) return cudaErrorInvalidValue;
    return flags == cudaInitDeviceFlagsAreValid ? set_flags(device, device_flags) : cudaSuccess;
  });
}

// All are alike.
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted) {
  return call_about(0, [&] { return wanted == nullptr ? cudaErrorInvalidValue : answer(device, 0); });
}

// None is ever busy, so the first serves.
cudaError_t cudaSetValidDevices(int* devices, int count) {
  return call_about(0, [&] {
    if (count == 0) return cudaSuccess;
    if (devices == nullptr || count < 0 || count > device_count()) return cudaErrorInvalidValue;
    for (const int each : std::span(devices, static_cast<size_t>(count))) {
      if (check_device(each) != cudaSuccess) return cudaErrorInvalidDevice;
    }
    if (!has_set_device) set_current_device(*devices);
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceGetPCIBusId(char* id, int length, int device) {
  return call_about(device, [&] {
    const bool fits =
        id != nullptr && length > 0 && std::snprintf(id, length, "0000:%02X:00.0", installed_number(device)) < length;
    return fits ? cudaSuccess : cudaErrorInvalidValue;
  });
}

cudaError_t cudaDeviceGetByPCIBusId(int* device, const char* id) {
  return call_about(0, [&] {
    const std::optional<std::array<unsigned, 3>> read = read_bus_id(id);
    if (!read) return cudaErrorInvalidValue;
    for (int each = 0; each < device_count(); ++each) {
      if (read == std::array{0U, installed_number(each), 0U}) return answer(device, each);
    }
    return cudaErrorInvalidDevice;
  });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) { return report(set_flags(current_device(), flags)); }

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return call_about(current_device(), [&] { return answer(flags, owning_context().flags | cudaDeviceMapHost); });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return settings_call([&] {
    if (const cudaError_t status = check_limit(limit); status != cudaSuccess) return status;
    if (!can_set(limit, value)) return cudaErrorInvalidValue;
    if (limit == cudaLimitMallocHeapSize) kernel_heap()->limit = value;
    return answer(&settings().limits.at(limit), limit == cudaLimitStackSize ? whole_frames(value) : value);
  });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return settings_call([&] {
    const cudaError_t status = check_limit(limit);
    return status != cudaSuccess ? status : answer(value, settings().limits.at(limit));
  });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache config) {
  return settings_call(
      [&] { return config > cudaFuncCachePreferEqual ? cudaErrorInvalidValue : answer(&settings().cache, config); });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* config) {
  return settings_call([&] { return answer(config, settings().cache); });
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
  return runtime_call([] {
    if (const cudaError_t refusal = check_waiting_for_device()) return refusal;
    wait_for_device(current_device());
    return device_status();
  });
}

cudaError_t cudaDeviceReset() {
  if (const cudaError_t status = device_status(); status != sticky_error()) return report(status);
  end_context(primary_context(current_device()));
  return cudaSuccess;
}

}  // extern "C"
