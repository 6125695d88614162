// The C library's mathematics, and the functions that CUDA adds to it. Neither matches the GPU bit for bit.
#pragma once

#include <math.h>
#include <stdlib.h>

#include <lockstep/cpu/arithmetic/min_max.hpp>

namespace lockstep::detail::cpu {

__attribute__((const)) float sin_pi(float x);
__attribute__((const)) float cos_pi(float x);
__attribute__((const)) double sin_pi(double x);
__attribute__((const)) double cos_pi(double x);
__attribute__((const)) double inverse_erf(double x);
__attribute__((const)) double inverse_erfc(double x);
__attribute__((const)) double scaled_erfc(double x);
__attribute__((const)) double normal_cdf(double x);
__attribute__((const)) double inverse_normal_cdf(double x);
__attribute__((const)) double bessel_i0(double x);
__attribute__((const)) double bessel_i1(double x);

/// The Euclidean length, in a type so wide that the squares cannot overflow. An infinity counts even beside a NaN.
template <class Wide, class T>
Wide length(int count, const T* values) {
  Wide sum = 0;
  for (int i = 0; i < count; ++i) {
    if (__builtin_isinf(values[i])) return HUGE_VALF;
    sum += static_cast<Wide>(values[i]) * values[i];
  }
  return sqrt(sum);
}

template <class Wide, class T, int Count>
Wide length(const T (&values)[Count]) {
  return length<Wide>(Count, values);
}

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists

#define LOCKSTEP_FUNCTION(T, name, parameters, ...) \
  LOCKSTEP_YIELDING T name parameters { return static_cast<T>(__VA_ARGS__); }

/// The overload for floats of a function that has an `f` form.
#define LOCKSTEP_OVERLOAD(name) LOCKSTEP_FUNCTION(float, name, (float x), name##f(x))

#define LOCKSTEP_UNARY(name, of_double, of_float)        \
  LOCKSTEP_FUNCTION(double, name, (double x), of_double) \
  LOCKSTEP_FUNCTION(float, name##f, (float x), of_float) \
  LOCKSTEP_OVERLOAD(name)

#define LOCKSTEP_SPECIAL(name, function) \
  LOCKSTEP_UNARY(name, lockstep::detail::cpu::function(x), lockstep::detail::cpu::function(x))

#define LOCKSTEP_NORM(T, Wide, name, parameters, ...)                                         \
  LOCKSTEP_FUNCTION(T, name, parameters, lockstep::detail::cpu::length<Wide, T>(__VA_ARGS__)) \
  LOCKSTEP_FUNCTION(T, r##name, parameters, 1 / lockstep::detail::cpu::length<Wide, T>(__VA_ARGS__))

#define LOCKSTEP_NORMS(T, Wide, f)                                             \
  LOCKSTEP_NORM(T, Wide, norm##f, (int count, const T* values), count, values) \
  LOCKSTEP_NORM(T, Wide, norm3d##f, (T a, T b, T c), {a, b, c})                \
  LOCKSTEP_NORM(T, Wide, norm4d##f, (T a, T b, T c, T d), {a, b, c, d})        \
  LOCKSTEP_FUNCTION(T, rhypot##f, (T a, T b), 1 / lockstep::detail::cpu::length<Wide, T>({a, b}))

// NOLINTEND(bugprone-macro-parentheses)

LOCKSTEP_UNARY(rsqrt, 1 / sqrt(x), 1 / sqrtf(x))
LOCKSTEP_UNARY(rcbrt, 1 / cbrtl(x), 1 / cbrt(double{x}))
LOCKSTEP_UNARY(normcdf, lockstep::detail::cpu::normal_cdf(x), erfc(x * -M_SQRT1_2) / 2)
LOCKSTEP_SPECIAL(sinpi, sin_pi)
LOCKSTEP_SPECIAL(cospi, cos_pi)
LOCKSTEP_SPECIAL(erfinv, inverse_erf)
LOCKSTEP_SPECIAL(erfcinv, inverse_erfc)
LOCKSTEP_SPECIAL(erfcx, scaled_erfc)
LOCKSTEP_SPECIAL(normcdfinv, inverse_normal_cdf)
LOCKSTEP_SPECIAL(cyl_bessel_i0, bessel_i0)
LOCKSTEP_SPECIAL(cyl_bessel_i1, bessel_i1)
LOCKSTEP_NORMS(float, double, f)
LOCKSTEP_NORMS(double, long double, )
LOCKSTEP_OVERLOAD(exp10)
LOCKSTEP_OVERLOAD(j0)
LOCKSTEP_OVERLOAD(j1)
LOCKSTEP_OVERLOAD(y0)
LOCKSTEP_OVERLOAD(y1)
LOCKSTEP_FUNCTION(float, jn, (int order, float x), jnf(order, x))
LOCKSTEP_FUNCTION(float, yn, (int order, float x), ynf(order, x))
LOCKSTEP_FUNCTION(float, fdividef, (float a, float b), a / b)
LOCKSTEP_FUNCTION(double, fdivide, (double a, double b), a / b)
LOCKSTEP_FUNCTION(void, sincos, (float x, float* sine, float* cosine), sincosf(x, sine, cosine))
LOCKSTEP_FUNCTION(void, sincospi, (double x, double* sine, double* cosine), *sine = sinpi(x), *cosine = cospi(x))
LOCKSTEP_FUNCTION(void, sincospif, (float x, float* sine, float* cosine), *sine = sinpif(x), *cosine = cospif(x))
LOCKSTEP_FUNCTION(void, sincospi, (float x, float* sine, float* cosine), sincospif(x, sine, cosine))

#undef LOCKSTEP_NORMS
#undef LOCKSTEP_NORM
#undef LOCKSTEP_SPECIAL
#undef LOCKSTEP_UNARY
#undef LOCKSTEP_OVERLOAD
#undef LOCKSTEP_FUNCTION

}  // namespace lockstep_cpu
