// The complex numbers of <cuComplex.h>.
#pragma once

#include <math.h>

#include <lockstep/cpu/vector_types.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

using cuFloatComplex = float2;
using cuDoubleComplex = double2;
using cuComplex = cuFloatComplex;

inline namespace lockstep_cpu {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types

#define LOCKSTEP_COMPLEX(C, T, f)                                                                                   \
  inline C make_##C(T real, T imaginary) { return {real, imaginary}; }                                              \
  inline T cuCreal##f(C a) { return a.x; }                                                                          \
  inline T cuCimag##f(C a) { return a.y; }                                                                          \
  inline T cuCabs##f(C a) { return hypot(a.x, a.y); }                                                               \
  inline C cuConj##f(C a) { return {a.x, -a.y}; }                                                                   \
  inline C cuCadd##f(C a, C b) { return {a.x + b.x, a.y + b.y}; }                                                   \
  inline C cuCsub##f(C a, C b) { return {a.x - b.x, a.y - b.y}; }                                                   \
  inline C cuCmul##f(C a, C b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }                           \
  inline C cuCfma##f(C a, C b, C c) { return cuCadd##f(cuCmul##f(a, b), c); }                                       \
  inline C cuCdiv##f(C a, C b) {                                                                                    \
    const int shift =                                                                                               \
        -ilogb(fmax(fabs(double{b.x}), fabs(double{b.y})) + __DBL_DENORM_MIN__); /* So that no square overflows. */ \
    const double x = scalbn(double{b.x}, shift), y = scalbn(double{b.y}, shift), square = x * x + y * y;            \
    return {static_cast<T>(scalbn((a.x * x + a.y * y) / square, shift)),                                            \
            static_cast<T>(scalbn((a.y * x - a.x * y) / square, shift))};                                           \
  }

// NOLINTEND(bugprone-macro-parentheses)

LOCKSTEP_COMPLEX(cuFloatComplex, float, f)
LOCKSTEP_COMPLEX(cuDoubleComplex, double, )

#undef LOCKSTEP_COMPLEX

inline cuComplex make_cuComplex(float real, float imaginary) { return {real, imaginary}; }
inline cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) { return {a.x, a.y}; }
inline cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
  return {static_cast<float>(a.x), static_cast<float>(a.y)};
}

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
