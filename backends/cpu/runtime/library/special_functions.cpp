// The mathematical functions that CUDA has and the C library lacks. They work in a wider type, and round once.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include <lockstep/cpu/arithmetic/math.hpp>

namespace lockstep::detail::cpu {
namespace {

using real = long double;
constexpr real pi = std::numbers::pi_v<real>;
constexpr real root_two = std::numbers::sqrt2_v<real>;
constexpr real erf_slope = 2 * std::numbers::inv_sqrtpi_v<real>;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// Solves erf(x) = p, given both p in [0, 1] and q = 1 - p. The smaller of the two is the exact one.
real solve_erf(real p, real q) {
  if (q == 0) return HUGE_VALL;
  // Winitzki's approximation is within 0.2%, and each of Halley's steps triples the digits.
  constexpr real a = 0.147L;
  const real logarithm = p < q ? std::log1p(-p * p) : std::log(q * (2 - q));
  const real middle = 2 / (pi * a) + logarithm / 2;
  real x = p < 1e-4L ? p / erf_slope : std::sqrt(std::sqrt(middle * middle - logarithm / a) - middle);
  for (int i = 0; i < 5; ++i) {
    const real newton = (p < q ? std::erf(x) - p : q - std::erfc(x)) / (erf_slope * std::exp(-x * x));
    x -= newton / (1 + x * newton);
    if (std::fabs(newton) <= 1e-9L * x) break;
  }
  return x;
}

real solve_erfc(real q) {
  if (q < 0 || q > 2 || std::isnan(q)) return not_a_number;
  return q <= 1 ? solve_erf(1 - q, q) : -solve_erf(q - 1, 2 - q);
}

/// The library's function is for finite arguments from zero up. Past 720 no double holds the result.
double bessel_i(int order, double x) {
  return std::fabs(x) > 720 ? HUGE_VAL : static_cast<double>(std::cyl_bessel_il(order, std::fabs(x)));
}

/// x less the nearest even number, exactly.
double within_a_turn(double x) { return x - 2 * std::rint(x / 2); }

// Both fold their argument, exactly, to where the sine is well conditioned.

template <class Wide>
Wide sine_of_turn(double x) {
  const double turn = within_a_turn(x);
  const Wide folded = std::min(std::fabs(turn), 1 - std::fabs(turn));
  return std::copysign(std::sin(std::numbers::pi_v<Wide> * folded), folded == 0 ? x : turn);
}

template <class Wide>
Wide cosine_of_turn(double x) {
  return std::sin(std::numbers::pi_v<Wide> * (Wide{0.5} - std::fabs(within_a_turn(x))));
}

}  // namespace

double reciprocal_cube_root(double x) { return static_cast<double>(1 / std::cbrt(real{x})); }

double sin_pi(double x) { return static_cast<double>(sine_of_turn<real>(x)); }
double cos_pi(double x) { return static_cast<double>(cosine_of_turn<real>(x)); }

double inverse_erf(double x) {
  const real p = std::fabs(x);
  return p <= 1 ? std::copysign(static_cast<double>(solve_erf(p, 1 - p)), x) : not_a_number;
}

double inverse_erfc(double x) { return static_cast<double>(solve_erfc(x)); }

double normal_cdf(double x) { return static_cast<double>(std::erfc(-x / root_two) / 2); }

double inverse_normal_cdf(double x) { return static_cast<double>(0 - root_two * solve_erfc(2 * real{x})); }

double scaled_erfc(double x) {
  const real square = real{x} * x;
  if (!(x > 12)) return static_cast<double>(std::exp(square) * std::erfc(real{x}));
  real series = 1;  // The asymptotic one, whose 20th term is below 2^-64 here.
  for (int k = 20; k > 0; --k) series = 1 - series * (k - 0.5L) / square;
  return static_cast<double>(series * erf_slope / 2 / x);
}

double bessel_i0(double x) { return bessel_i(0, x); }
double bessel_i1(double x) { return std::copysign(bessel_i(1, x), x); }

}  // namespace lockstep::detail::cpu
