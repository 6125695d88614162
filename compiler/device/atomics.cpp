// Atomic sums of floats.
#include <lockstep/cpu/arithmetic/atomic_sum.hpp>

namespace cpu = lockstep::detail::cpu;

extern "C" {

float lockstep_add_float(float* address, float value) {
  float old = 0;
  __atomic_load(address, &old, __ATOMIC_RELAXED);
  for (float sum = cpu::atomic_sum(address, old, value);
       !__atomic_compare_exchange(address, &old, &sum, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);) {
    sum = cpu::atomic_sum(address, old, value);
  }
  return old;
}

float lockstep_add_shared_float(float* address, float value) {
  const float old = *address;
  *address = cpu::gpu_result(old + value);
  return old;
}

}  // extern "C"
