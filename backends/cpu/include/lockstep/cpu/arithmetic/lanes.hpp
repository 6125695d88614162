// Intrinsics that treat a word as two or four lanes: the __v family, and the dot products.
#pragma once

#include <lockstep/cpu/vector_types.h>
#include <lockstep/cpu/arithmetic/elementwise.hpp>
#include <lockstep/cpu/arithmetic/float_bits.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

/// The `width` bits of `word` from bit `at` on. `width` is 8 or 16.
inline int lane_at(unsigned word, int at, int width, bool is_signed) {
  const unsigned top = word << (32 - width - at);
  return is_signed ? static_cast<int>(top) >> (32 - width) : static_cast<int>(top >> (32 - width));
}

inline int saturate_lane(int value, int width, bool is_signed) {
  const int least = is_signed ? -(1 << (width - 1)) : 0;
  const int most = least + (1 << width) - 1;
  return value < least ? least : value > most ? most : value;
}

/// `sum` plus the products of the lanes of `a` with the low bytes of `b`.
inline unsigned dot_lanes(unsigned a, unsigned b, unsigned sum, int width, bool is_signed) {
  if (width == 8)
    return sum + (is_signed ? LOCKSTEP_ELEMENTWISE(signed_dot, a, b) : LOCKSTEP_ELEMENTWISE(unsigned_dot, a, b));
  for (int i = 0; i < 2; ++i) sum += lane_at(a, i * 16, 16, is_signed) * lane_at(b, i * 8, 8, is_signed);
  return sum;
}

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and operators

/// `expression` gives a lane of the result from the lanes `x` and `y`. It is added in at bit `place`.
#define LOCKSTEP_LANES(name, bits, sign, place, expression)                       \
  inline unsigned name(unsigned a, unsigned b) {                                  \
    constexpr int width = bits;                                                   \
    constexpr bool is_signed = sign;                                              \
    unsigned word = 0;                                                            \
    for (int at = 0; at < 32; at += width) {                                      \
      const int x = lockstep::detail::cpu::lane_at(a, at, width, is_signed);      \
      const int y = lockstep::detail::cpu::lane_at(b, at, width, is_signed);      \
      word += (static_cast<unsigned>(expression) & ((1U << width) - 1)) << place; \
    }                                                                             \
    return word;                                                                  \
  }

