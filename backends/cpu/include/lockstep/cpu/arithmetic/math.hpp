// The C library's mathematics, and the functions that CUDA adds to it. Neither matches the GPU bit for bit.
#pragma once

#include <math.h>
#include <stdlib.h>

#include <lockstep/cpu/arithmetic/min_max.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

#define LOCKSTEP_SPECIAL(name) __attribute__((const)) double name(double x) __asm__("lockstep_" #name);
LOCKSTEP_SPECIAL(sin_pi)
LOCKSTEP_SPECIAL(cos_pi)
LOCKSTEP_SPECIAL(inverse_erf)
LOCKSTEP_SPECIAL(inverse_erfc)
LOCKSTEP_SPECIAL(scaled_erfc)
LOCKSTEP_SPECIAL(normal_cdf)
LOCKSTEP_SPECIAL(inverse_normal_cdf)
LOCKSTEP_SPECIAL(bessel_i0)
LOCKSTEP_SPECIAL(bessel_i1)
LOCKSTEP_SPECIAL(reciprocal_cube_root)
#undef LOCKSTEP_SPECIAL

/// The Euclidean length or its reciprocal, without overflow in the squares. An infinity counts even beside a NaN.
template <class T>
double length(bool reciprocal, int count, const T* values) {
  double largest = 0;
  for (int i = 0; i < count; ++i) {
    if (__builtin_isinf(values[i])) return reciprocal ? 0 : HUGE_VAL;
    if (fabs(double{values[i]}) > largest) largest = fabs(double{values[i]});
  }
  const double scale = largest > 1e100 ? __builtin_ldexp(1, -600) : largest < 1e-100 ? __builtin_ldexp(1, 600) : 1;
  double sum = 0;
  for (int i = 0; i < count; ++i) sum += (values[i] * scale) * (values[i] * scale);
  return reciprocal ? 1 / sqrt(sum) * scale : sqrt(sum) / scale;
}

template <class T, int Count>
double length(bool reciprocal, const T (&values)[Count]) {
  return length(reciprocal, Count, values);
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
  LOCKSTEP_UNARY(name, lockstep::detail::cpu::function(x), lockstep::detail::cpu::function(double{x}))

#define LOCKSTEP_NORM(T, name, parameters, ...)                                                \
  LOCKSTEP_FUNCTION(T, name, parameters, lockstep::detail::cpu::length<T>(false, __VA_ARGS__)) \
  LOCKSTEP_FUNCTION(T, r##name, parameters, lockstep::detail::cpu::length<T>(true, __VA_ARGS__))

#define LOCKSTEP_NORMS(T, f)                                             \
  LOCKSTEP_NORM(T, norm##f, (int count, const T* values), count, values) \
  LOCKSTEP_NORM(T, norm3d##f, (T a, T b, T c), {a, b, c})                \
  LOCKSTEP_NORM(T, norm4d##f, (T a, T b, T c, T d), {a, b, c, d})        \
  LOCKSTEP_FUNCTION(T, rhypot##f, (T a, T b), lockstep::detail::cpu::length<T>(true, {a, b}))

// NOLINTEND(bugprone-macro-parentheses)

LOCKSTEP_UNARY(rsqrt, 1 / sqrt(x), 1 / sqrtf(x))
LOCKSTEP_UNARY(rcbrt, lockstep::detail::cpu::reciprocal_cube_root(x), 1 / cbrt(double{x}))
LOCKSTEP_UNARY(normcdf, lockstep::detail::cpu::normal_cdf(x), erfc(x * -M_SQRT1_2) / 2)
LOCKSTEP_SPECIAL(sinpi, sin_pi)
LOCKSTEP_SPECIAL(cospi, cos_pi)
LOCKSTEP_SPECIAL(erfinv, inverse_erf)
LOCKSTEP_SPECIAL(erfcinv, inverse_erfc)
LOCKSTEP_SPECIAL(erfcx, scaled_erfc)
LOCKSTEP_SPECIAL(normcdfinv, inverse_normal_cdf)
LOCKSTEP_SPECIAL(cyl_bessel_i0, bessel_i0)
LOCKSTEP_SPECIAL(cyl_bessel_i1, bessel_i1)
LOCKSTEP_NORMS(float, f)
LOCKSTEP_NORMS(double, )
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

LOCKSTEP_BOTH_SIDES_END
