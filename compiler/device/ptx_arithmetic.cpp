// PTX's directed roundings, its approximate functions, and other arithmetic that is easier in C++.
#include <cmath>

#include <lockstep/cpu/arithmetic/conversions.hpp>
#include <lockstep/cpu/arithmetic/integers.hpp>
#include <lockstep/cpu/arithmetic/rounded.hpp>
#include <lockstep/cpu/arithmetic/small_float.hpp>

namespace lockstep::detail::cpu {

extern "C" {

float lockstep_ptx_rounded_f32(float a, float b, float c, rounding mode, operation what) noexcept {
  return rounded(mode, what, a, b, c);
}

double lockstep_ptx_rounded_f64(double a, double b, double c, rounding mode, operation what) noexcept {
  return rounded(mode, what, a, b, c);
}

float lockstep_ptx_double_to_float(double x, rounding mode) noexcept { return to_float<float>(x, mode); }

double lockstep_ptx_long_to_double(unsigned long long x, unsigned is_signed, rounding mode) noexcept {
  return is_signed != 0 ? to_float<double>(static_cast<long long>(x), mode) : to_float<double>(x, mode);
}

/// A double that rounds to a narrower format as the integer does.
double lockstep_ptx_sticky_double(unsigned long long x, unsigned is_signed) noexcept {
  return is_signed != 0 ? sticky_double(static_cast<long long>(x)) : sticky_double(x);
}

/// The atomic sum of a bulk reduction. That of `atom` and `red` flushes.
void lockstep_ptx_add_keeping_subnormals(unsigned* address, float x) noexcept {
  unsigned old = __atomic_load_n(address, __ATOMIC_RELAXED), sum = 0;
  do {
    sum = bit_cast<unsigned>(gpu_result(bit_cast<float>(old) + x));
  } while (!__atomic_compare_exchange_n(address, &old, sum, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
}

float lockstep_ptx_sin(float x) noexcept { return gpu_result(sinf(x)); }
float lockstep_ptx_cos(float x) noexcept { return gpu_result(cosf(x)); }
float lockstep_ptx_lg2(float x) noexcept { return gpu_result(log2f(x)); }
float lockstep_ptx_ex2(float x) noexcept { return gpu_result(exp2f(x)); }
float lockstep_ptx_tanh(float x) noexcept { return gpu_result(tanhf(x)); }

unsigned lockstep_ptx_find_set_bit(unsigned mask, unsigned base, int offset) noexcept {
  return __fns(mask, base, offset);
}
}

}  // namespace lockstep::detail::cpu
