// The sum that an atomic addition of floats stores.
#pragma once

#include <lockstep/cpu/arithmetic/float_bits.hpp>

namespace lockstep::detail::cpu {

float rare_atomic_sum(const float* address, float old, float value) __asm__("lockstep_rare_atomic_sum");

/// The GPU flushes subnormal operands and results to zero, except in shared memory. That cannot show in a sum above
/// 2^-100: the larger operand's last place then outweighs any subnormal.
inline float atomic_sum(const float* address, float old, float value) {
  const float sum = old + gpu_result(value);
  return __builtin_fabsf(sum) > 1e-30F ? sum : rare_atomic_sum(address, old, value);
}

}  // namespace lockstep::detail::cpu
