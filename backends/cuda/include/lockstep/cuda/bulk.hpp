// Runs, strips and teams on a GPU. <lockstep/kernel/bulk.hpp> has the contracts.
#pragma once

#include <cstddef>

#include <lockstep/cuda/pack.hpp>

namespace lockstep::detail {

inline constexpr unsigned run_packs = 4;
inline constexpr unsigned strip_words = 4;
inline constexpr unsigned sums_for_word = 5;
inline constexpr unsigned team_threads = 8;

template <unsigned Count>
struct alignas(sizeof(pack_word) * Count) whole_load {
  pack_word packs[Count];
};

template <unsigned Count>
__device__ __forceinline__ void load_packs(const std::uint32_t* words, pack_word (&packs)[Count]) {
  const whole_load<Count> all = *reinterpret_cast<const whole_load<Count>*>(words);
  for (unsigned pack = 0; pack < Count; ++pack) packs[pack] = all.packs[pack];
}

template <unsigned Count>
__device__ __forceinline__ void store_packs(std::uint32_t* words, const pack_word (&packs)[Count]) {
  whole_load<Count> all;
  for (unsigned pack = 0; pack < Count; ++pack) all.packs[pack] = packs[pack];
  *reinterpret_cast<whole_load<Count>*>(words) = all;
}

/// Into the second-level cache, which keeps more bytes on their way than a thread's registers could.
__device__ inline void prefetch(const std::uint32_t* words, std::size_t ahead) {
  asm volatile("prefetch.global.L2 [%0];" : : "l"(reinterpret_cast<std::uintptr_t>(words) + ahead * sizeof *words));
}

__device__ inline void unzip(const pack_word* packs, pack_word& even, pack_word& odd) {
  even = packs[0];
  odd = packs[1];
}

template <class Add>
__device__ __forceinline__ std::uint32_t team_sum(std::uint32_t word, Add add) {
  for (unsigned distance = 1; distance < team_threads; distance *= 2) {
    word = add(word, __shfl_xor_sync(whole_warp, word, static_cast<int>(distance)));
  }
  return word;
}

}  // namespace lockstep::detail
