// Packs of field elements: as many as a thread of this backend works on at a time. For kernel sources.
#pragma once

#include <cstddef>

#include <lockstep/field/extension.hpp>
#include <lockstep/kernel/pack.hpp>

namespace lockstep {

/// 1 on a GPU; 16 with AVX-512, 8 with AVX2, and 1 on baseline x86-64.
inline constexpr unsigned pack_width = detail::pack_width;

/// `pack_width` elements of F, with F's arithmetic. `extension<packed<F>>` is a pack of extension elements.
template <class F>
using packed = detail::prime_field<typename F::parameters, detail::pack_word>;

/// How many packs hold `count` elements.
LOCKSTEP_INLINE constexpr std::size_t packs_for(std::size_t count) { return (count + pack_width - 1) / pack_width; }

template <class F>
__device__ __forceinline__ extension<packed<F>> broadcast(const extension<F>& value) {
  return detail::spread<extension<packed<F>>>(value);
}

/// Pack number `pack` of an array of `count` elements. Places past its end are zero.
template <class F>
__device__ __forceinline__ extension<packed<F>> load_packed(const extension<F>* values, std::size_t count,
                                                            std::size_t pack) {
  std::uint32_t words[4][pack_width];
  const std::size_t first = pack * pack_width;
  const auto transpose = [&](auto value_at) {
    for (unsigned place = 0; place < pack_width; ++place) {
      const extension<F> value = value_at(first + place);
      for (unsigned k = 0; k < 4; ++k) words[k][place] = value.c[k].montgomery();
    }
  };
  if (first + pack_width <= count) {
    transpose([&](std::size_t i) { return values[i]; });
  } else {
    transpose([&](std::size_t i) { return i < count ? values[i] : extension<F>{}; });
  }
  extension<packed<F>> result;
  for (unsigned k = 0; k < 4; ++k) result.c[k] = packed<F>::from_montgomery(detail::load_pack(words[k]));
  return result;
}

/// The reverse of `load_packed`. Places past the array's end are dropped.
template <class F>
__device__ __forceinline__ void store_packed(extension<F>* values, std::size_t count, std::size_t pack,
                                             const extension<packed<F>>& value) {
  std::uint32_t words[4][pack_width];
  for (unsigned k = 0; k < 4; ++k) detail::store_pack(words[k], value.c[k].montgomery());
  for (unsigned place = 0; place < pack_width && pack * pack_width + place < count; ++place) {
    for (unsigned k = 0; k < 4; ++k) values[pack * pack_width + place].c[k] = F::from_montgomery(words[k][place]);
  }
}

namespace detail {

/// The sum of a pack's elements.
template <class F>
__device__ __forceinline__ F sum_of(packed<F> pack) {
  const std::uint64_t total = pack_total(pack.montgomery());
  return pack_width == 1 ? F::from_montgomery(static_cast<std::uint32_t>(total)) : from_word_total<F>(total);
}

}  // namespace detail
}  // namespace lockstep
