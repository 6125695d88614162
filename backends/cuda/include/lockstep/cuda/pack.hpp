// Packs and lanes on a GPU. <lockstep/kernel/pack.hpp> has the contracts.
#pragma once

#include <cstdint>

namespace lockstep::detail {

using pack_word = std::uint32_t;
inline constexpr unsigned pack_width = 1;

__device__ inline pack_word load_pack(const std::uint32_t* words) { return *words; }
__device__ inline void store_pack(std::uint32_t* words, pack_word pack) { *words = pack; }
__device__ inline pack_word pack_offsets() { return 0; }
__device__ inline std::uint64_t pack_total(pack_word pack) { return pack; }

inline constexpr unsigned lane_threads = 16;
inline constexpr unsigned lane_packs = 1;
inline constexpr unsigned lane_mask = 0xffff;

template <class Source>
__device__ void gather_lanes(const pack_word* in, pack_word* out) {
  *out = __shfl_sync(lane_mask, *in, static_cast<int>(Source{}(threadIdx.x)));
}

__device__ inline std::uint32_t first_lane(const pack_word* packs) { return __shfl_sync(lane_mask, *packs, 0); }

__device__ inline std::uint64_t lane_total(const pack_word* packs) {
  return (std::uint64_t{__reduce_add_sync(lane_mask, *packs >> 16)} << 16) +
         __reduce_add_sync(lane_mask, *packs & 0xffff);
}

__device__ inline void sync_lanes() { __syncwarp(lane_mask); }

}  // namespace lockstep::detail
