// Functions that CUDA defines only to within an error. Each must stay within its tolerance of a long double
// reference, and must give the same kind of result (NaN, an infinity, a zero, or a sign) for special arguments.
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <math_constants.h>

#include "arithmetic_cases.hpp"

using real = long double;
constexpr real pi = 3.14159265358979323846264338327950288L;

struct format {
  int digits, least_exponent;
};
constexpr format f64{53, -1022}, f32{24, -126}, f16{11, -14}, b16{8, -126};
constexpr format absolute{24, 0};  ///< Below 1, a unit is 2^-23.

real reference_normcdf(real x) { return erfcl(-x / sqrtl(2)) / 2; }

/// Inverts a monotonic function on [-30, 30] by bisection.
template <class Function>
real solve(Function f, real value) {
  real low = -30, high = 30;
  if (f(low) > f(high)) low = 30, high = -30;
  for (int i = 0; i < 84; ++i) (f((low + high) / 2) < value ? low : high) = (low + high) / 2;
  return low;
}

real reference_bessel(int order, real x) {
  real term = order == 0 ? 1 : x / 2, sum = 0;
  for (int k = 1; k < 200; ++k) sum += term, term *= x * x / 4 / k / (k + order);
  return sum;
}

template <class T>
struct outputs {
  T first, second;
};

template <class T>
__device__ outputs<T> turn(T x) {
  outputs<T> both;
  sincospi(x, &both.first, &both.second);
  return both;
}

__device__ float fast_product(float x) {
  float sine, cosine;
  __sincosf(x, &sine, &cosine);
  return sine * cosine;
}

template <class T>
struct triple {
  T values[3];
};

