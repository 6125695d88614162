// Runs, strips and teams on a CPU. <lockstep/kernel/bulk.hpp> has the contracts.
#pragma once

#include <cstddef>

#include <lockstep/cpu/host_loops/pack.hpp>

namespace lockstep::detail {

inline constexpr unsigned run_packs = 2;
inline constexpr unsigned strip_words = 256;
inline constexpr unsigned sums_for_word = 3;
inline constexpr unsigned team_threads = 1;

template <unsigned Count>
LOCKSTEP_INLINE void load_packs(const std::uint32_t* words, pack_word (&packs)[Count]) {
  LOCKSTEP_UNROLL
  for (unsigned pack = 0; pack < Count; ++pack) packs[pack] = load_pack(words + pack * pack_width);
}

template <unsigned Count>
LOCKSTEP_INLINE void store_packs(std::uint32_t* words, const pack_word (&packs)[Count]) {
  LOCKSTEP_UNROLL
  for (unsigned pack = 0; pack < Count; ++pack) store_pack(words + pack * pack_width, packs[pack]);
}

LOCKSTEP_INLINE void prefetch(const std::uint32_t* words, std::size_t ahead) {
  constexpr unsigned line_words = 16;
  for (unsigned word = 0; word < run_packs * pack_width; word += line_words) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not leave its array.
    __builtin_prefetch(reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(words + word) + ahead * sizeof *words));
  }
}

template <unsigned Parity, unsigned... Place>
LOCKSTEP_INLINE pack_word every_other(const pack_word* packs, std::integer_sequence<unsigned, Place...> /*places*/) {
#ifdef __AVX2__
  return word_register(__builtin_shufflevector(packs[0].words, packs[1].words, 2 * Place + Parity...));
#else
  return packs[Parity];
#endif
}

LOCKSTEP_INLINE void unzip(const pack_word* packs, pack_word& even, pack_word& odd) {
  even = every_other<0>(packs, std::make_integer_sequence<unsigned, pack_width>());
  odd = every_other<1>(packs, std::make_integer_sequence<unsigned, pack_width>());
}

template <class Add>
LOCKSTEP_INLINE std::uint32_t team_sum(std::uint32_t word, Add /*add*/) {
  return word;
}

}  // namespace lockstep::detail
