// What the compiled library must know of an array's element type to draw, compare, print and record it.
#pragma once

#if __cplusplus < 202002L
#error "<lockstep/testing/...> needs -std=c++20"
#endif

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lockstep::testing::detail {

enum class scalar_kind {
  unsigned_integer,
  signed_integer,
  ieee_float,
  brain_float,
  field,   ///< A Montgomery word.
  bytes,   ///< Of a type whose values are equal exactly if their bytes are.
  opaque,  ///< Of a type that may hold padding or floats: it can be copied, and no more.
};

/// An element is `lanes` scalars of `width` bytes.
struct element_type {
  scalar_kind kind = scalar_kind::opaque;
  std::size_t width = 1;
  std::size_t lanes = 1;
  std::uint32_t modulus = 0;

  [[nodiscard]] constexpr std::size_t size() const { return width * lanes; }
};

// Types are told by their members, so that this layer needs neither CUDA's headers nor the fields'.

template <class T>
concept field_element = sizeof(T) == 4 && requires { T::from_montgomery(T::modulus); };

template <class T>
concept extension_element = field_element<typename T::base> && sizeof(T::c) == sizeof(T);

/// `__half` and `__nv_bfloat16`.
template <class T>
concept short_float = std::is_class_v<T> && sizeof(T) == 2 && std::is_constructible_v<T, float> &&
                      std::is_convertible_v<T, float> && !std::is_aggregate_v<T>;

/// How many of the members x, y, z and w have the type of x.
template <class T>
constexpr std::size_t like_members() {
  std::size_t count = 1;
  if constexpr (requires { T::y; }) count += std::is_same_v<decltype(T::x), decltype(T::y)>;
  if constexpr (requires { T::z; }) count += std::is_same_v<decltype(T::x), decltype(T::z)>;
  if constexpr (requires { T::w; }) count += std::is_same_v<decltype(T::x), decltype(T::w)>;
  return count;
}

/// `float4` and its kin.
template <class T>
concept vector_element = requires { T::x; } && like_members<T>() * sizeof(T::x) == sizeof(T);

template <class T>
concept array_element =
    std::is_same_v<T, std::array<typename T::value_type, sizeof(T) / sizeof(typename T::value_type)>>;

/// Names the type that T is a row of, or T itself.
template <class T>
constexpr auto scalar_in() {
  if constexpr (std::is_enum_v<T>) {
    return std::type_identity<std::underlying_type_t<T>>{};
  } else if constexpr (extension_element<T>) {
    return std::type_identity<typename T::base>{};
  } else if constexpr (array_element<T>) {
    return scalar_in<typename T::value_type>();
  } else if constexpr (vector_element<T>) {
    return scalar_in<decltype(T::x)>();
  } else {
    return std::type_identity<T>{};
  }
}

template <class T>
using scalar_of = typename decltype(scalar_in<T>())::type;

template <class T>
concept number = (std::is_arithmetic_v<T> && sizeof(T) <= 8) || short_float<T> || field_element<T>;

template <class T>
concept comparable = number<scalar_of<T>> || std::has_unique_object_representations_v<T>;

template <class T>
element_type type_of() {
  static_assert(alignof(T) <= 256, "a case's arrays are aligned to 256 bytes");
  using scalar = scalar_of<T>;
  // nvcc's `__half2` has a copy constructor of its own.
  static_assert(std::is_trivially_copyable_v<T> || short_float<scalar>, "a case's arrays are copied as bytes");
  constexpr std::size_t width = sizeof(scalar);
  constexpr std::size_t lanes = sizeof(T) / width;
  if constexpr (!number<scalar>) {
    return {comparable<T> ? scalar_kind::bytes : scalar_kind::opaque, 1, sizeof(T)};
  } else if constexpr (field_element<scalar>) {
    return {scalar_kind::field, width, lanes, scalar::modulus};
  } else if constexpr (short_float<scalar>) {
    const auto one = std::bit_cast<std::uint16_t>(scalar(1.0F));
    return {one == 0x3c00   ? scalar_kind::ieee_float
            : one == 0x3f80 ? scalar_kind::brain_float
                            : scalar_kind::bytes,
            width, lanes};
  } else if constexpr (std::is_floating_point_v<scalar>) {
    return {scalar_kind::ieee_float, width, lanes};
  } else {
    return {std::is_signed_v<scalar> ? scalar_kind::signed_integer : scalar_kind::unsigned_integer, width, lanes};
  }
}

}  // namespace lockstep::testing::detail
