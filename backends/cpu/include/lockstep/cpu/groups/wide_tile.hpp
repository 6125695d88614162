// How the warps of a tile of 64 to 1024 threads meet, in shared memory of their own.
#pragma once

#include <lockstep/cpu/qualifiers.h>
#include <lockstep/cpu/object_shuffle.hpp>
#include <lockstep/cpu/pipeline_primitives.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

/// The barrier of the caller's tile. The tiles of all sizes form a binary tree, which is stored as a heap.
inline mbarrier_word& wide_tile_barrier(unsigned size) {
  static __shared__ mbarrier_word barriers[32];
  return barriers[(1024 + thread_rank()) / size];
}

/// Called by all threads of `parent`. The first barrier lets earlier uses of the counter end.
template <class Parent>
void prepare_wide_tile(const Parent& parent, unsigned size) {
  parent.sync();
  if (thread_rank() % size == 0) init_mbarrier(&wide_tile_barrier(size), size / 32);
  parent.sync();
}

/// One lane stands for its warp, so that lanes that have returned are not missed.
__attribute__((noinline)) inline void sync_wide_tile(unsigned size) {
  __syncwarp();
  if (static_cast<unsigned>(__builtin_ctz(__ballot_sync(~0U, 1))) == lane_number()) {
    mbarrier_word& barrier = wide_tile_barrier(size);
    for (const mbarrier_word token = update_mbarrier(&barrier, 1); !__mbarrier_test_wait(&barrier, token);) {
    }
  }
  __syncwarp();
}

inline unsigned long long* warp_slots() {
  static __shared__ unsigned long long slots[32];
  return slots;
}

/// Gives each thread of the tile the `value` of lane `source` in each of the tile's warps.
template <class T, unsigned Warps>
void gather_from_warps(const T& value, unsigned source, T (&values)[Warps]) {
  static_assert(sizeof(T) <= 8, "a tile of more than 32 threads exchanges at most 8 bytes");
  const unsigned warp = thread_rank() / 32;
  if (lane_number() == source) __builtin_memcpy(&warp_slots()[warp], __builtin_addressof(value), sizeof(T));
  sync_wide_tile(Warps * 32);
  for (unsigned i = 0; i < Warps; ++i) {
    __builtin_memcpy(static_cast<void*>(values + i), &warp_slots()[warp / Warps * Warps + i], sizeof(T));
  }
  sync_wide_tile(Warps * 32);
}

}  // namespace lockstep::detail::cpu

LOCKSTEP_BOTH_SIDES_END
