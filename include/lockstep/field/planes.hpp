// An array of extension elements that any place can start a pack in.
#pragma once

#include <lockstep/field/packed.hpp>
#include <lockstep/kernel/bulk.hpp>

namespace lockstep::detail {

/// Part k of element i is `words[k * stride + i]`, in Montgomery form. It owns nothing.
template <class F>
struct planes {
  using element = extension<packed<F>>;

  std::uint32_t* words;
  std::size_t stride;

  /// Keeps every part aligned to 128 words, and is no multiple of a page, which would crowd one cache set.
  static constexpr std::size_t stride_for(std::size_t count) { return ((count + 127) / 128 | 1) * 128; }

  LOCKSTEP_INLINE planes operator+(std::size_t count) const { return {words + count, stride}; }

  [[nodiscard]] LOCKSTEP_INLINE extension<F> get(std::size_t i) const {
    return {{F::from_montgomery(words[i]), F::from_montgomery(words[stride + i]),
             F::from_montgomery(words[2 * stride + i]), F::from_montgomery(words[3 * stride + i])}};
  }

  LOCKSTEP_INLINE void set(std::size_t i, const extension<F>& value) const {
    for (unsigned k = 0; k < 4; ++k) words[k * stride + i] = value.c[k].montgomery();
  }

  /// The pack that starts at element i.
  [[nodiscard]] __device__ __forceinline__ element load(std::size_t i) const {
    element pack;
    LOCKSTEP_UNROLL
    for (unsigned k = 0; k < 4; ++k) pack.c[k] = packed<F>::from_montgomery(load_pack(words + k * stride + i));
    return pack;
  }

  __device__ __forceinline__ void store(std::size_t i, const element& pack) const {
    LOCKSTEP_UNROLL
    for (unsigned k = 0; k < 4; ++k) store_pack(words + k * stride + i, pack.c[k].montgomery());
  }

  /// 2 or 4 packs at once. `i` is a multiple of their length.
  template <unsigned Count>
  __device__ __forceinline__ void load(std::size_t i, element (&packs)[Count]) const {
    LOCKSTEP_UNROLL
    for (unsigned k = 0; k < 4; ++k) {
      pack_word part[Count];
      load_packs(words + k * stride + i, part);
      LOCKSTEP_UNROLL
      for (unsigned pack = 0; pack < Count; ++pack) packs[pack].c[k] = packed<F>::from_montgomery(part[pack]);
    }
  }

  template <unsigned Count>
  __device__ __forceinline__ void store(std::size_t i, const element (&packs)[Count]) const {
    LOCKSTEP_UNROLL
    for (unsigned k = 0; k < 4; ++k) {
      pack_word part[Count];
      LOCKSTEP_UNROLL
      for (unsigned pack = 0; pack < Count; ++pack) part[pack] = packs[pack].c[k].montgomery();
      store_packs(words + k * stride + i, part);
    }
  }
};

}  // namespace lockstep::detail
