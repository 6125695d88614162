// CUB's helpers for lanes and shuffles.
#pragma once

#include <lockstep/cpu/cub/types.hpp>
#include <lockstep/cpu/object_shuffle.hpp>

namespace lockstep::detail::cpu {

/// The lanes of the caller's logical warp. A warp holds several only if their width is a power of two.
template <int Width>
struct logical_warp {
  static_assert(Width >= 1 && Width <= 32, "a logical warp has 1 to 32 threads");

  int lane = static_cast<int>(lane_number()) % Width;
  unsigned mask = segment_lanes(Width);

  /// Returns the `value` of the logical lane `source`.
  template <class T>
  T from(const T& value, int source) const {
    return value_of_lane(mask, value, lane_number() + static_cast<unsigned>(source - lane));
  }
};

}  // namespace lockstep::detail::cpu

namespace cub {

inline unsigned LaneId() { return lockstep::detail::cpu::lane_number(); }
inline unsigned WarpId() { return lockstep::detail::cpu::thread_rank() / 32; }
inline unsigned LaneMaskLt() { return lockstep::detail::cpu::first_lanes(LaneId()); }
inline unsigned LaneMaskLe() { return lockstep::detail::cpu::first_lanes(LaneId() + 1); }
inline unsigned LaneMaskGt() { return ~LaneMaskLe(); }
inline unsigned LaneMaskGe() { return ~LaneMaskLt(); }
inline void CTA_SYNC() { __syncthreads(); }
inline void WARP_SYNC(unsigned mask) { __syncwarp(mask); }

inline int RowMajorTid(int size_x, int size_y, int size_z) {
  const unsigned row = (size_y == 1 ? 0 : threadIdx.y) + (size_z == 1 ? 0 : threadIdx.z * size_y);
  return static_cast<int>(threadIdx.x + row * size_x);
}

template <int Width>
unsigned WarpMask(unsigned logical_warp) {
  return lockstep::detail::cpu::first_lanes(Width)
         << (PowerOfTwo<Width>::VALUE && Width < 32 ? logical_warp * Width : 0);
}

template <int Width, class T>
T ShuffleIndex(T value, int source, unsigned mask) {
  return lockstep::detail::cpu::value_of_lane(mask, value,
                                              LaneId() / Width * Width + static_cast<unsigned>(source) % Width);
}

template <int Width, class T>
T ShuffleUp(T value, int distance, int first_lane, unsigned mask) {
  const int lane = static_cast<int>(LaneId()) % Width;
  return ShuffleIndex<Width>(value, lane - distance >= first_lane ? lane - distance : lane, mask);
}

template <int Width, class T>
T ShuffleDown(T value, int distance, int last_lane, unsigned mask) {
  const int lane = static_cast<int>(LaneId()) % Width;
  return ShuffleIndex<Width>(value, lane + distance <= last_lane % Width ? lane + distance : lane, mask);
}

}  // namespace cub