// X(format, argument type, expression in x, reference in x, lowest x, highest x, tolerance in units of the last place)
#define BOTH(X, name, arguments, ...) \
  X(f64, double, name arguments, __VA_ARGS__) X(f32, float, name##f arguments, __VA_ARGS__)
#define SMALL(X, name, ...)                          \
  X(f16, half, h##name(x), __VA_ARGS__)              \
  X(f16, half, h2##name(half2(x, x)).y, __VA_ARGS__) \
  X(b16, nv_bfloat16, h##name(x), __VA_ARGS__) X(b16, nv_bfloat16, h2##name(nv_bfloat162(x, x)).x, __VA_ARGS__)
// clang-format off
#define FUNCTIONS(X) \
  BOTH(X, rsqrt, (x), 1 / sqrtl(x), 0, 1e6, 2) \
  BOTH(X, rcbrt, (x), 1 / cbrtl(x), -1e6, 1e6, 2) \
  BOTH(X, sinpi, (x), sinl(pi * (x - roundl(x))) * (1 - 2 * fabsl(fmodl(roundl(x), 2))), -9, 9, 2) \
  BOTH(X, cospi, (x), sinl(pi * (0.5L - fabsl(remainderl(x, 2)))), -9, 9, 2) \
  X(f64, double, turn(x).first, sinl(pi * x), -0.9, 0.9, 2) \
  X(f32, float, turn(x).second, cosl(pi * x), -0.4, 0.4, 2) \
  BOTH(X, erfinv, (x), solve(erfl, x), -0.99, 0.99, 5) \
  BOTH(X, erfcinv, (x), solve(erfcl, x), 0, 0.9, 6) \
  BOTH(X, erfcinv, (x), solve(erfcl, x), 0, 1e-30, 6) \
  BOTH(X, erfcx, (x), expl(x * x) * erfcl(x), -9, 30, 5) \
  BOTH(X, normcdf, (x), reference_normcdf(x), -12, 6, 6) \
  BOTH(X, normcdfinv, (x), solve(reference_normcdf, x), 0, 0.45, 8) \
  BOTH(X, normcdfinv, (x), -solve(reference_normcdf, 1 - x), 0.55, 1, 8) \
  BOTH(X, cyl_bessel_i0, (x), reference_bessel(0, x), -40, 40, 6) \
  BOTH(X, cyl_bessel_i1, (x), reference_bessel(1, x), -40, 40, 6) \
  BOTH(X, rhypot, (x, 3), 1 / sqrtl(x * x + 9), -1e30, 1e30, 2) \
  BOTH(X, norm3d, (x, 3, x), sqrtl(2 * x * x + 9), -1e30, 1e30, 3) \
  BOTH(X, rnorm3d, (x, 3, x), 1 / sqrtl(2 * x * x + 9), -9, 9, 3) \
  BOTH(X, norm4d, (x, 3, x, 4), sqrtl(2 * x * x + 25), -9, 9, 3) \
  BOTH(X, rnorm4d, (x, 3, x, 4), 1 / sqrtl(2 * x * x + 25), -1e30, 1e30, 3) \
  BOTH(X, norm, (3, three.values), sqrtl(2 * x * x + 9), -9, 9, 3) \
  BOTH(X, rnorm, (3, three.values), 1 / sqrtl(2 * x * x + 9), -9, 9, 3) \
  BOTH(X, exp10, (x), powl(10, x), -30, 30, 2) \
  X(f32, float, fdividef(3, x), 3 / x, -9, 9, 2) \
  X(f32, float, __fdividef(3, x), 3 / x, -9, 9, 2) \
  X(f32, float, __expf(x), expl(x), -8, 8, 12) \
  X(f32, float, __exp10f(x), powl(10, x), -3, 3, 12) \
  X(f32, float, __powf(x, 2.5F), powl(x, 2.5L), 0.25, 8, 24) \
  X(f32, float, __tanhf(x), tanhl(x), -8, 8, 8192) \
  X(absolute, float, __logf(x), logl(x), 0, 100, 4) \
  X(absolute, float, __log2f(x), log2l(x), 0, 100, 4) \
  X(absolute, float, __log10f(x), log10l(x), 0, 100, 4) \
  X(absolute, float, __sinf(x), sinl(x), -3.14, 3.14, 5) \
  X(absolute, float, __cosf(x), cosl(x), -3.14, 3.14, 5) \
  X(absolute, float, __tanf(x), tanl(x), -1, 1, 16) \
  X(absolute, float, fast_product(x), sinl(2 * x) / 2, -3.14, 3.14, 8) \
  SMALL(X, sqrt, sqrtl(x), 0, 1000, 1) SMALL(X, rsqrt, 1 / sqrtl(x), 0, 1000, 1) SMALL(X, rcp, 1 / x, -99, 99, 1) \
  SMALL(X, log, logl(x), 0, 100, 1) SMALL(X, log2, log2l(x), 0, 100, 1) SMALL(X, log10, log10l(x), 0, 100, 1) \
  SMALL(X, exp, expl(x), -9, 9, 1) SMALL(X, exp2, exp2l(x), -9, 9, 1) SMALL(X, exp10, powl(10, x), -4, 4, 1) \
  SMALL(X, sin, sinl(x), -9, 9, 1) SMALL(X, cos, cosl(x), -9, 9, 1) SMALL(X, tanh, tanhl(x), -4, 4, 1) \
  SMALL(X, tanh_approx, tanhl(x), -4, 4, 4) \
  X(f32, float, cuCabsf(make_cuComplex(x, 2 * x)), sqrtl(5 * x * x), -1e30, 1e30, 3) \
  X(f64, double, cuCabs(make_cuDoubleComplex(x, 3)), sqrtl(x * x + 9), -1e200, 1e200, 3) \
  X(f32, float, cuCdivf({x, 0}, {x, 2 * x}).y, -0.4L, 1, 1e30, 6) \
  X(f64, double, cuCreal(cuCdiv({2, 3}, {x, 1})), (2 * x + 3) / (x * x + 1), 0, 9, 6) \
  X(f32, float, cuCimagf(cuCfmaf({x, 1}, cuConjf({2, -3}), cuCaddf({0, x}, {1, 1}))), 4 * x + 3, 0, 9, 2) \
  X(f64, double, cuCsub(cuCmul({x, 2}, {3, -1}), cuComplexFloatToDouble({-1, 0})).x, 3 * x + 3, 0, 9, 2)
// clang-format on

constexpr int special_count = 9;
constexpr int count = special_count + 120;

/// Takes and gives doubles, which hold every value of the narrower types.
__device__ __attribute__((noinline)) void apply(int function, double* argument, double* result){
#define X(format, T, expression, ...)    \
  if (function-- == 0) {                 \
    const T x = T(*argument);            \
    const triple<T> three{{x, T(3), x}}; \
    (void)three;                         \
    *argument = double(x);               \
    *result = double(expression);        \
  }
    FUNCTIONS(X)
#undef X
}

__global__ void apply_all(int function, double* arguments, double* values) {
  apply(function, arguments + threadIdx.x, values + threadIdx.x);
}

const char* kind_of(double x) {
  if (std::isnan(x)) return "nan";
  if (std::isinf(x)) return x < 0 ? "-inf" : "inf";
  if (x == 0) return std::signbit(x) ? "-0" : "0";
  return x < 0 ? "-" : "+";
}

void check(const char* name, format f, real (*reference)(real), double low, double high, int tolerance, bool verbose) {
  static int function = 0;
  static auto* arguments = managed_zeros<double>(count);
  static auto* values = managed_zeros<double>(count);
  const double specials[special_count] = {0.0, -0.0, 1, -1, 2, -0.5, INFINITY, -INFINITY, NAN};
  for (int i = 0; i < count; ++i) {
    arguments[i] = i < special_count ? specials[i] : low + (high - low) * double(next_random() >> 11) * 0x1p-53;
  }
  apply_all<<<1, count>>>(function++, arguments, values);
  if (cudaDeviceSynchronize() != cudaSuccess) exit(1);

  real worst = 0;
  for (int i = special_count; i < count; ++i) {
    const real exact = reference(arguments[i]);
    const int exponent = exact == 0 ? f.least_exponent : max(ilogbl(exact), f.least_exponent);
    const real error = fabsl(values[i] - exact) / ldexpl(1, exponent + 1 - f.digits);
    if (!(error <= worst) && !std::isnan(worst)) worst = error;
  }
  printf("%s: %s %d;", name, worst <= tolerance ? "within" : "OUTSIDE", tolerance);
  for (int i = 0; i < special_count; ++i) printf(" %s", kind_of(values[i]));
  if (verbose) printf("; worst %.2Lf", worst);
  printf("\n");
}

__global__ void special_constants(double* out) {
  out[0] = CUDART_INF_F, out[1] = CUDART_NAN, out[2] = CUDART_MIN_DENORM_F, out[3] = CUDART_NEG_ZERO;
  out[4] = __fdividef(1e30F, 1e38F), out[5] = sizeof(rsqrt(1.0F)), out[6] = sizeof(exp10(1.0F));
}

int main(int argc, char**) {
#define X(format, T, expression, reference, low, high, tolerance) \
  check(#T " " #expression, format, [](real x) -> real { return (void)x, reference; }, low, high, tolerance, argc > 1);
  FUNCTIONS(X)

  auto* out = managed_zeros<double>(7);
  special_constants<<<1, 1>>>(out);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  for (int i = 0; i < 7; ++i) printf("%a ", out[i]);
  printf("\n%a %a %a %a %a\n", CUDART_PI_F, CUDART_PI, CUDART_PI_LO, CUDART_L2E_F, CUDART_SQRT_2PI);
}
