// The primitives that let one kernel suit both backends. Each has one contract, given here, and a body for each
// backend.
//
// A pack: the words that one thread works on at a time. One on a GPU; 16, 8 or 1 on a CPU.
//   pack_word, pack_width     with the operations of word.hpp, and + - & ^ ~ >>
//   load_pack, store_pack     from and to `pack_width` words of any alignment
//   pack_offsets()            0, 1, 2, ...
//   pack_total(word)          the sum of its words
//
// The lanes: 16 words that the first `lane_threads` threads of a block hold together, each as `lane_packs` packs.
// A warp on a GPU; vector registers of one thread on a CPU. All of those threads make each call, and no others.
//   load_lanes, store_lanes         from and to 16 words; lane i belongs to thread i % lane_threads
//   gather_lanes<Source>(in, out)   lane i gets lane Source{}(i); a pack must draw on only one pack
//   first_lane(packs), lane_total(packs)
//   sync_lanes()                    orders their accesses to memory
//
// Sums over a one-dimensional cooperative grid of up to 4,095 blocks and 2^21 threads:
//   grid_total_cells(blocks, steps)       how many zeroed cells of device memory that many totals need
//   grid_totals<N>(cells, step, totals)   called by the lanes of every block for step 0, 1, ..., with N <= 31.
//                                         `totals[k]`, which lane thread k % lane_threads owns, goes in as a sum of a
//                                         31-bit number for each thread, and comes out as the sum over all blocks.
#pragma once

#include <lockstep/kernel/dialect.hpp>
#include <lockstep/kernel/word.hpp>

#ifdef LOCKSTEP_DETAIL_GPU_COMPILER
#include <lockstep/cuda/grid_totals.hpp>
#include <lockstep/cuda/pack.hpp>
#else
#include <lockstep/cpu/host_loops/grid_totals.hpp>
#include <lockstep/cpu/host_loops/pack.hpp>
#endif

namespace lockstep::detail {

/// Calls `visit` for each of this thread's lanes that is below `count`, which is at most 32.
template <class Visit>
__device__ __forceinline__ void for_own_lanes(unsigned count, Visit visit) {
  for (unsigned own = 0; own < 32 / lane_threads && threadIdx.x + own < count; ++own) visit(threadIdx.x + own);
}

}  // namespace lockstep::detail
