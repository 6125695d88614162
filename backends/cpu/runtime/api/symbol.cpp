// The compiler registers its variables. Those of host loops are ordinary ones, which the typed calls make known.
#include <cstdio>

#include <lockstep/cpu/api/copy.h>
#include <lockstep/cpu/api/symbol_overloads.hpp>

#include "device_state.hpp"
#include "memory/allocations.hpp"
#include "memory/segments.hpp"
#include "programs/registry.hpp"
#include "scheduler/watcher.hpp"

using namespace lockstep::detail::cpu;

namespace {

bool is_variable(const void* address) {
  const segment place = segment_of(address);
  return place == segment::writable || place == segment::read_only;
}

/// The frame of a call about a variable. `call` gets its address on the device.
template <class Call>
cudaError_t symbol_call(const void* symbol, Call call) {
  return runtime_call([&] {
    return loading_call([&] {
      if (const auto variable = find_variable(symbol)) return call(variable->data());
      const auto known = find_allocation(symbol);
      const bool was_named =
          known != nullptr && known->kind == allocation_kind::variable && known->flags != managed_variable;
      if (!is_variable(symbol) || (has_units() && !was_named)) return cudaErrorInvalidSymbol;
      if (was_named && known->device != current_device()) {
        std::fputs("lockstep: host loops have only one copy of a variable, and another device uses this one\n", stderr);
        return cudaErrorNotSupported;
      }
      return call(static_cast<std::byte*>(const_cast<void*>(symbol)));
    });
  });
}

/// `host_kind` is the direction that has the host on the other side.
template <class Copy>
cudaError_t copy_symbol(const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind, cudaMemcpyKind host_kind,
                        Copy copy) {
  if (bytes == 0) return runtime_call([&] { return copy(nullptr); });
  return symbol_call(symbol, [&](std::byte* start) {
    if (watcher != nullptr && !watcher->admit(start, offset, bytes)) return cudaErrorInvalidValue;
    if (const auto known = find_allocation(start)) {
      const size_t size = known->bytes_from(start);
      if (offset > size || bytes > size - offset) return cudaErrorInvalidValue;
    }
    if (kind != host_kind && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault)
      return cudaErrorInvalidMemcpyDirection;
    if (host_kind == cudaMemcpyHostToDevice && segment_of(start) == segment::read_only) {
      std::fputs("lockstep: cudaMemcpyToSymbol cannot write to a string or to a variable that is declared const\n",
                 stderr);
      return cudaErrorInvalidSymbol;
    }
    return copy(start + offset);
  });
}

}  // namespace

const void* lockstep::detail::cpu::sized_symbol(const volatile void* address, size_t bytes) {
  const void* const symbol = const_cast<const void*>(address);
  if (bytes != 0 && is_variable(symbol)) adopt(symbol, bytes, allocation_kind::variable);
  return symbol;
}

extern "C" {

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol) {
  return symbol_call(symbol, [&](std::byte* start) { return answer(address, start); });
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return symbol_call(symbol, [&](std::byte* start) {
    if (const auto known = find_allocation(start)) return answer(bytes, known->bytes_from(start));
    std::fputs("lockstep: cudaGetSymbolSize needs the variable itself, with its full type, not a void*\n", stderr);
    return cudaErrorNotSupported;
  });
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_symbol(symbol, bytes, offset, kind, cudaMemcpyHostToDevice,
                     [&](void* to) { return cudaMemcpyAsync(to, from, bytes, kind, stream); });
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
  return copy_symbol(symbol, bytes, offset, kind, cudaMemcpyDeviceToHost,
                     [&](void* from) { return cudaMemcpyAsync(to, from, bytes, kind, stream); });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  flush_kernel_output();
  return cudaMemcpyToSymbolAsync(symbol, from, bytes, offset, kind);
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  flush_kernel_output();
  return cudaMemcpyFromSymbolAsync(to, symbol, bytes, offset, kind);
}

}  // extern "C"
