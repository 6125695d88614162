// threadIdx, blockIdx, blockDim and gridDim.
#pragma once

#include <lockstep/cpu/vector_types.h>

namespace lockstep::detail::cpu {

/// Bit-fields have no address, so g++ knows that a kernel's `unsigned*` cannot reach them. It then keeps the indices
/// in registers and vectorises the loop over a block's threads. To the kernel they are plain `unsigned`s.
struct index3 {
#ifdef __clang__
  unsigned x, y, z;  // clang assumes that any pointer can reach a bit-field.
#else
  unsigned x : 32, y : 32, z : 32;
#endif

  operator uint3() const { return uint3{x, y, z}; }
  operator dim3() const { return {x, y, z}; }
};

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

extern __thread lockstep::detail::cpu::index3 threadIdx, blockIdx, blockDim, gridDim;
constexpr int warpSize = 32;

}  // namespace lockstep_cpu
