// Products of matrices, with the order and rounding of an H100's tensor cores.
//
// A lane holds a quarter of one row of A in each register, and of one column of B. Sixteen rows are two registers.
// The loops over those rows are the vectors.
#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>
#include <cstring>

#include <lockstep/cpu/arithmetic/rounded.hpp>
#include <lockstep/cpu/arithmetic/small_float.hpp>

#include "programs/finisher.hpp"
#include "scheduler/float_environment.hpp"
#include "tile.hpp"

#define LOCKSTEP_INLINE [[gnu::always_inline]] inline

namespace lockstep::detail::cpu {
namespace {

using word = std::uint32_t;

constexpr std::size_t rows = 16, columns = 8;

/// Of a matrix with `Height` rows of A's kind, or as many columns of B's: `[k][row]`.
template <class T, std::size_t Height, std::size_t Depth>
struct alignas(64) panel : std::array<std::array<T, Height>, Depth> {};

using sums = panel<word, rows, columns>;

/// Calls `each(k, row, bits)` for the elements of `count` groups of registers, each `stride` words after the last.
template <std::size_t Height, unsigned Bits, class Each>
LOCKSTEP_INLINE void for_elements(const word* registers, std::size_t count, std::size_t stride, Each each) {
  constexpr std::size_t in_word = 32 / Bits;
  for (std::size_t group = 0; group < count; ++group, registers += stride) {
    panel<word, Height, 4> quarters;
    for (std::size_t row = 0; row < Height; ++row) {
      for (std::size_t quarter = 0; quarter < 4; ++quarter) quarters[quarter][row] = registers[4 * row + quarter];
    }
    for (std::size_t k = 0; k < 4 * in_word; ++k) {
#pragma GCC unroll 1
      for (std::size_t row = 0; row < Height; ++row)
        each(4 * in_word * group + k, row,
             quarters[k / in_word][row] >> (k % in_word * Bits) & (~word{0} >> (32 - Bits)));
    }
  }
}

LOCKSTEP_INLINE sums read_sums(element type, warp_tile& tile) {
  sums c;
  if (type == element::f16) {
    for_elements<rows, 16>(tile[c_slot], 1, 0, [&](std::size_t n, std::size_t row, word bits) { c[n][row] = bits; });
    return c;
  }
  for (unsigned side = 0; side < 2; ++side) {
    std::array<word, 64> both;
    std::memcpy(both.data(), tile[c_slot + side], sizeof both / 2);
    std::memcpy(&both[32], tile[c_slot + 2 + side], sizeof both / 2);
    for_elements<rows, 32>(both.data(), 1, 0,
                           [&](std::size_t n, std::size_t row, word bits) { c[2 * n + side][row] = bits; });
  }
  return c;
}

LOCKSTEP_INLINE void write_sums(element type, const sums& d, warp_tile& tile) {
  for (unsigned side = 0; side < (type == element::f16 ? 1 : 2); ++side) {
    const word high = type == element::f16 ? 1 << 16 : 0;
    std::array<word, 64> both;
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t n = 0; n < 4; ++n) both[4 * row + n] = d[2 * n + side][row] | d[2 * n + 1][row] * high;
    }
    std::memcpy(tile[result_slot + side], both.data(), sizeof both / 2);
    std::memcpy(tile[result_slot + side + (type == element::f16 ? 1 : 2)], &both[32], sizeof both / 2);
  }
}

// Integers.

/// Floats hold these sums exactly, and multiply faster.
template <unsigned Bits>
LOCKSTEP_INLINE void multiply_integers(matrix_operation product, warp_tile& tile, sums& d) {
  constexpr std::size_t in_group = 128 / Bits;
  panel<float, rows, 2 * in_group> a;
  panel<float, columns, 2 * in_group> b;
  const auto into = [](auto& values, element type) {
    const word sign = type == element::s8 || type == element::s4 ? 1 << (Bits - 1) : 0;
    return [&values, sign](std::size_t k, std::size_t row, word bits) {
      values[k][row] = static_cast<float>(static_cast<int>((bits ^ sign) - sign));
    };
  };
  for_elements<rows, Bits>(tile[a_slot], product.count, std::size_t{4} * product.rows, into(a, product.a));
  for_elements<columns, Bits>(tile[b_slot], product.count, 32, into(b, product.b));
  panel<float, rows, columns> totals{};
  for (std::size_t k = 0; k < product.count * in_group; ++k) {
#pragma GCC unroll 8
    for (std::size_t n = 0; n < columns; ++n) {
#pragma GCC unroll 1
      for (std::size_t row = 0; row < rows; ++row) totals[n][row] += a[k][row] * b[k][n];
    }
  }
  const word saturates = product.variant == saturating ? ~word{0} : 0;
  for (std::size_t n = 0; n < columns; ++n) {
#pragma GCC unroll 1
    for (std::size_t row = 0; row < rows; ++row) {
      const word c = d[n][row], total = static_cast<int>(totals[n][row]), sum = c + total;
      d[n][row] = ((c ^ sum) & (total ^ sum) & saturates) >> 31 != 0 ? INT_MAX + (c >> 31) : sum;
    }
  }
}

