// Access from the host to `__device__`, `__constant__` and `__managed__` variables. To host loops they are ordinary
// ones.
#pragma once

#include <lockstep/cpu/runtime_types.hpp>

#include <lockstep/cpu/qualifiers.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

/// Tells the runtime a variable's size, if it is one and `bytes` is not 0. Returns `address`.
const void* sized_symbol(const volatile void* address, size_t bytes);

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol);
cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol);
cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice);
cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost);
cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream = nullptr);
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream = nullptr);

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
