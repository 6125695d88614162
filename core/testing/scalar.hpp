// Single values of an array, held as their bits.
#pragma once

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include <lockstep/testing/trial.hpp>

namespace lockstep::testing::detail {

/// 64-bit FNV-1a. Recordings hold it, so it must never change, as `std::hash` may.
inline std::uint64_t digest(std::string_view bytes, std::uint64_t state = 0xcbf29ce484222325) {
  for (const char byte : bytes) state = (state ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return state;
}

inline std::uint64_t load_scalar(const void* array, const element_type& type, std::size_t index) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, static_cast<const char*>(array) + index * type.width, type.width);
  return bits;
}

inline bool is_float(const element_type& type) {
  return type.kind == scalar_kind::ieee_float || type.kind == scalar_kind::brain_float;
}

inline std::uint64_t sign_bit(const element_type& type) { return std::uint64_t{1} << (8 * type.width - 1); }

inline std::int64_t signed_value(const element_type& type, std::uint64_t bits) {
  return static_cast<std::int64_t>((bits ^ sign_bit(type)) - sign_bit(type));
}

inline double float_value(const element_type& type, std::uint64_t bits) {
  if (type.width == 8) return std::bit_cast<double>(bits);
  if (type.width == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  if (type.kind == scalar_kind::brain_float) return std::bit_cast<float>(static_cast<std::uint32_t>(bits << 16));
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  double magnitude = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 31) magnitude = fraction == 0 ? HUGE_VAL : std::nan("");
  return (bits & sign_bit(type)) != 0 ? -magnitude : magnitude;
}

/// The steps from one finite float to another.
inline std::uint64_t ulps_between(const element_type& type, std::uint64_t a, std::uint64_t b) {
  const std::uint64_t x = a & ~sign_bit(type);
  const std::uint64_t y = b & ~sign_bit(type);
  return ((a ^ b) & sign_bit(type)) != 0 ? x + y : std::max(x, y) - std::min(x, y);
}

inline bool scalars_agree(const element_type& type, const float_rule& rule, std::uint64_t a, std::uint64_t b) {
  if (a == b) return true;
  if (!is_float(type)) return false;
  const long double x = float_value(type, a);  // Wide enough that no difference overflows.
  const long double y = float_value(type, b);
  if (std::isnan(x) && std::isnan(y)) return true;
  if (rule.by == float_rule::measure::exact || !std::isfinite(x) || !std::isfinite(y)) return false;
  if (rule.by == float_rule::measure::ulps) return ulps_between(type, a, b) <= rule.ulps;
  return std::abs(x - y) <= rule.absolute + rule.relative * std::max(std::abs(x), std::abs(y));
}

/// What `std::to_chars` writes, which no locale changes.
template <class... Arguments>
std::string chars(Arguments... arguments) {
  char text[32];
  return {text, std::to_chars(text, text + sizeof text, arguments...).ptr};
}

inline std::string scalar_text(const element_type& type, std::uint64_t bits) {
  if (is_float(type)) {
    const double value = float_value(type, bits);
    return type.width == 8 ? chars(value) : chars(static_cast<float>(value));
  }
  if (type.kind == scalar_kind::signed_integer) return chars(signed_value(type, bits));
  if (type.kind == scalar_kind::unsigned_integer) return chars(bits);
  if (type.kind != scalar_kind::field) return "0x" + chars(bits, 16);
  if (bits >= type.modulus) return "the unreduced word 0x" + chars(bits, 16);
  // Out of Montgomery form.
  for (int halving = 0; halving < 32; ++halving) bits = (bits + (bits & 1) * type.modulus) / 2;
  return chars(bits);
}

}  // namespace lockstep::testing::detail
