#include <xmmintrin.h>

#include <lockstep/cpu/arithmetic/rounded.hpp>

namespace lockstep::detail::cpu {

namespace {

template <class T>
T operate_in_mode(rounding mode, operation what, T a, T b, T c) {
  // Exceptions are masked, and subnormals are kept even if the program flushes them.
  const unsigned wanted = _MM_MASK_MASK | static_cast<unsigned>(mode) * _MM_ROUND_DOWN;
  const unsigned outer = _mm_getcsr();
  // The operands and the result pass through the two statements, which holds the operation between them.
  __asm__ volatile("ldmxcsr %3" : "+x"(a), "+x"(b), "+x"(c) : "m"(wanted) : "memory");
  T result = operate(what, a, b, c);
  __asm__ volatile("ldmxcsr %1" : "+x"(result) : "m"(outer) : "memory");
  return result;
}

}  // namespace

float operate_rounded(rounding mode, operation what, float a, float b, float c) {
  return operate_in_mode(mode, what, a, b, c);
}

double operate_rounded(rounding mode, operation what, double a, double b, double c) {
  return operate_in_mode(mode, what, a, b, c);
}

}  // namespace lockstep::detail::cpu
