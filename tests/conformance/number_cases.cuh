// Seeded numbers in any format, each batch of one character.
#pragma once

#include <cstring>

#include "report.cuh"

/// An integer has no exponent.
struct number_format {
  int bits;
  int exponent_bits;
};

constexpr number_format f16{16, 5}, bf16{16, 8}, tf32{32, 8}, f32{32, 8}, f64{64, 11}, e4m3{8, 4}, e5m2{8, 5};
constexpr number_format s32{32, 0}, s8{8, 0}, u8{8, 0}, s4{4, 0}, u4{4, 0}, b1{1, 0};

enum character { similar, spread, sparse, tiny, huge, largest_sums, with_specials, any_bits, characters };

inline unsigned long long number_of(number_format format, character kind, bool is_addend, unsigned long long seed) {
  const unsigned long long bits = mixed(seed) >> (64 - format.bits), style = mixed(~seed);
  if (format.exponent_bits == 0) return is_addend && kind == huge ? 0x80000000 + (bits >> 21) - 1024 : bits;
  if (kind == any_bits) return bits;

  const int fraction_bits = format.bits - 1 - format.exponent_bits;
  const int top = (1 << format.exponent_bits) - 1, bias = top / 2, draw = static_cast<int>(style >> 40);
  unsigned long long sign = bits >> (format.bits - 1), fraction = bits & ((1ULL << fraction_bits) - 1);
  int exponent = bias - 1 + draw % 3;
  if (kind == spread) exponent = bias - 7 + draw % 12;
  if (kind == sparse) exponent = draw % top;
  if (kind == tiny) exponent = is_addend || style % 4 == 0 ? draw % 3 : bias / 2 - 12 + draw % 14;
  if (kind == huge) exponent = is_addend ? top - 1 - draw % 3 : bias + bias / 2 - draw % 3;
  if (kind == largest_sums) sign = 0, exponent = bias, fraction |= ((1ULL << fraction_bits) - 1) & ~1ULL;
  if (kind == with_specials && style % 61 == 0) exponent = top, fraction = style % 5 == 0 ? fraction : 0;
  if ((kind == sparse && style % 4 != 0) || (kind == with_specials && style % 7 == 1)) exponent = 0, fraction = 0;
  return (sign << format.exponent_bits | static_cast<unsigned>(exponent < 0 ? 0 : exponent)) << fraction_bits |
         fraction;
}

/// Fills `bytes` at `memory`.
inline void draw_numbers(void* memory, size_t bytes, number_format format, character kind, bool is_addend,
                         unsigned long long seed) {
  memset(memory, 0, bytes);
  for (size_t bit = 0; bit < 8 * bytes; bit += format.bits) {
    const unsigned long long number = number_of(format, kind, is_addend, mixed(seed) + bit);
    for (int part = 0; part < format.bits; part += 8)
      static_cast<unsigned char*>(memory)[(bit + part) / 8] |= static_cast<unsigned char>(number >> part << bit % 8);
  }
}

inline unsigned hash_of(const void* memory, size_t bytes) {
  unsigned long long hash = 0;
  for (size_t i = 0; i < bytes; ++i) hash = mixed(hash + static_cast<const unsigned char*>(memory)[i]);
  return static_cast<unsigned>(hash);
}
