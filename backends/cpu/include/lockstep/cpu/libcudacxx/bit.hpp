// <cuda/std/bit>, which libcu++ offers before C++20 too.
#pragma once

#include <lockstep/cpu/libcudacxx/std.hpp>

#if __cplusplus >= 202002L
#include <bit>
#else
namespace cuda::std {

enum class endian { little = __ORDER_LITTLE_ENDIAN__, big = __ORDER_BIG_ENDIAN__, native = __BYTE_ORDER__ };

template <class To, class From>
constexpr To bit_cast(const From& from) noexcept {
  return __builtin_bit_cast(To, from);
}

template <class T>
constexpr int popcount(T value) noexcept {
  static_assert(is_unsigned<T>::value && sizeof(T) <= 8, "<cuda/std/bit> takes unsigned integers of up to 64 bits");
  return __builtin_popcountll(value);
}
template <class T>
constexpr int bit_width(T value) noexcept {
  return popcount(value) == 0 ? 0 : 64 - __builtin_clzll(value);
}
template <class T>
constexpr int countl_zero(T value) noexcept {
  return 8 * int{sizeof(T)} - bit_width(value);
}
template <class T>
constexpr int countr_zero(T value) noexcept {
  return popcount(static_cast<T>(~value & (value - 1)));
}
template <class T>
constexpr int countl_one(T value) noexcept {
  return countl_zero(static_cast<T>(~value));
}
template <class T>
constexpr int countr_one(T value) noexcept {
  return countr_zero(static_cast<T>(~value));
}
template <class T>
constexpr bool has_single_bit(T value) noexcept {
  return popcount(value) == 1;
}
template <class T>
constexpr T bit_floor(T value) noexcept {
  return static_cast<T>(value == 0 ? 0 : 1ULL << (bit_width(value) - 1));
}
template <class T>
constexpr T bit_ceil(T value) noexcept {
  return static_cast<T>(value <= 1 ? 1 : 1ULL << bit_width(static_cast<T>(value - 1)));
}
template <class T>
constexpr T rotl(T value, int count) noexcept {
  return static_cast<T>(value << (count & (8 * sizeof(T) - 1)) | value >> ((0U - count) & (8 * sizeof(T) - 1)));
}
template <class T>
constexpr T rotr(T value, int count) noexcept {
  return rotl(value, -(count % 64));
}

}  // namespace cuda::std
#endif
