#pragma once

#include <lockstep/kernel/dialect.hpp>

namespace lockstep {

/// The block's `shared_bytes` of shared memory, aligned to 16 bytes.
template <class T>
__device__ T* dynamic_shared() {
  static_assert(alignof(T) <= 16, "dynamic shared memory is aligned to 16 bytes");
  return static_cast<T*>(detail::dynamic_shared_memory());
}

}  // namespace lockstep
