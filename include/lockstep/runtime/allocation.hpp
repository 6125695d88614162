// Untyped memory of a backend.
#pragma once

#include <cstddef>
#include <memory>
#include <source_location>

#include <lockstep/runtime/device_api.hpp>

namespace lockstep::detail {

struct release_memory {
  backend owner = backend::cpu;
  memory_kind kind = memory_kind::device;

  void operator()(void* memory) const noexcept;
};

using allocation = std::unique_ptr<void, release_memory>;

/// Room for `count` objects of `size` bytes, 256-byte aligned and not initialised. Null if that is no bytes.
allocation allocate(backend b, memory_kind kind, std::size_t count, std::size_t size,
                    const std::source_location& where = std::source_location::current());

}  // namespace lockstep::detail
