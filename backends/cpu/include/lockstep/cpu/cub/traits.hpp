// cub::Traits, with which programs write radix algorithms of their own.
#pragma once

#include <lockstep/cpu/cub/types.hpp>

struct __half;
struct __nv_bfloat16;

namespace cub {

enum Category { NOT_A_NUMBER, SIGNED_INTEGER, UNSIGNED_INTEGER, FLOATING_POINT };

template <Category Kind, bool Primitive, class Bits, class T>
struct BaseTraits {};

/// `TwiddleIn` maps a key's bits to a number that orders as the key does, and `TwiddleOut` maps it back.
template <Category Kind, class Bits, class T>
struct BaseTraits<Kind, true, Bits, T> {
  using UnsignedBits = Bits;

  static constexpr Bits HIGH_BIT = Bits{1} << (8 * sizeof(Bits) - 1);
  static constexpr Bits LOWEST_KEY = Kind == UNSIGNED_INTEGER ? 0 : Kind == SIGNED_INTEGER ? HIGH_BIT : Bits(-1);
  static constexpr Bits MAX_KEY = Kind == UNSIGNED_INTEGER ? Bits(-1) : HIGH_BIT - 1;

  static Bits TwiddleIn(Bits key) { return key ^ flipped_bits(key >= HIGH_BIT); }
  static Bits TwiddleOut(Bits key) { return key ^ flipped_bits(key < HIGH_BIT); }

  static T Max() {
    if constexpr (std::is_class_v<T>) {
      return lockstep::detail::cpu::bit_cast<T>(Bits(std::is_same_v<T, __half> ? 0x7bff : 0x7f7f));
    } else {
      return std::numeric_limits<T>::max();
    }
  }

  static T Lowest() {
    if constexpr (std::is_class_v<T>) {
      return lockstep::detail::cpu::bit_cast<T>(Bits(lockstep::detail::cpu::bit_cast<Bits>(Max()) | HIGH_BIT));
    } else {
      return std::numeric_limits<T>::lowest();
    }
  }

 private:
  static Bits flipped_bits(bool negative) {
    return Kind == UNSIGNED_INTEGER ? 0 : Kind == FLOATING_POINT && negative ? Bits(-1) : HIGH_BIT;
  }
};

}  // namespace cub

namespace lockstep::detail::cpu {

template <class T, bool = std::is_integral_v<T>>
struct cub_traits : cub::BaseTraits<cub::NOT_A_NUMBER, false, T, T> {};

template <class T>
struct cub_traits<T, true> : cub::BaseTraits<std::is_signed_v<T> ? cub::SIGNED_INTEGER : cub::UNSIGNED_INTEGER, true,
                                             std::make_unsigned_t<T>, T> {};

}  // namespace lockstep::detail::cpu

namespace cub {

template <class T>
struct NumericTraits : lockstep::detail::cpu::cub_traits<T> {};

// clang-format off
template <> struct NumericTraits<bool> : BaseTraits<UNSIGNED_INTEGER, true, unsigned char, bool> {};
template <> struct NumericTraits<float> : BaseTraits<FLOATING_POINT, true, unsigned, float> {};
template <> struct NumericTraits<double> : BaseTraits<FLOATING_POINT, true, unsigned long long, double> {};
template <> struct NumericTraits<__half> : BaseTraits<FLOATING_POINT, true, unsigned short, __half> {};
template <> struct NumericTraits<__nv_bfloat16> : BaseTraits<FLOATING_POINT, true, unsigned short, __nv_bfloat16> {};
// clang-format on

template <class T>
struct Traits : NumericTraits<std::remove_cv_t<T>> {};

}  // namespace cub
