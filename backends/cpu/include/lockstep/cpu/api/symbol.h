// Access from the host to `__device__`, `__constant__` and `__managed__` variables. To host loops they are ordinary
// ones.
#pragma once

#include <lockstep/cpu/runtime_types.h>

LOCKSTEP_CALL(cudaGetSymbolAddress, void** address, const void* symbol);
LOCKSTEP_CALL(cudaGetSymbolSize, size_t* bytes, const void* symbol);
LOCKSTEP_CALL_PTDS(cudaMemcpyToSymbol, const void* symbol, const void* from, size_t bytes, size_t offset LOCKSTEP_OR(0),
                   enum cudaMemcpyKind kind LOCKSTEP_OR(cudaMemcpyHostToDevice));
LOCKSTEP_CALL_PTDS(cudaMemcpyFromSymbol, void* to, const void* symbol, size_t bytes, size_t offset LOCKSTEP_OR(0),
                   enum cudaMemcpyKind kind LOCKSTEP_OR(cudaMemcpyDeviceToHost));
LOCKSTEP_CALL_PTSZ(cudaMemcpyToSymbolAsync, const void* symbol, const void* from, size_t bytes, size_t offset,
                   enum cudaMemcpyKind kind, cudaStream_t stream LOCKSTEP_OR(nullptr));
LOCKSTEP_CALL_PTSZ(cudaMemcpyFromSymbolAsync, void* to, const void* symbol, size_t bytes, size_t offset,
                   enum cudaMemcpyKind kind, cudaStream_t stream LOCKSTEP_OR(nullptr));
