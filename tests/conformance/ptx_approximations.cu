// PTX's approximate instructions. Their last bits are the hardware's own, so each is held to the true value instead.
#include <cmath>
#include <string>

#include "ptx_forms.cuh"

FORMS singles(operands in, record out) {
  UNARY("rcp.approx.f32", f, f);
  UNARY("rcp.approx.ftz.f32", f, f);
  UNARY("sqrt.approx.f32", f, f);
  UNARY("sqrt.approx.ftz.f32", f, f);
  UNARY("rsqrt.approx.f32", f, f);
  UNARY("rsqrt.approx.ftz.f32", f, f);
  UNARY("lg2.approx.f32", f, f);
  UNARY("lg2.approx.ftz.f32", f, f);
  UNARY("ex2.approx.f32", f, f);
  UNARY("ex2.approx.ftz.f32", f, f);
  UNARY("sin.approx.f32", f, f);
  UNARY("sin.approx.ftz.f32", f, f);
  UNARY("cos.approx.f32", f, f);
  UNARY("cos.approx.ftz.f32", f, f);
  UNARY("tanh.approx.f32", f, f);
  BINARY("div.approx.f32", f, f, f);
  BINARY("div.approx.ftz.f32", f, f, f);
  BINARY("div.full.f32", f, f, f);
  BINARY("div.full.ftz.f32", f, f, f);
}

FORMS doubles(operands in, record out) {
  UNARY("rcp.approx.ftz.f64", d, d);
  UNARY("rsqrt.approx.f64", d, d);
  UNARY("rsqrt.approx.ftz.f64", d, d);
}

FORMS halves(operands in, record out) {
  UNARY("ex2.approx.f16", h, h);
  UNARY("ex2.approx.f16x2", r, r);
  UNARY("tanh.approx.f16", h, h);
  UNARY("tanh.approx.f16x2", r, r);
}

FORMS bfloats(operands in, record out) {
  UNARY("ex2.approx.ftz.bf16", h, h);
  UNARY("ex2.approx.ftz.bf16x2", r, r);
  UNARY("tanh.approx.bf16", h, h);
  UNARY("tanh.approx.bf16x2", r, r);
}

struct float_format {
  int exponent_bits, fraction_bits;
  /// The relative error that is allowed.
  double tolerance;

  int bias() const { return (1 << (exponent_bits - 1)) - 1; }
  double least_normal() const { return std::ldexp(1.0, 1 - bias()); }

  double value(u64 bits) const {
    const u64 fraction = bits & ((1ULL << fraction_bits) - 1);
    const int exponent = bits >> fraction_bits & ((1 << exponent_bits) - 1);
    const double significand = std::ldexp(double(fraction), -fraction_bits) + (exponent == 0 ? 0 : 1);
    const double magnitude = exponent > 2 * bias() ? (fraction == 0 ? INFINITY : NAN)
                                                   : std::ldexp(significand, (exponent == 0 ? 1 : exponent) - bias());
    return (bits >> (exponent_bits + fraction_bits) & 1) != 0 ? -magnitude : magnitude;
  }
};

double true_value(const std::string& name, double a, double b) {
  if (name.starts_with("div.approx") && std::fabs(b) > 0x1p126) return a * (0 / b);
  if (name.starts_with("div")) return a / b;
  if (name.starts_with("rcp")) return 1 / a;
  if (name.starts_with("sqrt")) return std::sqrt(a);
  if (name.starts_with("rsqrt")) return 1 / std::sqrt(a);
  if (name.starts_with("lg2")) return std::log2(a);
  if (name.starts_with("ex2")) return std::exp2(a);
  if (name.starts_with("tanh")) return std::tanh(a);
  return name.starts_with("sin") ? std::sin(a) : std::cos(a);
}

bool is_close(const std::string& name, float_format format, u64 a_bits, u64 b_bits, u64 result_bits) {
  const bool flushes = name.find(".ftz") != std::string::npos,
             periodic = name.starts_with("sin") || name.starts_with("cos");
  if (flushes && format.exponent_bits == 11) a_bits &= ~0ULL << 32;  // These read only the upper word.
  const auto flushed = [&](double x) { return flushes && std::fabs(x) < format.least_normal() ? x * 0 : x; };
  const double a = flushed(format.value(a_bits)), result = format.value(result_bits);
  const double wanted = true_value(name, a, flushed(format.value(b_bits)));
  if (std::isnan(wanted) || std::isnan(result)) return std::isnan(wanted) && std::isnan(result);
  if (result != flushed(result)) return false;
  if (std::isinf(result))
    return wanted / std::copysign(std::ldexp(1.0, format.bias()), result) >= 2 - 2 * format.tolerance;
  if (std::isinf(wanted)) return false;

  const double relative = name.starts_with("tanh") ? std::fmax(format.tolerance, 0x1p-10) : format.tolerance;
  double absolute = format.least_normal() * (flushes ? 1 : 2 * relative);
  if (periodic || name.starts_with("lg2")) absolute = format.tolerance * (periodic ? 1 + std::fabs(a) : 1);
  return std::fabs(result - wanted) <= relative * std::fabs(wanted) + absolute;
}

template <void (*Forms)(operands, record)>
void print_errors(const std::vector<operands>& cases, float_format format, bool every_case) {
  for_each_form<Forms>(cases, [&](const std::string& name, const std::vector<u64>& values) {
    const int lanes = name.find("16x2") == std::string::npos ? 1 : 2;
    int far = 0;
    for (size_t i = 0; i < values.size(); ++i) {
      for (int shift = 0; shift < 16 * lanes; shift += 16) {
        if (is_close(name, format, cases[i].a >> shift, cases[i].b >> shift, values[i] >> shift)) continue;
        ++far;
        if (every_case) printf("%llx %llx -> %llx\n", cases[i].a, cases[i].b, values[i]);
      }
    }
    printf("%s %d of %zu are out of tolerance\n", name.c_str(), far, lanes * values.size());
  });
}

int main(int argc, char**) {
  print_errors<singles>(float_cases(8, 23), {8, 23, 0x1p-20}, argc > 1);
  print_errors<doubles>(float_cases(11, 52), {11, 52, 0x1p-18}, argc > 1);
  print_errors<halves>(paired_cases(5, 10), {5, 10, 0x1p-9}, argc > 1);
  print_errors<bfloats>(paired_cases(8, 7), {8, 7, 0x1p-6}, argc > 1);
}
