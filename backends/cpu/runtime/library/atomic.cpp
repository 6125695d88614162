// The rare paths of the atomic functions.
#include <cmath>

#include <lockstep/cpu/steps.hpp>

namespace lockstep::detail::cpu {
namespace {

float flushed(float x) { return std::fpclassify(x) == FP_SUBNORMAL ? std::copysign(0.0F, x) : x; }

}  // namespace

float rare_atomic_sum(const float* address, float old, float value) {
  const float kept = gpu_result(old + value);
  const float lost = gpu_result(flushed(flushed(old) + flushed(value)));
  return same_bits(kept, lost) || step::space_of(address) == memory_space::shared ? kept : lost;
}

__attribute__((target("cx16"))) __uint128_t step::wide_compare(void* address, __uint128_t expected, __uint128_t value) {
  const __uint128_t old = __sync_val_compare_and_swap(static_cast<__uint128_t*>(address), expected, value);
  spin_on_atomic(address, old == expected && old != value);
  return old;
}

}  // namespace lockstep::detail::cpu
