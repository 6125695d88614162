// The order in which a radix sort puts keys.
#pragma once

#include <algorithm>
#include <cstdint>

#include <lockstep/cpu/cub/types.hpp>

namespace lockstep::detail::cpu {

/// Maps keys to unsigned ranks. Floats go by their bits, so NaNs lie at the ends; -0 and +0 are equal.
template <class Key>
struct radix_order {
  static_assert(sizeof(Key) <= 8 &&
                    (std::is_arithmetic_v<Key> || (sizeof(Key) == 2 && std::is_constructible_v<float, Key>)),
                "on the CPU, CUB's radix sorts take integers and floating-point numbers of up to 8 bytes as keys");
  static constexpr int key_bits = 8 * sizeof(Key);

  int begin_bit;
  int end_bit;
  bool descending;

  std::uint64_t rank(const Key& key) const {
    constexpr std::uint64_t sign = 1ULL << (key_bits - 1);
    std::uint64_t bits = 0;
    __builtin_memcpy(&bits, &key, sizeof key);
    if constexpr (!std::is_integral_v<Key>) {
      bits = bits > sign ? ~bits : bits | sign;
    } else if constexpr (std::is_signed_v<Key>) {
      bits ^= sign;
    }
    if (descending) bits = ~bits;
    return end_bit <= begin_bit ? 0 : bits << (64 - end_bit) >> (64 - end_bit + begin_bit);
  }

  /// Sets `order` to the indices of `count` keys, sorted stably. Allocates nothing.
  template <class Index>
  __attribute__((noinline)) void sort_indices(const Key* keys, Index* order, size_t count) const {
    for (size_t i = 0; i < count; ++i) order[i] = static_cast<Index>(i);
    std::sort(order, order + count, [&](Index a, Index b) {
      const std::uint64_t first = rank(keys[a]);
      const std::uint64_t second = rank(keys[b]);
      return first != second ? first < second : a < b;
    });
  }
};

}  // namespace lockstep::detail::cpu
