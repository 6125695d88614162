// The complex numbers of <cuComplex.h>.
#pragma once

#include <math.h>

#include <lockstep/cpu/vector_types.h>

// NOLINTBEGIN(modernize-use-using)

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types

#define LOCKSTEP_COMPLEX(C, T, f)                                                                                    \
  LOCKSTEP_HELPER C make_##C(T real, T imaginary) { return make_##T##2(real, imaginary); }                           \
  LOCKSTEP_HELPER T cuCreal##f(C a) { return a.x; }                                                                  \
  LOCKSTEP_HELPER T cuCimag##f(C a) { return a.y; }                                                                  \
  LOCKSTEP_HELPER T cuCabs##f(C a) { return hypot##f(a.x, a.y); }                                                    \
  LOCKSTEP_HELPER C cuConj##f(C a) { return make_##C(a.x, -a.y); }                                                   \
  LOCKSTEP_HELPER C cuCadd##f(C a, C b) { return make_##C(a.x + b.x, a.y + b.y); }                                   \
  LOCKSTEP_HELPER C cuCsub##f(C a, C b) { return make_##C(a.x - b.x, a.y - b.y); }                                   \
  LOCKSTEP_HELPER C cuCmul##f(C a, C b) { return make_##C(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }           \
  LOCKSTEP_HELPER C cuCfma##f(C a, C b, C c) { return cuCadd##f(cuCmul##f(a, b), c); }                               \
  LOCKSTEP_HELPER C cuCdiv##f(C a, C b) {                                                                            \
    const double real = b.x, imaginary = b.y;                                                                        \
    const int shift = -ilogb(fmax(fabs(real), fabs(imaginary)) + __DBL_DENORM_MIN__); /* So no square overflows. */  \
    const double x = scalbn(real, shift), y = scalbn(imaginary, shift), square = x * x + y * y;                      \
    return make_##C((T)scalbn((a.x * x + a.y * y) / square, shift), (T)scalbn((a.y * x - a.x * y) / square, shift)); \
  }

// NOLINTEND(bugprone-macro-parentheses)

LOCKSTEP_COMPLEX(cuFloatComplex, float, f)
LOCKSTEP_COMPLEX(cuDoubleComplex, double, )

#undef LOCKSTEP_COMPLEX

LOCKSTEP_HELPER cuComplex make_cuComplex(float real, float imaginary) { return make_float2(real, imaginary); }
LOCKSTEP_HELPER cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) { return make_double2(a.x, a.y); }
LOCKSTEP_HELPER cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) { return make_float2((float)a.x, (float)a.y); }

// NOLINTEND(modernize-use-using)
