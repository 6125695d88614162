// Packs and lanes on a GPU. <lockstep/kernel/pack.hpp> has the contracts.
#pragma once

#include <cstdint>

#include <lockstep/kernel/word.hpp>

namespace lockstep::detail {

using pack_word = std::uint32_t;
inline constexpr unsigned pack_width = 1;

__device__ inline pack_word load_pack(const std::uint32_t* words) { return *words; }
__device__ inline void store_pack(std::uint32_t* words, pack_word pack) { *words = pack; }
__device__ inline pack_word pack_offsets() { return 0; }
__device__ inline std::uint64_t pack_total(pack_word pack) { return pack; }

/// The upper half of the warp holds no lanes. It comes along because a diverged warp pays at every branch.
inline constexpr unsigned lane_threads = 32;
inline constexpr unsigned lane_packs = 1;
inline constexpr unsigned whole_warp = 0xffffffff;

__device__ inline void load_lanes(const std::uint32_t* words, pack_word* packs) {
  *packs = threadIdx.x < 16 ? words[threadIdx.x] : 0;
}

__device__ inline void store_lanes(std::uint32_t* words, const pack_word* packs) {
  if (threadIdx.x < 16) words[threadIdx.x] = *packs;
}

template <class Source>
__device__ void gather_lanes(const pack_word* in, pack_word* out) {
  *out = __shfl_sync(whole_warp, *in, static_cast<int>(Source{}(threadIdx.x)));
}

__device__ inline std::uint32_t first_lane(const pack_word* packs) { return __shfl_sync(whole_warp, *packs, 0); }

__device__ inline std::uint64_t lane_total(const pack_word* packs) {
  const unsigned low = __reduce_add_sync(whole_warp, __byte_perm(*packs, 0, threadIdx.x < 16 ? 0x4410 : 0x4444));
  const unsigned high = __reduce_add_sync(whole_warp, __byte_perm(*packs, 0, threadIdx.x < 16 ? 0x4432 : 0x4444));
  return wide_product(high, 1U << 16) + low;
}

__device__ inline void sync_lanes() { __syncwarp(); }

}  // namespace lockstep::detail
