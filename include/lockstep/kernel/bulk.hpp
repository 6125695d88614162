// The primitives for kernels that read long arrays at the memory's speed. As in pack.hpp, each has one contract, given
// here, and a body for each backend.
//
// A run: the `run_packs` packs that a thread should load at once. That is an even number, and at most 32 words.
//   load_packs(words, packs), store_packs(words, packs)
//                             an array of 2 or 4 packs, from and to words that are aligned as an array of that many is
//   prefetch(words, ahead)    says that the run `ahead` words further on will be loaded soon. It need not exist.
//   unzip(packs, even, odd)   deals the words of two packs in turn to `even` and `odd`
//
// A strip: the `strip_words` neighbouring words for which one thread should keep a sum each. A run on a GPU, whose
// neighbouring threads read on; on a CPU, enough to read memory in order.
//   sums_for_word             how many sums of 32 bytes for each of those words fit its registers, or its first cache
//
// A team: `team_threads` neighbouring threads, whose runs together are at most 32 words. 8 on a GPU, and 1 on a CPU.
//   team_sum(word, add)       combines the team's words with `add`, for each of its threads. All 32 / `team_threads`
//                             teams of a warp call it together.
#pragma once

#include <lockstep/kernel/pack.hpp>

#ifdef LOCKSTEP_DETAIL_GPU_COMPILER
#include <lockstep/cuda/bulk.hpp>
#else
#include <lockstep/cpu/host_loops/bulk.hpp>
#endif

namespace lockstep::detail {

inline constexpr unsigned run_words = run_packs * pack_width;

}  // namespace lockstep::detail
