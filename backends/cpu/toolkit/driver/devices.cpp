// Starting the driver, and its devices, which are the runtime's.
#include <cstdio>

#include <lockstep/cpu/api/driver_profiler.h>
#include <lockstep/cpu/api/profiler.h>

#include "api/card.hpp"
#include "frames.hpp"

using namespace lockstep::detail::cpu;

namespace {

template <class Call>
CUresult with_properties(CUdevice device, Call call) {
  return driver_call([&] {
    cudaDeviceProp properties{};
    const cudaError_t status = cudaGetDeviceProperties(&properties, device);
    return status != cudaSuccess ? status : call(properties);
  });
}

/// What only the driver can do, and so the runtime has no attribute for.
bool is_drivers_feature(CUdevice_attribute attribute) {
  return attribute == CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED ||
         attribute == CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED ||
         attribute == CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS ||
         attribute == CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR ||
         attribute == CU_DEVICE_ATTRIBUTE_UNIFIED_FUNCTION_POINTERS;
}

}  // namespace

extern "C" {

CUresult cuInit(unsigned flags) {
  if (flags != 0) return CUDA_ERROR_INVALID_VALUE;
  const cudaError_t status = device_status();
  if (status != sticky_error()) return as_result(status);
  driver_has_started = true;
  return CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int* version) { return as_result(answer(version, CUDART_VERSION)); }

CUresult cuProfilerStart() { return context_call(cudaProfilerStart); }
CUresult cuProfilerStop() { return context_call(cudaProfilerStop); }

CUresult cuDeviceGetCount(int* count) {
  return driver_call([&] { return cudaGetDeviceCount(count); });
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  return call_on_device(ordinal, [&] { return answer(device, ordinal); });
}

CUresult cuDeviceGetName(char* name, int length, CUdevice device) {
  return with_properties(device, [&](const cudaDeviceProp& properties) {
    if (name == nullptr || length <= 0) return cudaErrorInvalidValue;
    std::snprintf(name, static_cast<size_t>(length), "%s", properties.name);
    return cudaSuccess;
  });
}

CUresult cuDeviceGetUuid(CUuuid* id, CUdevice device) {
  return with_properties(device, [&](const cudaDeviceProp& properties) { return answer(id, properties.uuid); });
}

CUresult cuDeviceTotalMem(size_t* bytes, CUdevice device) {
  return with_properties(device,
                         [&](const cudaDeviceProp& properties) { return answer(bytes, properties.totalGlobalMem); });
}

CUresult cuDeviceComputeCapability(int* major, int* minor, CUdevice device) {
  return call_on_device(device, [&] {
    offer(major, the_card().architecture / 10);
    return major == nullptr ? cudaErrorInvalidValue : answer(minor, the_card().architecture % 10);
  });
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device) {
  return call_on_device(device, [&] {
    if (is_drivers_feature(attribute)) return answer(value, 1);
    return cudaDeviceGetAttribute(value, static_cast<cudaDeviceAttr>(attribute), device);
  });
}

CUresult cuDeviceGetPCIBusId(char* id, int length, CUdevice device) {
  return driver_call([&] { return cudaDeviceGetPCIBusId(id, length, device); });
}

CUresult cuDeviceGetByPCIBusId(CUdevice* device, const char* id) {
  return driver_call([&] { return cudaDeviceGetByPCIBusId(device, id); });
}

CUresult cuDeviceCanAccessPeer(int* can_access, CUdevice device, CUdevice peer) {
  return driver_call([&] { return cudaDeviceCanAccessPeer(can_access, device, peer); });
}

CUresult cuDeviceGetP2PAttribute(int* value, CUdevice_P2PAttribute attribute, CUdevice from, CUdevice to) {
  return driver_call(
      [&] { return cudaDeviceGetP2PAttribute(value, static_cast<cudaDeviceP2PAttr>(attribute), from, to); });
}

}  // extern "C"