#define LOCKSTEP_WIDTHS(name, ...) LOCKSTEP_LANES(name##2, 16, __VA_ARGS__) LOCKSTEP_LANES(name##4, 8, __VA_ARGS__)
#define LOCKSTEP_SIGNS(name, ...) \
  LOCKSTEP_WIDTHS(name##s, true, __VA_ARGS__) LOCKSTEP_WIDTHS(name##u, false, __VA_ARGS__)
#define LOCKSTEP_ORDER(name, op) \
  LOCKSTEP_SIGNS(__vcmp##name, at, x op y ? -1 : 0) LOCKSTEP_SIGNS(__vset##name, at, x op y)

#define LOCKSTEP_EQUALITY(name, op) \
  LOCKSTEP_WIDTHS(__vcmp##name, false, at, x op y ? -1 : 0) LOCKSTEP_WIDTHS(__vset##name, false, at, x op y)

#define LOCKSTEP_SUM(name, op)                                                                        \
  LOCKSTEP_WIDTHS(name, false, at, x op y)                                                            \
  LOCKSTEP_WIDTHS(name##ss, true, at, lockstep::detail::cpu::saturate_lane(x op y, width, is_signed)) \
  LOCKSTEP_WIDTHS(name##us, false, at, lockstep::detail::cpu::saturate_lane(x op y, width, is_signed))

#define LOCKSTEP_UNARY(n)                                                \
  inline unsigned __vneg##n(unsigned a) { return __vsub##n(0, a); }      \
  inline unsigned __vnegss##n(unsigned a) { return __vsubss##n(0, a); }  \
  inline unsigned __vabs##n(unsigned a) { return __vabsdiffs##n(a, 0); } \
  inline unsigned __vabsss##n(unsigned a) { return __vmaxs##n(a, __vnegss##n(a)); }

/// Minima and maxima of three, of a sum, and with a note of whether `a` was chosen.
#define LOCKSTEP_EXTREME_WORD(m, op, suffix, T)                                                       \
  inline T __vib##m##suffix(T a, T b, bool* chose_a) { return (*chose_a = a op b) ? a : b; }          \
  inline T __vi##m##3##suffix(T a, T b, T c) { return a op b ? (a op c ? a : c) : (b op c ? b : c); } \
  inline T __viadd##m##suffix(T a, T b, T c) { return __vi##m##3##suffix(static_cast<T>(0U + a + b), c, c); }

#define LOCKSTEP_EXTREME_PAIR(m, order, sign)                                                              \
  inline unsigned __vi##m##3_##sign##16x2(unsigned a, unsigned b, unsigned c) {                            \
    return __v##m##sign##2(__v##m##sign##2(a, b), c);                                                      \
  }                                                                                                        \
  inline unsigned __viadd##m##_##sign##16x2(unsigned a, unsigned b, unsigned c) {                          \
    return __v##m##sign##2(__vadd2(a, b), c);                                                              \
  }                                                                                                        \
  inline unsigned __vib##m##_##sign##16x2(unsigned a, unsigned b, bool* chose_a_high, bool* chose_a_low) { \
    *chose_a_high = __vset##order##sign##2(a, b) >> 16 != 0;                                               \
    *chose_a_low = (__vset##order##sign##2(a, b) & 1) != 0;                                                \
    return __v##m##sign##2(a, b);                                                                          \
  }

#define LOCKSTEP_RELU(name)                                                                           \
  inline int name##_s32_relu(int a, int b, int c) { return __vimax3_s32(name##_s32(a, b, c), 0, 0); } \
  inline unsigned name##_s16x2_relu(unsigned a, unsigned b, unsigned c) { return __vmaxs2(name##_s16x2(a, b, c), 0); }

#define LOCKSTEP_EXTREME(m, op, order)                                                 \
  LOCKSTEP_SIGNS(__v##m, at, x op y ? x : y)                                           \
  LOCKSTEP_EXTREME_WORD(m, op, _s32, int)                                              \
  LOCKSTEP_EXTREME_WORD(m, op, _u32, unsigned)                                         \
  LOCKSTEP_EXTREME_PAIR(m, order, s)                                                   \
  LOCKSTEP_EXTREME_PAIR(m, order, u)                                                   \
  LOCKSTEP_RELU(__vi##m##3)                                                            \
  LOCKSTEP_RELU(__viadd##m)                                                            \
  inline int __vi##m##_s32_relu(int a, int b) { return __vi##m##3_s32_relu(a, b, b); } \
  inline unsigned __vi##m##_s16x2_relu(unsigned a, unsigned b) { return __vi##m##3_s16x2_relu(a, b, b); }

#define LOCKSTEP_DOT(name, T, A, B, width, skipped, is_signed)                                                     \
  inline T name(A a, B b, T sum) {                                                                                 \
    namespace cpu = lockstep::detail::cpu;                                                                         \
    return static_cast<T>(                                                                                         \
        cpu::dot_lanes(cpu::bit_cast<unsigned>(a), cpu::bit_cast<unsigned>(b) >> skipped, sum, width, is_signed)); \
  }

#define LOCKSTEP_DOTS(T, Shorts, Bytes, is_signed)            \
  LOCKSTEP_DOT(__dp4a, T, Bytes, Bytes, 8, 0, is_signed)      \
  LOCKSTEP_DOT(__dp2a_lo, T, Shorts, Bytes, 16, 0, is_signed) \
  LOCKSTEP_DOT(__dp2a_hi, T, Shorts, Bytes, 16, 16, is_signed)

// NOLINTEND(bugprone-macro-parentheses)

LOCKSTEP_SUM(__vadd, +)
LOCKSTEP_SUM(__vsub, -)
LOCKSTEP_EQUALITY(eq, ==)
LOCKSTEP_EQUALITY(ne, !=)
LOCKSTEP_ORDER(lt, <)
LOCKSTEP_ORDER(le, <=)
LOCKSTEP_ORDER(gt, >)
LOCKSTEP_ORDER(ge, >=)
LOCKSTEP_EXTREME(max, >=, ge)
LOCKSTEP_EXTREME(min, <=, le)
LOCKSTEP_WIDTHS(__vhaddu, false, at, (x + y) >> 1)
LOCKSTEP_SIGNS(__vavg, at, (x + y + (x + y >= 0 ? 1 : 0)) >> 1)
LOCKSTEP_SIGNS(__vabsdiff, at, x < y ? y - x : x - y)
LOCKSTEP_SIGNS(__vsad, 0, x < y ? y - x : x - y)
LOCKSTEP_UNARY(2)
LOCKSTEP_UNARY(4)
LOCKSTEP_DOTS(int, int, int, true)
LOCKSTEP_DOTS(int, short2, char4, true)
LOCKSTEP_DOTS(unsigned, unsigned, unsigned, false)
LOCKSTEP_DOTS(unsigned, ushort2, uchar4, false)

#undef LOCKSTEP_DOTS
#undef LOCKSTEP_DOT
#undef LOCKSTEP_EXTREME
#undef LOCKSTEP_RELU
#undef LOCKSTEP_EXTREME_PAIR
#undef LOCKSTEP_EXTREME_WORD
#undef LOCKSTEP_UNARY
#undef LOCKSTEP_SUM
#undef LOCKSTEP_EQUALITY
#undef LOCKSTEP_ORDER
#undef LOCKSTEP_SIGNS
#undef LOCKSTEP_WIDTHS
#undef LOCKSTEP_LANES

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
