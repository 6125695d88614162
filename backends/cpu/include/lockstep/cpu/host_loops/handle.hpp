// The CPU's side of <lockstep/kernel/handle.hpp>.
#pragma once

#include <lockstep/cpu/dialect.hpp>

namespace lockstep::detail {

template <auto Kernel>
cudaError_t find_handle(void*& handle) {
  static char identity;
  handle = &identity;
  return cudaSuccess;
}

}  // namespace lockstep::detail
