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
    lanes result;
    load_lanes(reinterpret_cast<const std::uint32_t*>(elements), result.words);
    return result;
  }

  __device__ __forceinline__ static lanes all(F element) {
    return each([&](unsigned /*pack*/) { return packed<F>::from_montgomery(pack_word{element.montgomery()}); });
  }

  __device__ __forceinline__ void store(F (&elements)[16]) const {
    store_lanes(reinterpret_cast<std::uint32_t*>(elements), words);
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

/// The external map, plus `constants`. The gathers of each half are independent, so their latencies overlap.
template <class F>
__device__ __forceinline__ lanes<F> external_map(const lanes<F>& state, const lanes<F>& constants) {
  const lanes<F> next = state.template gather<later_in_group<1>>();
  const lanes<F> second = state.template gather<later_in_group<2>>();
  const lanes<F> third = state.template gather<later_in_group<3>>();
  const lanes<F> mixed = ((next + next) + (state + state + next)) + (second + third);
  return (mixed + mixed + constants + mixed.template gather<in_other_group<1>>()) +
         (mixed.template gather<in_other_group<2>>() + mixed.template gather<in_other_group<3>>());
}

/// Only the first element's S-box is on the path from one round to the next. Every thread keeps its own copy of that
/// element, and the sum of the others is found a round ahead: each gains the same amount, beyond its diagonal term.
template <class F>
__device__ __forceinline__ lanes<F> partial_rounds(const lanes<F>& state, const poseidon2_tables<F>& tables) {
  const lanes<F> diagonal = lanes<F>::load(tables.diagonal).with_first(F{});
  F first = F::from_montgomery(first_lane(state.words));
  lanes<F> rest = state.with_first(F{});
  F others = F::reduce(lane_total(rest.words));  // This and `boxed` are divided by 2^32, as the internal map wants.
  LOCKSTEP_UNROLL
  for (unsigned round = 1; round <= poseidon2_tables<F>::constants::partial_rounds; ++round) {
    const lanes<F> scaled = rest * diagonal;
    const std::uint64_t scaled_total = lane_total(scaled.words);
    const F boxed = sbox_from(F::reduce(std::uint64_t{first.montgomery()}), first);
    const F gain = others + boxed;
    first = others + tables.partial[round] - boxed;
    rest = scaled + lanes<F>::all(gain);
    others = F::reduce(scaled_total + wide_product(15, gain.montgomery()));
  }
  return rest.with_first(first);
}

/// Called by the lanes' threads. Each reads and writes only its own lanes of `elements`.
/// The full rounds stay a loop: unrolled, they push the rest of a sumcheck round out of a GPU instruction cache.
template <class F>
__device__ __attribute__((noinline)) void poseidon2_permute_lanes(F (&elements)[16]) {
  const auto& tables = poseidon2_tables<F>::get();
  lanes<F> state = external_map(lanes<F>::load(elements), lanes<F>::load(tables.full[0]));
  LOCKSTEP_ROLLED
  for (unsigned first = 1; first <= 6; first += 5) {
    LOCKSTEP_ROLLED
    for (unsigned next = first; next < first + 4; ++next) {
      const lanes<F> constants = lanes<F>::load(tables.full[next]);
      state =
          external_map(lanes<F>::each([&](unsigned pack) { return sbox_from(state[pack], state[pack]); }), constants);
    }
    if (first == 1) state = partial_rounds(state, tables) + lanes<F>::load(tables.full[5]);
  }
  state.store(elements);
}

}  // namespace lockstep::detail
