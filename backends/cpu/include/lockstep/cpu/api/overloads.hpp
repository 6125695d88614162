// The C++ forms of the runtime's calls, which take typed pointers and the variables themselves.
#pragma once

#define __CUDA_RUNTIME_H__

#include <lockstep/cpu/runtime_api.hpp>

#include <lockstep/cpu/qualifiers.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

/// Through `void*`, so that `T` may be const or volatile.
template <class T>
void** untyped(T** pointer) {
  return static_cast<void**>(const_cast<void*>(static_cast<const volatile void*>(pointer)));
}

template <class T, size_t Bytes = sizeof(T)>
const void* symbol_of(const T& variable, int /*preferred*/) {
#ifdef __CUDA__  // The runtime knows the compiler's variables.
  return sized_symbol(__builtin_addressof(variable), 0);
#else
  return sized_symbol(__builtin_addressof(variable), Bytes);
#endif
}

/// For an array that is declared without its length.
template <class T>
const void* symbol_of(const T& variable, long /*fallback*/) {
  return sized_symbol(__builtin_addressof(variable), 0);
}

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
  return cudaEventCreateWithFlags(event, flags);
}

template <class T>
cudaError_t cudaMalloc(T** memory, size_t bytes) {
  return cudaMalloc(lockstep::detail::cpu::untyped(memory), bytes);
}

template <class T>
cudaError_t cudaMallocPitch(T** memory, size_t* pitch, size_t width, size_t height) {
  return cudaMallocPitch(lockstep::detail::cpu::untyped(memory), pitch, width, height);
}

template <class T>
cudaError_t cudaHostAlloc(T** memory, size_t bytes, unsigned flags) {
  return cudaHostAlloc(lockstep::detail::cpu::untyped(memory), bytes, flags);
}

template <class T>
cudaError_t cudaMallocHost(T** memory, size_t bytes, unsigned flags = 0) {
  return cudaHostAlloc(memory, bytes, flags);
}

template <class T>
cudaError_t cudaHostGetDevicePointer(T** on_device, void* on_host, unsigned flags) {
  return cudaHostGetDevicePointer(lockstep::detail::cpu::untyped(on_device), on_host, flags);
}

template <class T>
cudaError_t cudaMallocManaged(T** memory, size_t bytes, unsigned flags = cudaMemAttachGlobal) {
  return cudaMallocManaged(lockstep::detail::cpu::untyped(memory), bytes, flags);
}

template <class T>
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, T* memory, size_t bytes = 0,
                                     unsigned flags = cudaMemAttachSingle) {
  return cudaStreamAttachMemAsync(stream, *lockstep::detail::cpu::untyped(&memory), bytes, flags);
}

template <class T>
cudaError_t cudaMallocAsync(T** memory, size_t bytes, cudaStream_t stream) {
  return cudaMallocAsync(lockstep::detail::cpu::untyped(memory), bytes, stream);
}

template <class T>
cudaError_t cudaMallocFromPoolAsync(T** memory, size_t bytes, cudaMemPool_t pool, cudaStream_t stream) {
  return cudaMallocFromPoolAsync(lockstep::detail::cpu::untyped(memory), bytes, pool, stream);
}

template <class T>
cudaError_t cudaMallocAsync(T** memory, size_t bytes, cudaMemPool_t pool, cudaStream_t stream) {
  return cudaMallocFromPoolAsync(memory, bytes, pool, stream);
}

template <class T, class U>
cudaError_t cudaMemcpyBatchAsync(T* const* to, U* const* from, const size_t* bytes, size_t count,
                                 cudaMemcpyAttributes* attributes, size_t* attribute_starts, size_t attribute_count,
                                 cudaStream_t stream) {
  return cudaMemcpyBatchAsync(reinterpret_cast<void* const*>(to), reinterpret_cast<const void* const*>(from), bytes,
                              count, attributes, attribute_starts, attribute_count, stream);
}

template <class T, class U>
cudaError_t cudaMemcpyBatchAsync(T* const* to, U* const* from, const size_t* bytes, size_t count,
                                 cudaMemcpyAttributes attributes, cudaStream_t stream) {
  size_t start = 0;
  return cudaMemcpyBatchAsync(to, from, bytes, count, &attributes, &start, 1, stream);
}

template <class T>
cudaError_t cudaGetSymbolAddress(void** address, const T& symbol) {
  return cudaGetSymbolAddress(address, lockstep::detail::cpu::symbol_of(symbol, 0));
}

template <class T>
cudaError_t cudaGetSymbolSize(size_t* bytes, const T& symbol) {
  return cudaGetSymbolSize(bytes, lockstep::detail::cpu::symbol_of(symbol, 0));
}

template <class T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol(lockstep::detail::cpu::symbol_of(symbol, 0), from, bytes, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyFromSymbol(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(to, lockstep::detail::cpu::symbol_of(symbol, 0), bytes, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                                    cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = nullptr) {
  return cudaMemcpyToSymbolAsync(lockstep::detail::cpu::symbol_of(symbol, 0), from, bytes, offset, kind, stream);
}

template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = nullptr) {
  return cudaMemcpyFromSymbolAsync(to, lockstep::detail::cpu::symbol_of(symbol, 0), bytes, offset, kind, stream);
}

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
