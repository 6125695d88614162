// The C++ forms of the calls about memory, which take typed pointers.
#pragma once

#include <lockstep/cpu/runtime_api.h>
#include <lockstep/cpu/unsupported.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep {
namespace detail {
namespace cpu {

/// Through `void*`, so that `T` may be const or volatile.
template <class T>
void** untyped(T** pointer) {
  return static_cast<void**>(const_cast<void*>(static_cast<const volatile void*>(pointer)));
}

}  // namespace cpu
}  // namespace detail
}  // namespace lockstep

inline namespace lockstep_cpu {

template <class T>
cudaError_t cudaMalloc(T** memory, size_t bytes) {
  return ::cudaMalloc(lockstep::detail::cpu::untyped(memory), bytes);
}

template <class T>
cudaError_t cudaMallocPitch(T** memory, size_t* pitch, size_t width, size_t height) {
  return ::cudaMallocPitch(lockstep::detail::cpu::untyped(memory), pitch, width, height);
}

template <class T>
cudaError_t cudaHostAlloc(T** memory, size_t bytes, unsigned flags) {
  return ::cudaHostAlloc(lockstep::detail::cpu::untyped(memory), bytes, flags);
}

template <class T>
cudaError_t cudaMallocHost(T** memory, size_t bytes, unsigned flags = 0) {
  return ::cudaHostAlloc(memory, bytes, flags);
}

template <class T>
cudaError_t cudaHostGetDevicePointer(T** on_device, void* on_host, unsigned flags) {
  return ::cudaHostGetDevicePointer(lockstep::detail::cpu::untyped(on_device), on_host, flags);
}

template <class T>
cudaError_t cudaMallocManaged(T** memory, size_t bytes, unsigned flags = cudaMemAttachGlobal) {
  return ::cudaMallocManaged(lockstep::detail::cpu::untyped(memory), bytes, flags);
}

template <class T>
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, T* memory, size_t bytes = 0,
                                     unsigned flags = cudaMemAttachSingle) {
  return ::cudaStreamAttachMemAsync(stream, *lockstep::detail::cpu::untyped(&memory), bytes, flags);
}

template <class T>
cudaError_t cudaMallocAsync(T** memory, size_t bytes, cudaStream_t stream) {
  return ::cudaMallocAsync(lockstep::detail::cpu::untyped(memory), bytes, stream);
}

template <class T>
cudaError_t cudaMallocFromPoolAsync(T** memory, size_t bytes, cudaMemPool_t pool, cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync(lockstep::detail::cpu::untyped(memory), bytes, pool, stream);
}

template <class T>
cudaError_t cudaMallocAsync(T** memory, size_t bytes, cudaMemPool_t pool, cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync(memory, bytes, pool, stream);
}

template <class T, class U>
cudaError_t cudaMemcpyBatchAsync(T* const* to, U* const* from, const size_t* bytes, size_t count,
                                 cudaMemcpyAttributes* attributes, size_t* attribute_starts, size_t attribute_count,
                                 cudaStream_t stream) {
  return ::cudaMemcpyBatchAsync(reinterpret_cast<void* const*>(to), reinterpret_cast<const void* const*>(from), bytes,
                                count, attributes, attribute_starts, attribute_count, stream);
}

template <class T, class U>
cudaError_t cudaMemcpyBatchAsync(T* const* to, U* const* from, const size_t* bytes, size_t count,
                                 cudaMemcpyAttributes attributes, cudaStream_t stream) {
  size_t start = 0;
  return ::cudaMemcpyBatchAsync(to, from, bytes, count, &attributes, &start, 1, stream);
}

template <class T>
LOCKSTEP_LACKS("batches of 3D copies, prefetches and discards", cudaMemPrefetchBatchAsync)
cudaError_t cudaMemPrefetchBatchAsync(T** memory, size_t* bytes, size_t count, cudaMemLocation* locations,
                                      size_t* location_starts, size_t location_count, unsigned long long flags,
                                      cudaStream_t stream) {
  return ::cudaMemPrefetchBatchAsync(lockstep::detail::cpu::untyped(memory), bytes, count, locations, location_starts,
                                     location_count, flags, stream);
}

template <class T>
LOCKSTEP_LACKS("batches of 3D copies, prefetches and discards", cudaMemPrefetchBatchAsync)
cudaError_t cudaMemPrefetchBatchAsync(T** memory, size_t* bytes, size_t count, cudaMemLocation location,
                                      unsigned long long flags, cudaStream_t stream) {
  size_t start = 0;
  return ::cudaMemPrefetchBatchAsync(lockstep::detail::cpu::untyped(memory), bytes, count, &location, &start, 1, flags,
                                     stream);
}

template <class T>
LOCKSTEP_LACKS("batches of 3D copies, prefetches and discards", cudaMemDiscardAndPrefetchBatchAsync)
cudaError_t cudaMemDiscardAndPrefetchBatchAsync(T** memory, size_t* bytes, size_t count, cudaMemLocation* locations,
                                                size_t* location_starts, size_t location_count,
                                                unsigned long long flags, cudaStream_t stream) {
  return ::cudaMemDiscardAndPrefetchBatchAsync(lockstep::detail::cpu::untyped(memory), bytes, count, locations,
                                               location_starts, location_count, flags, stream);
}

template <class T>
LOCKSTEP_LACKS("batches of 3D copies, prefetches and discards", cudaMemDiscardAndPrefetchBatchAsync)
cudaError_t cudaMemDiscardAndPrefetchBatchAsync(T** memory, size_t* bytes, size_t count, cudaMemLocation location,
                                                unsigned long long flags, cudaStream_t stream) {
  size_t start = 0;
  return ::cudaMemDiscardAndPrefetchBatchAsync(lockstep::detail::cpu::untyped(memory), bytes, count, &location, &start,
                                               1, flags, stream);
}

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
