// The driver's calls that allocate, free and advise, and its pools.
#include "frames.hpp"

using namespace lockstep::detail::cpu;

namespace {

/// `allocate` is the runtime's call, and gets the place for a pointer.
template <class Allocate>
cudaError_t allocate_into(CUdeviceptr* memory, Allocate allocate) {
  if (memory == nullptr) return cudaErrorInvalidValue;
  void* made = nullptr;
  const cudaError_t status = allocate(&made);
  *memory = as_address(made);
  return status;
}

template <class Allocate>
CUresult allocate_some(CUdeviceptr* memory, size_t bytes, Allocate allocate) {
  return context_call([&] { return bytes == 0 ? cudaErrorInvalidValue : allocate_into(memory, allocate); });
}

cudaMemLocation as_location(CUmemLocation location) {
  return {static_cast<cudaMemLocationType>(location.type), location.id};
}

}  // namespace

extern "C" {

CUresult cuMemGetInfo(size_t* free_bytes, size_t* total_bytes) {
  return context_call([&] { return cudaMemGetInfo(free_bytes, total_bytes); });
}

CUresult cuMemAlloc(CUdeviceptr* memory, size_t bytes) {
  return allocate_some(memory, bytes, [&](void** made) { return cudaMalloc(made, bytes); });
}

CUresult cuMemAllocPitch(CUdeviceptr* memory, size_t* pitch, size_t width, size_t height, unsigned element_bytes) {
  return allocate_some(memory, std::min(width, height), [&](void** made) {
    if (element_bytes != 4 && element_bytes != 8 && element_bytes != 16) return cudaErrorInvalidValue;
    return cudaMallocPitch(made, pitch, width, height);
  });
}

CUresult cuMemAllocManaged(CUdeviceptr* memory, size_t bytes, unsigned flags) {
  return allocate_some(memory, bytes, [&](void** made) { return cudaMallocManaged(made, bytes, flags); });
}

CUresult cuMemFree(CUdeviceptr memory) {
  return driver_call([&] { return cudaFree(as_pointer(memory)); });
}

CUresult cuMemAllocHost(void** memory, size_t bytes) { return cuMemHostAlloc(memory, bytes, 0); }

CUresult cuMemHostAlloc(void** memory, size_t bytes, unsigned flags) {
  return context_call([&] { return cudaHostAlloc(memory, bytes, flags); });
}

CUresult cuMemFreeHost(void* memory) {
  return driver_call([&] { return cudaFreeHost(memory); });
}

CUresult cuMemHostRegister(void* memory, size_t bytes, unsigned flags) {
  return context_call([&] { return cudaHostRegister(memory, bytes, flags); });
}

CUresult cuMemHostUnregister(void* memory) {
  return driver_call([&] { return cudaHostUnregister(memory); });
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr* on_device, void* on_host, unsigned flags) {
  return context_call([&] {
    return allocate_into(on_device, [&](void** found) { return cudaHostGetDevicePointer(found, on_host, flags); });
  });
}

CUresult cuMemHostGetFlags(unsigned* flags, void* memory) {
  return context_call([&] { return cudaHostGetFlags(flags, memory); });
}

CUresult cuMemAdvise(CUdeviceptr memory, size_t bytes, CUmem_advise advice, CUmemLocation location) {
  return driver_call([&] {
    return cudaMemAdvise(as_pointer(memory), bytes, static_cast<cudaMemoryAdvise>(advice), as_location(location));
  });
}

CUresult cuMemPrefetchAsync(CUdeviceptr memory, size_t bytes, CUmemLocation location, unsigned flags, CUstream stream) {
  return call_for(
      stream, [&] { return cudaMemPrefetchAsync(as_pointer(memory), bytes, as_location(location), flags, stream); });
}

CUresult cuStreamAttachMemAsync(CUstream stream, CUdeviceptr memory, size_t bytes, unsigned flags) {
  return call_for(stream, [&] { return cudaStreamAttachMemAsync(stream, as_pointer(memory), bytes, flags); });
}

CUresult cuMemRangeGetAttribute(void* data, size_t data_bytes, CUmem_range_attribute attribute, CUdeviceptr memory,
                                size_t bytes) {
  return cuMemRangeGetAttributes(&data, &data_bytes, &attribute, 1, memory, bytes);
}

CUresult cuMemRangeGetAttributes(void** data, size_t* data_bytes, CUmem_range_attribute* attributes, size_t count,
                                 CUdeviceptr memory, size_t bytes) {
  return driver_call([&] {
    return cudaMemRangeGetAttributes(data, data_bytes, same_as<cudaMemRangeAttribute>(attributes), count,
                                     as_pointer(memory), bytes);
  });
}

CUresult cuMemAllocAsync(CUdeviceptr* memory, size_t bytes, CUstream stream) {
  return call_for(
      stream, [&] { return allocate_into(memory, [&](void** made) { return cudaMallocAsync(made, bytes, stream); }); });
}

CUresult cuMemAllocFromPoolAsync(CUdeviceptr* memory, size_t bytes, CUmemoryPool pool, CUstream stream) {
  return call_for(stream, [&] {
    return allocate_into(memory, [&](void** made) { return cudaMallocFromPoolAsync(made, bytes, pool, stream); });
  });
}

CUresult cuMemFreeAsync(CUdeviceptr memory, CUstream stream) {
  return call_for(stream, [&] { return cudaFreeAsync(as_pointer(memory), stream); });
}

CUresult cuDeviceGetDefaultMemPool(CUmemoryPool* pool, CUdevice device) {
  return driver_call([&] { return cudaDeviceGetDefaultMemPool(pool, device); });
}

CUresult cuDeviceGetMemPool(CUmemoryPool* pool, CUdevice device) {
  return driver_call([&] { return cudaDeviceGetMemPool(pool, device); });
}

CUresult cuDeviceSetMemPool(CUdevice device, CUmemoryPool pool) {
  return driver_call([&] { return cudaDeviceSetMemPool(device, pool); });
}

CUresult cuMemPoolCreate(CUmemoryPool* pool, const CUmemPoolProps* properties) {
  return driver_call([&] { return cudaMemPoolCreate(pool, same_as<const cudaMemPoolProps>(properties)); });
}

CUresult cuMemPoolDestroy(CUmemoryPool pool) {
  return driver_call([&] { return cudaMemPoolDestroy(pool); });
}

CUresult cuMemPoolTrimTo(CUmemoryPool pool, size_t bytes_to_keep) {
  return driver_call([&] { return cudaMemPoolTrimTo(pool, bytes_to_keep); });
}

CUresult cuMemPoolSetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void* value) {
  return driver_call([&] { return cudaMemPoolSetAttribute(pool, static_cast<cudaMemPoolAttr>(attribute), value); });
}

CUresult cuMemPoolGetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void* value) {
  return driver_call([&] { return cudaMemPoolGetAttribute(pool, static_cast<cudaMemPoolAttr>(attribute), value); });
}

CUresult cuMemPoolSetAccess(CUmemoryPool pool, const CUmemAccessDesc* accesses, size_t count) {
  return driver_call([&] { return cudaMemPoolSetAccess(pool, same_as<const cudaMemAccessDesc>(accesses), count); });
}

CUresult cuMemPoolGetAccess(CUmemAccess_flags* flags, CUmemoryPool pool, CUmemLocation* location) {
  return driver_call([&] {
    return cudaMemPoolGetAccess(same_as<cudaMemAccessFlags>(flags), pool, same_as<cudaMemLocation>(location));
  });
}

}  // extern "C"
