// The functions of the C library that are neither an instruction nor one of SLEEF's. What these call in turn is
// lowered as a kernel's calls are.
#include <math.h>

#include <lockstep/cpu/arithmetic/conversions.hpp>
#include <lockstep/cpu/arithmetic/fast_math.hpp>
#include <lockstep/cpu/arithmetic/min_max.hpp>

namespace {

namespace cpu = lockstep::detail::cpu;

// SLEEF's own forms of these overflow early.

double half_exp(double x) {
  const double root = exp(fabs(x) / 2);
  return root / 2 * root;
}

constexpr double huge = 1e150;

}  // namespace

extern "C" {

__attribute__((const)) double Sleef_cinz_sinhd1_u10purec(double x);
__attribute__((const)) double Sleef_cinz_coshd1_u10purec(double x);
__attribute__((const)) double Sleef_cinz_asinhd1_u10purec(double x);
__attribute__((const)) double Sleef_cinz_acoshd1_u10purec(double x);
__attribute__((const)) double Sleef_cinz_log1pd1_u10purec(double x);
__attribute__((const)) double Sleef_cinz_tgammad1_u10purec(double x);
__attribute__((const)) double Sleef_cinz_lgammad1_u10purec(double x);

double lockstep_sinh(double x) { return fabs(x) > 700 ? copysign(half_exp(x), x) : Sleef_cinz_sinhd1_u10purec(x); }
double lockstep_cosh(double x) { return fabs(x) > 700 ? half_exp(x) : Sleef_cinz_coshd1_u10purec(x); }
double lockstep_asinh(double x) {
  return fabs(x) > huge ? copysign(log(fabs(x)) + M_LN2, x) : Sleef_cinz_asinhd1_u10purec(x);
}
double lockstep_acosh(double x) { return x > huge ? log(x) + M_LN2 : Sleef_cinz_acoshd1_u10purec(x); }
double lockstep_log1p(double x) { return x > huge ? log(x) : Sleef_cinz_log1pd1_u10purec(x); }
double lockstep_tgamma(double x) { return Sleef_cinz_tgammad1_u10purec(x); }
double lockstep_lgamma(double x) { return Sleef_cinz_lgammad1_u10purec(x); }

#define LOCKSTEP_THROUGH_DOUBLE(name) \
  float lockstep_##name##f(float x) { return static_cast<float>(lockstep_##name(x)); }
LOCKSTEP_THROUGH_DOUBLE(sinh)
LOCKSTEP_THROUGH_DOUBLE(cosh)
LOCKSTEP_THROUGH_DOUBLE(asinh)
LOCKSTEP_THROUGH_DOUBLE(acosh)
LOCKSTEP_THROUGH_DOUBLE(log1p)
LOCKSTEP_THROUGH_DOUBLE(tgamma)
LOCKSTEP_THROUGH_DOUBLE(lgamma)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define LOCKSTEP_FUNCTIONS(T, f)                                                                   \
  T lockstep_fmin##f(T a, T b) { return cpu::float_extreme(a, b, false); }                         \
  T lockstep_fmax##f(T a, T b) { return cpu::float_extreme(a, b, true); }                          \
  void lockstep_sincos##f(T x, T* sine, T* cosine) { *sine = sin##f(x), *cosine = cos##f(x); }     \
  int lockstep_isnan##f(T x) { return __builtin_isnan(x); }                                        \
  int lockstep_isinf##f(T x) { return __builtin_isinf(x) != 0; }                                   \
  int lockstep_finite##f(T x) { return __builtin_isfinite(x); }                                    \
  int lockstep_signbit##f(T x) { return __builtin_signbit(x) != 0; }                               \
  long lockstep_lrint##f(T x) { return cpu::to_integer<long>(x, cpu::rounding::nearest); }         \
  long lockstep_llrint##f(T x) { return lockstep_lrint##f(x); }                                    \
  long lockstep_lround##f(T x) { return cpu::to_integer<long>(round##f(x), cpu::rounding::zero); } \
  long lockstep_llround##f(T x) { return lockstep_lround##f(x); }
// NOLINTEND(bugprone-macro-parentheses)
LOCKSTEP_FUNCTIONS(float, f)
LOCKSTEP_FUNCTIONS(double, )

// With --use_fast_math, as <lockstep/cpu/arithmetic/fast_math.hpp> has them.
float lockstep_fast_divide(float a, float b) { return __fdividef(a, b); }
float lockstep_fast_pow(float x, float y) { return __powf(x, y); }

void* lockstep_memcpy(void* to, const void* from, size_t bytes) { return __builtin_memcpy(to, from, bytes); }
void* lockstep_memset(void* to, int value, size_t bytes) { return __builtin_memset(to, value, bytes); }
unsigned lockstep_abs(int x) { return x < 0 ? 0 - static_cast<unsigned>(x) : x; }
unsigned long lockstep_labs(long x) { return x < 0 ? 0 - static_cast<unsigned long>(x) : x; }

}  // extern "C"
