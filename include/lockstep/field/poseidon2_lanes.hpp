// Poseidon2 with its state spread over the lanes of <lockstep/kernel/pack.hpp>, for when one hash's latency matters.
#pragma once

#include <lockstep/field/packed.hpp>
#include <lockstep/field/poseidon2.hpp>

namespace lockstep::detail {

/// This thread's part of 16 elements.
template <class F>
struct lanes {
  pack_word words[lane_packs];

  __device__ __forceinline__ static lanes load(const F (&elements)[16]) {
    const auto* own = reinterpret_cast<const std::uint32_t*>(elements) + threadIdx.x;
    return each([&](unsigned pack) { return packed<F>::from_montgomery(load_pack(own + pack * pack_width)); });
  }

  __device__ __forceinline__ static lanes all(F element) {
    return each([&](unsigned /*pack*/) { return packed<F>::from_montgomery(pack_word{element.montgomery()}); });
  }

  __device__ __forceinline__ void store(F (&elements)[16]) const {
    auto* own = reinterpret_cast<std::uint32_t*>(elements) + threadIdx.x;
    for (unsigned pack = 0; pack < lane_packs; ++pack) store_pack(own + pack * pack_width, words[pack]);
  }

  __device__ __forceinline__ packed<F> operator[](unsigned pack) const {
    return packed<F>::from_montgomery(words[pack]);
  }

  template <class PackOf>
  __device__ __forceinline__ static lanes each(PackOf pack_of) {
    lanes result;
    LOCKSTEP_UNROLL
    for (unsigned pack = 0; pack < lane_packs; ++pack) result.words[pack] = pack_of(pack).montgomery();
    return result;
  }

  friend __device__ __forceinline__ lanes operator+(const lanes& a, const lanes& b) {
    return each([&](unsigned pack) { return a[pack] + b[pack]; });
  }

  friend __device__ __forceinline__ lanes operator*(const lanes& a, const lanes& b) {
    return each([&](unsigned pack) { return a[pack] * b[pack]; });
  }

  template <class Source>
  [[nodiscard]] __device__ __forceinline__ lanes gather() const {
    lanes result;
    gather_lanes<Source>(words, result.words);
    return result;
  }

  /// These lanes, with the first one replaced.
  [[nodiscard]] __device__ __forceinline__ lanes with_first(F element) const {
    const pack_word later = mask_of_bit(pack_word{0U} - pack_offsets() - pack_word{threadIdx.x}, 31);
    lanes result = *this;
    result.words[0] = select(later, (*this)[0], all(element)[0]).montgomery();
    return result;
  }
};

template <unsigned By>
struct later_in_group {
  LOCKSTEP_INLINE constexpr unsigned operator()(unsigned lane) const { return (lane & 12) | ((lane + By) & 3); }
};

template <unsigned By>
struct in_other_group {
  LOCKSTEP_INLINE constexpr unsigned operator()(unsigned lane) const { return lane ^ (4 * By); }
};

/// The gathers of each half do not depend on each other, so their latencies overlap.
template <class F>
__device__ __forceinline__ lanes<F> external_map(const lanes<F>& state) {
  const lanes<F> next = state.template gather<later_in_group<1>>();
  const lanes<F> pair = state + next;
  const lanes<F> others = state.template gather<later_in_group<2>>() + state.template gather<later_in_group<3>>();
  const lanes<F> mixed = (pair + pair) + (next + others);
  return (mixed + mixed + mixed.template gather<in_other_group<1>>()) +
         (mixed.template gather<in_other_group<2>>() + mixed.template gather<in_other_group<3>>());
}

/// Every thread keeps its own copy of the first element, so that its S-box runs while the others are being summed.
template <class F>
__device__ __forceinline__ lanes<F> partial_rounds(const lanes<F>& state, const poseidon2_tables<F>& tables) {
  const lanes<F> diagonal = lanes<F>::load(tables.diagonal);
  F first = F::from_montgomery(first_lane(state.words));
  lanes<F> rest = state.with_first(F{});
  LOCKSTEP_UNROLL
  for (unsigned round = 0; round < poseidon2_tables<F>::constants::partial_rounds; ++round) {
    // Both terms come out divided by 2^32, as the internal map wants them.
    const F x = first + tables.partial[round];
    const F boxed = sbox_from<F>(F::reduce(std::uint64_t{x.montgomery()}), x);
    const F others = F::reduce(lane_total(rest.words));
    first = others - boxed;
    rest = (rest * diagonal + lanes<F>::all(others + boxed)).with_first(F{});
  }
  return rest.with_first(first);
}

/// Called by the lanes' threads. Each reads and writes only its own lanes of `elements`.
template <class F>
__device__ __attribute__((noinline)) void poseidon2_permute_lanes(F (&elements)[16]) {
  const auto& tables = poseidon2_tables<F>::get();
  lanes<F> state = external_map(lanes<F>::load(elements));
  LOCKSTEP_UNROLL
  for (unsigned round = 0; round < 8; ++round) {
    if (round == 4) state = partial_rounds(state, tables);
    const lanes<F> x = state + lanes<F>::load(tables.full[round]);
    state = external_map(sbox_from<F>(x, x));
  }
  state.store(elements);
}

}  // namespace lockstep::detail
