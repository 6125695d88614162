// Packs and lanes on a CPU. <lockstep/kernel/pack.hpp> has the contracts.
#pragma once

#include <cstdint>
#include <cstring>
#include <utility>

#include <lockstep/kernel/word.hpp>

#ifdef __AVX2__
#include <lockstep/cpu/host_loops/vector_word.hpp>
#endif

namespace lockstep::detail {

#ifdef __AVX2__
using pack_word = vector_word;
#else
using pack_word = std::uint32_t;

LOCKSTEP_INLINE std::uint64_t pack_total(pack_word pack) { return pack; }

template <unsigned Source>
LOCKSTEP_INLINE pack_word shuffle_pack(pack_word pack) {
  return pack;
}
#endif

inline constexpr unsigned pack_width = sizeof(pack_word) / sizeof(std::uint32_t);

LOCKSTEP_INLINE pack_word load_pack(const std::uint32_t* words) {
  pack_word pack;
  std::memcpy(&pack, words, sizeof pack);
  return pack;
}

LOCKSTEP_INLINE void store_pack(std::uint32_t* words, pack_word pack) { std::memcpy(words, &pack, sizeof pack); }

LOCKSTEP_INLINE pack_word pack_offsets() {
  constexpr std::uint32_t offsets[]{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return load_pack(offsets);
}

inline constexpr unsigned lane_threads = 1;
inline constexpr unsigned lane_packs = 16 / pack_width;

LOCKSTEP_INLINE void load_lanes(const std::uint32_t* words, pack_word* packs) {
  LOCKSTEP_UNROLL
  for (unsigned pack = 0; pack < lane_packs; ++pack) packs[pack] = load_pack(words + pack * pack_width);
}

LOCKSTEP_INLINE void store_lanes(std::uint32_t* words, const pack_word* packs) {
  LOCKSTEP_UNROLL
  for (unsigned pack = 0; pack < lane_packs; ++pack) store_pack(words + pack * pack_width, packs[pack]);
}

template <class Source, unsigned First, unsigned... Offset>
LOCKSTEP_INLINE pack_word gather_pack(const pack_word* in, std::integer_sequence<unsigned, Offset...> /*offsets*/) {
  constexpr unsigned pack = Source{}(First) / pack_width;
  static_assert(((Source{}(First + Offset) / pack_width == pack) && ...), "a pack must draw on only one pack");
  return shuffle_pack<Source{}(First + Offset) % pack_width...>(in[pack]);
}

template <class Source, unsigned Pack = 0>
LOCKSTEP_INLINE void gather_lanes(const pack_word* in, pack_word* out) {
  out[Pack] = gather_pack<Source, Pack * pack_width>(in, std::make_integer_sequence<unsigned, pack_width>());
  if constexpr (Pack + 1 < lane_packs) gather_lanes<Source, Pack + 1>(in, out);
}

LOCKSTEP_INLINE std::uint32_t first_lane(const pack_word* packs) {
  std::uint32_t words[pack_width];
  store_pack(words, *packs);
  return words[0];
}

LOCKSTEP_INLINE std::uint64_t lane_total(const pack_word* packs) {
  std::uint64_t total = 0;
  LOCKSTEP_UNROLL
  for (unsigned pack = 0; pack < lane_packs; ++pack) total += pack_total(packs[pack]);
  return total;
}

LOCKSTEP_INLINE void sync_lanes() {}

}  // namespace lockstep::detail
