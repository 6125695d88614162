// Tells a block that waits from one that only uses atomics and volatile loads, by a sample at each yield.
#pragma once

#include <array>
#include <bitset>

#include "block_dealer.hpp"
#include "wait_list.hpp"

namespace lockstep::detail::cpu {

struct poll {
  poll_kind kind;
  const volatile void* address;
  const char* place;  ///< In the source, or null.
};

/// What the running block should do for the rest of the machine. Each also does the ones before it.
enum class courtesy { none, yield_core, sleep };

class spin_watch {
 public:
  /// For a thread that is about to yield. Vector code has no `waits`: its gangs run on until they poll, or must wait.
  courtesy note(block_dealer& dealer, const poll& sample, unsigned rank, const wait_list* waits);

  /// The block has waited at a grid barrier for some more time.
  void note_grid_barrier(block_dealer& dealer);

  /// The block has ended, or has passed a grid barrier.
  void reset(block_dealer& dealer) {
    if (has_samples_) forget(dealer);
  }

 private:
  void forget(block_dealer& dealer);
  bool is_new(const volatile void* address);
  void end_calm(block_dealer& dealer, steady_clock::time_point now);
  courtesy end_round(block_dealer& dealer, const wait_list* waits);
  void report(block_dealer& dealer);

  bool has_samples_ = false;
  std::bitset<1 << 15> polled_;  ///< Hashes of addresses. A thread that waits comes back to the same ones.
  unsigned polled_count_ = 0;
  steady_clock::time_point repeating_since_;

  // A round is one yield of each thread that polls. The block is calm while its atomics change nothing.
  unsigned last_rank_ = 0;
  unsigned round_polls_ = 0;
  unsigned calm_polls_ = 0;
  unsigned polls_awake_ = 0;
  unsigned waiting_warps_ = 0;
  bool on_memory_ = false;
  steady_clock::time_point calm_since_;
  spinner standing_;

  unsigned report_polls_ = 0;
  std::array<const char*, max_block_threads> places_{};
};

}  // namespace lockstep::detail::cpu
