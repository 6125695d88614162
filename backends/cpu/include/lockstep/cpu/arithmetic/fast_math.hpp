// The GPU's fast approximations. Here they are as accurate as the C library, but keep the GPU's domains.
#pragma once

#include <math.h>

#include <lockstep/cpu/qualifiers.h>

LOCKSTEP_BOTH_SIDES_BEGIN

// glibc declares these names as C functions, for its own use, and exports none of them. So they are defined as it
// declares them, outside `lockstep_cpu`, and always inlined: a static libm does hold such symbols.
#define LOCKSTEP_FAST extern "C" inline __attribute__((always_inline))

LOCKSTEP_FAST float __expf(float x) noexcept { return expf(x); }
LOCKSTEP_FAST float __exp10f(float x) noexcept { return exp10f(x); }
LOCKSTEP_FAST float __logf(float x) noexcept { return logf(x); }
LOCKSTEP_FAST float __log2f(float x) noexcept { return log2f(x); }
LOCKSTEP_FAST float __log10f(float x) noexcept { return log10f(x); }
LOCKSTEP_FAST float __sinf(float x) noexcept { return sinf(x); }
LOCKSTEP_FAST float __cosf(float x) noexcept { return cosf(x); }
LOCKSTEP_FAST float __tanf(float x) noexcept { return tanf(x); }
LOCKSTEP_FAST float __tanhf(float x) noexcept { return tanhf(x); }
LOCKSTEP_FAST void __sincosf(float x, float* sine, float* cosine) noexcept { sincosf(x, sine, cosine); }

/// A negative base gives NaN, whatever the exponent.
LOCKSTEP_FAST float __powf(float x, float y) noexcept { return exp2f(y * log2f(x)); }

#undef LOCKSTEP_FAST

inline namespace lockstep_cpu {

/// The GPU multiplies by a reciprocal, which it flushes to zero for a divisor past 2^126.
inline float __fdividef(float a, float b) { return fabsf(b) > 8.507059173e37F ? a * copysignf(0, b) : a / b; }

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
