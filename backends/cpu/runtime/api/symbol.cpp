// The compiler registers its variables. Those of host loops are ordinary ones, which the typed calls make known.
#include <cstdio>

#include <lockstep/cpu/api/copy.h>
#include <lockstep/cpu/api/symbol_overloads.hpp>

#include "device_state.hpp"
#include "memory/allocations.hpp"
#include "memory/segments.hpp"
#include "programs/registry.hpp"
#include "scheduler/watcher.hpp"
#include "streams/commands.hpp"

using namespace lockstep::detail::cpu;

namespace {

bool is_variable(const void* address) {
  const segment place = segment_of(address);
  return place == segment::writable || place == segment::read_only;
}

/// `call` gets the variable's address on the device.
template <class Call>
cudaError_t with_symbol(const void* symbol, Call call) {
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
}

template <class Call>
cudaError_t symbol_call(const void* symbol, Call call) {
  return runtime_call([&] { return with_symbol(symbol, call); });
}

/// `copy` gets the address in the variable.
template <class Copy>
cudaError_t copy_symbol(const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind, bool is_target,
                        Copy copy) {
  return runtime_call([&] {
    void* address = nullptr;
    const cudaError_t status =
        bytes == 0 ? cudaSuccess : locate_symbol(symbol, bytes, offset, kind, is_target, address);
    return status != cudaSuccess ? status : copy(address);
  });
}

}  // namespace

cudaError_t lockstep::detail::cpu::locate_symbol(const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind,
                                                 bool is_target, void*& address) {
  return with_symbol(symbol, [&](std::byte* start) {
    if (watcher != nullptr && !watcher->admit(start, offset, bytes)) return cudaErrorInvalidValue;
    if (const auto known = find_allocation(start)) {
      const size_t size = known->bytes_from(start);
      if (offset > size || bytes > size - offset) return cudaErrorInvalidValue;
    }
    const cudaMemcpyKind with_host = is_target ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
    if (kind != with_host && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault)
      return cudaErrorInvalidMemcpyDirection;
    if (is_target && segment_of(start) == segment::read_only) {
      std::fputs("lockstep: cudaMemcpyToSymbol cannot write to a string or to a variable that is declared const\n",
                 stderr);
      return cudaErrorInvalidSymbol;
    }
    return answer(&address, start + offset);
  });
}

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
  return copy_symbol(symbol, bytes, offset, kind, true,
                     [&](void* to) { return cudaMemcpyAsync(to, from, bytes, kind, stream); });
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
  return copy_symbol(symbol, bytes, offset, kind, false,
                     [&](void* from) { return cudaMemcpyAsync(to, from, bytes, kind, stream); });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  return copy_symbol(symbol, bytes, offset, kind, true, [&](void* to) { return cudaMemcpy(to, from, bytes, kind); });
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  return copy_symbol(symbol, bytes, offset, kind, false, [&](void* from) { return cudaMemcpy(to, from, bytes, kind); });
}

}  // extern "C"
