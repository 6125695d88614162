// The C++ forms of the calls about `__device__` variables, which take the variables themselves.
#pragma once

#include <lockstep/cpu/api/symbol.h>
#include <lockstep/cpu/qualifiers.h>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep {
namespace detail {
namespace cpu {

/// Tells the runtime a variable's size, if it is one and `bytes` is not 0. Returns `address`.
const void* sized_symbol(const volatile void* address, size_t bytes);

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

}  // namespace cpu
}  // namespace detail
}  // namespace lockstep

inline namespace lockstep_cpu {

template <class T>
cudaError_t cudaGetSymbolAddress(void** address, const T& symbol) {
  return ::cudaGetSymbolAddress(address, lockstep::detail::cpu::symbol_of(symbol, 0));
}

template <class T>
cudaError_t cudaGetSymbolSize(size_t* bytes, const T& symbol) {
  return ::cudaGetSymbolSize(bytes, lockstep::detail::cpu::symbol_of(symbol, 0));
}

template <class T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return ::cudaMemcpyToSymbol(lockstep::detail::cpu::symbol_of(symbol, 0), from, bytes, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyFromSymbol(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return ::cudaMemcpyFromSymbol(to, lockstep::detail::cpu::symbol_of(symbol, 0), bytes, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                                    cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = nullptr) {
  return ::cudaMemcpyToSymbolAsync(lockstep::detail::cpu::symbol_of(symbol, 0), from, bytes, offset, kind, stream);
}

template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = nullptr) {
  return ::cudaMemcpyFromSymbolAsync(to, lockstep::detail::cpu::symbol_of(symbol, 0), bytes, offset, kind, stream);
}

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
