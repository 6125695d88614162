// Which threads of a block are waiting, and whose waits have ended.
#pragma once

#include <array>
#include <bit>

#include <lockstep/cpu/switching.hpp>

#include "convergence.hpp"

namespace lockstep::detail::cpu {

constexpr unsigned max_block_threads = 1024;

/// A set of a block's threads: a lane mask for each warp.
using thread_set = std::array<unsigned, max_block_threads / 32>;

template <class Visit>
void for_each_lane(unsigned lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<unsigned>(std::countr_zero(lanes)));
}

class wait_list {
 public:
  enum class outcome { same_threads, other_threads, grid_barrier, all_returned, deadlock };

  /// Starts with the threads from `first` up to `end` running. The earlier ones have returned.
  /// With `laps`, a warp may pass convergence points within a phase, and unless it `keeps_pace` exchanges too.
  void reset(unsigned first, unsigned end, bool laps, bool keeps_pace);

  /// Notes what the threads that ran now wait for, completes the waits that have ended, and says who runs next.
  /// After `grid_barrier` all threads are ready, but must first wait for the other blocks.
  outcome end_phase();

  /// The threads of the current phase.
  [[nodiscard]] const thread_set& ready() const { return ready_; }
  [[nodiscard]] unsigned warps() const { return warps_; }

  /// A thread that waits for lanes of its warp. After `deadlock` there is one.
  [[nodiscard]] unsigned stuck_thread() const;

 private:
  unsigned file_warp(unsigned warp);
  unsigned finish_exchanges(unsigned warp);
  unsigned next_lanes(unsigned warp);
  void make_ready(unsigned warp, unsigned lanes);

  unsigned warps_ = 0;
  bool laps_ = false;
  int laps_in_phase_ = 0;
  thread_set ready_{};
  thread_set in_exchange_{};
  unsigned live_count_ = 0;
  unsigned at_barrier_ = 0;
  unsigned long long tally_ = 0;
  bool barrier_spans_grid_ = false;
  std::array<warp_convergence, max_block_threads / 32> convergence_;
};

}  // namespace lockstep::detail::cpu