LOCKSTEP_INLINE void multiply_bits(matrix_operation product, warp_tile& tile, sums& d) {
  for_elements<rows, 32>(tile[a_slot], product.count, std::size_t{4} * product.rows,
                         [&](std::size_t k, std::size_t row, word a) {
                           for (std::size_t n = 0; n < columns; ++n) {
                             const word b = tile[b_slot][k / 4 * 32 + 4 * n + k % 4];
                             d[n][row] += std::popcount(product.variant == bits_anded ? a & b : a ^ b);
                           }
                         });
}

// Floats of up to 32 bits. The hardware takes the products exactly, and lines them and the addend up under the greatest
// sum of exponents. It cuts each 25 bits below that, adds them, and cuts the sum to a float or rounds it to a half.

constexpr int kept_bits = 25;
constexpr int least_exponent = -133, least_for_half = -21;  ///< That the terms are lined up under.
constexpr int of_zero = -1000, not_finite = 2000;

template <class Real>
LOCKSTEP_INLINE Real power_of_two(int exponent) {
  if constexpr (sizeof(Real) == 4)
    return std::bit_cast<float>(static_cast<word>(exponent + 127) << 23);
  else
    return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

/// A half or a bfloat16, or the part of a float that counts, as a float with the hardware's exponent.
template <std::size_t Height>
struct float_panel {
  panel<float, Height, 16> values;
  panel<int, Height, 16> exponents;

  template <element Type>
  LOCKSTEP_INLINE void set(std::size_t k, std::size_t row, word bits) {
    if constexpr (Type == element::f16) {
      const int field = static_cast<int>(bits >> 10 & 31), exponent = std::max(field, 1) - 15;
      const auto size = static_cast<float>(static_cast<int>((bits & 0x3ff) | (field != 0 ? 0x400 : 0)));
      const word finite = std::bit_cast<word>(size * power_of_two<float>(exponent - 10));
      values[k][row] = std::bit_cast<float>((field == 31 ? bits << 13 | 0x7f800000 : finite) | bits >> 15 << 31);
      exponents[k][row] = field == 31 ? not_finite : (bits & 0x7fff) == 0 ? of_zero : exponent;
    } else {
      bits = Type == element::bf16 ? bits << 16 : Type == element::tf32 ? bits & 0xffffe000 : bits;
      const int field = static_cast<int>(bits >> 23 & 255);
      values[k][row] = std::bit_cast<float>(bits);
      exponents[k][row] = field == 255 ? not_finite : bits << 1 == 0 ? of_zero : std::max(field, 1) - 127;
    }
  }

  template <element Type>
  LOCKSTEP_INLINE void read(const word* registers, std::size_t count) {
    for_elements<Height, Type == element::tf32 ? 32 : 16>(
        registers, count, 4 * Height, [&](std::size_t k, std::size_t row, word bits) { set<Type>(k, row, bits); });
  }

  /// Whether floats hold all products of such numbers, at any scale that counts.
  [[nodiscard]] LOCKSTEP_INLINE bool is_moderate(std::size_t depth) const {
    std::array<int, Height> far{};
    for (std::size_t k = 0; k < depth; ++k) {
#pragma GCC unroll 1
      for (std::size_t row = 0; row < Height; ++row)
        far[row] |= static_cast<int>(std::abs(exponents[k][row]) > 40) & static_cast<int>(exponents[k][row] != of_zero);
    }
    int any = 0;
    for (const int each : far) any |= each;
    return any == 0;
  }
};

/// Towards zero, but to infinity from 2^128 on. With `sticky`, the last bit says whether any were lost.
LOCKSTEP_INLINE word cut_to_float(double sum, word sticky) {
  const auto nearest = static_cast<float>(sum);
  const double size = std::abs(sum), rounded = std::abs(double{nearest});
  const word bits =
      std::bit_cast<word>(nearest) - (static_cast<word>(rounded > size) & static_cast<word>(size < 0x1p128));
  return bits | (static_cast<word>(rounded != size) & sticky);
}

/// Of a finite float.
LOCKSTEP_INLINE word round_to_half(word bits) {
  const word size = bits & 0x7fffffff;
  const word subnormal = std::bit_cast<word>(std::bit_cast<float>(size) + 0.5F) - 0x3f000000;
  const word normal = (size - 0x38000000 + 0xfff + (size >> 13 & 1)) >> 13;
  const word is_small = 0 - static_cast<word>(size < 0x38800000);
  return (subnormal & is_small) | (std::min(normal, word{0x7c00}) & ~is_small) | (bits >> 16 & 0x8000);
}

/// `Real` is a float if the factors are moderate.
template <class Real, bool ToHalf>
LOCKSTEP_INLINE void add_products(const float_panel<rows>& a, const float_panel<columns>& b, std::size_t depth,
                                  sums& d) {
  float_panel<rows> c;
  panel<int, rows, columns> top, totals{};
  panel<Real, rows, columns> scales;
  for (std::size_t n = 0; n < columns; ++n) {
#pragma GCC unroll 1
    for (std::size_t row = 0; row < rows; ++row) {
      c.set<ToHalf ? element::f16 : element::f32>(n, row, d[n][row]);
      top[n][row] = std::max(c.exponents[n][row], ToHalf ? least_for_half : least_exponent);
    }
  }
  for (std::size_t k = 0; k < depth; ++k) {
#pragma GCC unroll 8
    for (std::size_t n = 0; n < columns; ++n) {
#pragma GCC unroll 1
      for (std::size_t row = 0; row < rows; ++row)
        top[n][row] = std::max(top[n][row], a.exponents[k][row] + b.exponents[k][n]);
    }
  }
  int greatest = 0;
  for (std::size_t n = 0; n < columns; ++n) {
#pragma GCC unroll 1
    for (std::size_t row = 0; row < rows; ++row) {
      constexpr int reach = sizeof(Real) == 4 ? 110 : 300;  // Beyond it, all products are zero or count as zero.
      scales[n][row] = power_of_two<Real>(std::clamp(kept_bits - top[n][row], -reach, reach));
      greatest = std::max(greatest, top[n][row]);
    }
  }
  for (std::size_t k = 0; k < depth; ++k) {
#pragma GCC unroll 8
    for (std::size_t n = 0; n < columns; ++n) {
#pragma GCC unroll 1
      for (std::size_t row = 0; row < rows; ++row) {
        Real term = Real{a.values[k][row]} * b.values[k][n] * scales[n][row];
        if constexpr (sizeof(Real) == 8) term = std::abs(term) < 0x1p27 ? term : 0;
        totals[n][row] += static_cast<int>(term);
      }
    }
  }
  for (std::size_t n = 0; n < columns; ++n) {
#pragma GCC unroll 1
    for (std::size_t row = 0; row < rows; ++row) {
      const int unit = std::min(top[n][row], 300) - kept_bits;
      const word finite = std::bit_cast<word>(c.values[n][row]) & (c.exponents[n][row] == not_finite ? 0 : ~word{0});
      const int addend = static_cast<int>(std::bit_cast<float>(finite) * power_of_two<double>(-unit));
      const word bits =
          cut_to_float((static_cast<double>(totals[n][row]) + addend) * power_of_two<double>(unit), ToHalf);
      const word result = ToHalf ? round_to_half(bits) : bits;
      d[n][row] = result << (ToHalf ? 17 : 1) == 0 ? 0 : result;
    }
  }
  for (std::size_t place = 0; greatest >= not_finite + of_zero && place < rows * columns; ++place) {
    const std::size_t n = place / rows, row = place % rows;
    double sum = c.values[n][row];
    for (std::size_t k = 0; k < depth; ++k) sum += double{a.values[k][row]} * b.values[k][n];
    if (!std::isfinite(sum))
      d[n][row] = ToHalf ? narrow<10>(sum) : std::bit_cast<word>(gpu_result(static_cast<float>(sum)));
  }
}

LOCKSTEP_INLINE void multiply_floats(matrix_operation product, warp_tile& tile, sums& d) {
  float_panel<rows> a;
  float_panel<columns> b;
  const auto read = [&]<element Type>() __attribute__((always_inline)) {
    a.read<Type>(tile[a_slot], product.count);
    b.read<Type>(tile[b_slot], product.count);
  };
  if (product.a == element::f16)
    read.operator()<element::f16>();
  else if (product.a == element::bf16)
    read.operator()<element::bf16>();
  else
    read.operator()<element::tf32>();
  const std::size_t depth = std::size_t{product.count} * (product.a == element::tf32 ? 4 : 8);
  const bool moderate = a.is_moderate(depth) && b.is_moderate(depth);
  if (product.d == element::f16)
    return moderate ? add_products<float, true>(a, b, depth, d) : add_products<double, true>(a, b, depth, d);
  moderate ? add_products<float, false>(a, b, depth, d) : add_products<double, false>(a, b, depth, d);
}

// Doubles: fused operations, in the order of k.

using lane_doubles = std::array<double, 32>;

LOCKSTEP_INLINE lane_doubles doubles_in(warp_tile& tile, unsigned slot) {
  lane_doubles found;
  for (unsigned lane = 0; lane < 32; ++lane) found[lane] = std::bit_cast<double>(tile.wide(slot, lane));
  return found;
}

/// Of eight rows at a time, whose sums a lane holds in two doubles.
template <class Fuse>
LOCKSTEP_INLINE void multiply_doubles(matrix_operation product, warp_tile& tile, Fuse fuse) {
  const unsigned heights = product.rows / 8;
  for (unsigned height = 0; height < heights; ++height) {
    const std::array c{doubles_in(tile, c_slot + 4 * height), doubles_in(tile, c_slot + 4 * height + 2)};
    panel<double, columns, 8> d;
    for (unsigned lane = 0; lane < 32; ++lane) {
      for (unsigned side = 0; side < 2; ++side) d[lane / 4][lane % 4 * 2 + side] = c[side][lane];
    }
    for (unsigned group = 0; group < product.count; ++group) {
      const lane_doubles a = doubles_in(tile, a_slot + 2 * (group * heights + height));
      const lane_doubles by_lane = doubles_in(tile, b_slot + 2 * group);
      panel<double, columns, 4> b;
      for (unsigned n = 0; n < columns; ++n) {
        for (unsigned k = 0; k < 4; ++k) b[k][n] = by_lane[4 * n + k];
      }
      for (unsigned k = 0; k < 4; ++k) {
        for (unsigned row = 0; row < 8; ++row) {
#pragma GCC unroll 1
          for (unsigned n = 0; n < columns; ++n) d[row][n] = fuse(a[4 * row + k], b[k][n], d[row][n]);
        }
      }
    }
    const auto words = std::bit_cast<std::array<word, 128>>(d);
    for (unsigned lane = 0; lane < 32; ++lane) {
      for (unsigned part = 0; part < 4; ++part) tile[result_slot + 4 * height + part][lane] = words[4 * lane + part];
    }
  }
}

LOCKSTEP_INLINE void multiply_in_vectors(matrix_operation product, warp_tile& tile) {
  if (product.a == element::f64)
    return multiply_doubles(product, tile, [](double a, double b, double c) { return std::fma(a, b, c); });
  sums d = read_sums(product.c, tile);
  if (product.d != element::s32)
    multiply_floats(product, tile, d);
  else if (product.a == element::b1)
    multiply_bits(product, tile, d);
  else if (product.a >= element::s4)
    multiply_integers<4>(product, tile, d);
  else
    multiply_integers<8>(product, tile, d);
  write_sums(product.d, d, tile);
}

[[gnu::target("avx512f,avx512vl,avx512bw,avx512dq,fma"), gnu::flatten]] void with_avx512(matrix_operation product,
                                                                                         warp_tile& tile) {
  multiply_in_vectors(product, tile);
}

[[gnu::target("avx2,fma"), gnu::flatten]] void with_avx2(matrix_operation product, warp_tile& tile) {
  multiply_in_vectors(product, tile);
}

[[gnu::flatten]] void with_baseline(matrix_operation product, warp_tile& tile) { multiply_in_vectors(product, tile); }

void multiply_natively(matrix_operation product, warp_tile& tile) {
  static const auto chosen = for_chosen_isa(with_avx512, with_avx2, with_baseline);
  chosen(product, tile);
}

// The forms that an H100 makes of other instructions.

word fp8_to_half(word bits, element type) {
  if (type == element::e5m2) return bits << 8;
  const auto in_place = static_cast<unsigned short>((bits & 0x80) << 8 | (bits & 0x7f) << 7);
  return (bits & 0x7f) == 0x7f ? 0x7fff : narrow<10>(256 * widen<10>(in_place));
}

float sum_at(warp_tile& tile, unsigned first, element type, unsigned index, unsigned lane) {
  if (type == element::f32) return std::bit_cast<float>(tile[first + index][lane]);
  return widen<10>(static_cast<unsigned short>(tile[first + index / 2][lane] >> (index % 2 * 16)));
}

void set_result(warp_tile& tile, element type, unsigned index, unsigned lane, float value) {
  word& place = tile[result_slot + (type == element::f32 ? index : index / 2)][lane];
  if (type == element::f32)
    place = std::bit_cast<word>(gpu_result(value));
  else
    place = index % 2 == 0 ? narrow<10>(value) : place | word{narrow<10>(value)} << 16;
}

/// Two products of halves, of the low and of the high bytes of each register; and then the addend.
void multiply_fp8(matrix_operation product, warp_tile& tile) {
  matrix_operation of_halves = product;
  of_halves.a = of_halves.b = element::f16;
  warp_tile halves{};
  for (const unsigned shift : {0, 16}) {
    for (std::size_t i = 0; i < std::size_t{c_slot} * 32; ++i) {
      const element type = i < std::size_t{b_slot} * 32 ? product.a : product.b;
      const word pair = tile.words[i] >> shift;
      if (i / 32 % b_slot < 4)
        halves.words[i] = fp8_to_half(pair & 255, type) | fp8_to_half(pair >> 8 & 255, type) << 16;
    }
    multiply_natively(of_halves, halves);
    std::copy_n(halves[result_slot], 4 * 32, halves[c_slot]);
  }
  for (unsigned lane = 0; lane < 32; ++lane) {
    for (unsigned i = 0; i < 4; ++i)
      set_result(tile, product.d, i, lane,
                 sum_at(halves, c_slot, product.d, i, lane) + sum_at(tile, c_slot, product.c, i, lane));
  }
}

/// Lanes 4q to 4q + 3, and those 16 further, make product q, in plain floats.
void multiply_quads(matrix_operation product, warp_tile& tile) {
  for (unsigned lane = 0; lane < 32; ++lane) {
    const auto lane_of = [&](unsigned line, unsigned within) { return (lane & 12) + line / 4 * 16 + within; };
    const auto factor = [&](unsigned slot, bool across, unsigned line, unsigned k) {
      return sum_at(tile, slot, element::f16, across ? line % 4 : k, lane_of(line, across ? k : line % 4));
    };
    for (unsigned i = 0; i < 8; ++i) {
      const bool halves = product.d == element::f16;
      const unsigned row = lane / 16 * 4 + (halves ? lane & 3 : (lane & 1) + (i & 2)),
                     n = halves ? i : (i & 5) + (lane & 2);
      const float c = product.c == element::f16
                          ? sum_at(tile, c_slot, product.c, n, lane_of(row, row % 4))
                          : sum_at(tile, c_slot, product.c, (row & 2) + (n & 5), lane_of(row, (row & 1) + (n & 2)));
      float sum = halves ? c : 0;
      for (unsigned k = 0; k < 4; ++k)
        sum += factor(a_slot, (product.variant & a_by_columns) != 0, row, k) *
               factor(b_slot, (product.variant & b_by_rows) != 0, n, k);
      set_result(tile, product.d, i, lane, halves ? sum : sum + c);
    }
  }
}

}  // namespace

void multiply(matrix_operation product, warp_tile& tile) {
  const default_float_modes modes;
  if (product.action == matrix_action::quad_products) return multiply_quads(product, tile);
  if (const auto mode = static_cast<rounding>(product.variant);
      product.a == element::f64 && mode != rounding::nearest) {
    return multiply_doubles(
        product, tile, [&](double a, double b, double c) { return operate_rounded(mode, operation::fused, a, b, c); });
  }
  product.a == element::e4m3 || product.a == element::e5m2 ? multiply_fp8(product, tile)
                                                           : multiply_natively(product, tile);
}

}  // namespace lockstep::detail::cpu

#undef LOCKSTEP_INLINE
