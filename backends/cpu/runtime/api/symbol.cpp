// Any variable with static storage passes for a device variable. That still refuses the usual mistakes: a variable's
// address in place of the variable, and a pointer from cudaMalloc.
#include <cstdio>

#include <lockstep/cpu/api/copy.hpp>
#include <lockstep/cpu/api/symbol.hpp>

#include "device_state.hpp"
#include "memory/allocations.hpp"
#include "memory/segments.hpp"
#include "scheduler/watcher.hpp"

using namespace lockstep::detail::cpu;

namespace {

bool is_variable(const void* address) {
  const segment place = segment_of(address);
  return place == segment::writable || place == segment::read_only;
}

/// `host_kind` is the direction that has the host on the other side.
cudaError_t check_copy(const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind, cudaMemcpyKind host_kind) {
  return runtime_call([&] {
    if (bytes == 0) return cudaSuccess;
    if (!is_variable(symbol)) return cudaErrorInvalidSymbol;
    if (watcher != nullptr && !watcher->admit(symbol, offset, bytes)) return cudaErrorInvalidValue;
    if (const auto known = find_allocation(symbol)) {
      const size_t size = known->bytes_from(symbol);
      if (offset > size || bytes > size - offset) return cudaErrorInvalidValue;
    }
    if (kind != host_kind && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault)
      return cudaErrorInvalidMemcpyDirection;
    if (host_kind == cudaMemcpyHostToDevice && segment_of(symbol) == segment::read_only) {
      std::fputs("lockstep: cudaMemcpyToSymbol cannot write to a string or to a variable that is declared const\n",
                 stderr);
      return cudaErrorInvalidSymbol;
    }
    return cudaSuccess;
  });
}

}  // namespace

const void* lockstep::detail::cpu::sized_symbol(const volatile void* address, size_t bytes) {
  const void* const symbol = const_cast<const void*>(address);
  if (bytes != 0 && is_variable(symbol)) adopt(symbol, bytes, allocation_kind::variable);
  return symbol;
}

inline namespace lockstep_cpu {

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol) {
  return runtime_call(
      [&] { return is_variable(symbol) ? answer(address, const_cast<void*>(symbol)) : cudaErrorInvalidSymbol; });
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return runtime_call([&] {
    if (!is_variable(symbol)) return cudaErrorInvalidSymbol;
    if (const auto known = find_allocation(symbol)) return answer(bytes, known->bytes_from(symbol));
    std::fputs("lockstep: cudaGetSymbolSize needs the variable itself, with its full type, not a void*\n", stderr);
    return cudaErrorNotSupported;
  });
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
  const cudaError_t status = check_copy(symbol, bytes, offset, kind, cudaMemcpyHostToDevice);
  if (status != cudaSuccess) return status;
  return cudaMemcpyAsync(static_cast<std::byte*>(const_cast<void*>(symbol)) + offset, from, bytes, kind, stream);
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
  const cudaError_t status = check_copy(symbol, bytes, offset, kind, cudaMemcpyDeviceToHost);
  if (status != cudaSuccess) return status;
  return cudaMemcpyAsync(to, static_cast<const std::byte*>(symbol) + offset, bytes, kind, stream);
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  flush_kernel_output();
  return cudaMemcpyToSymbolAsync(symbol, from, bytes, offset, kind);
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  flush_kernel_output();
  return cudaMemcpyFromSymbolAsync(to, symbol, bytes, offset, kind);
}

}  // namespace lockstep_cpu
