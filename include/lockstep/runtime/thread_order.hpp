// The order in which the CPU backend runs a launch's threads. A correct kernel gives the same results in each.
#pragma once

#include <cstdint>

namespace lockstep::detail {

enum class thread_order { forward, reversed, shuffled };

/// While one exists, the CPU backend runs the launches of the calling host thread in `order`. They nest.
///
/// Outside `forward`, the order holds for a block's threads, from each barrier to the next, and for the blocks, which
/// run one at a time, so that a seed repeats a run. If no block ends for 100 ms, more threads take the lowest blocks
/// that are left: a block may still wait for earlier ones. A cooperative launch runs all its blocks at once.
class thread_order_scope {
 public:
  explicit thread_order_scope(thread_order order, std::uint64_t seed = 0);
  thread_order_scope(const thread_order_scope&) = delete;
  thread_order_scope& operator=(const thread_order_scope&) = delete;
  ~thread_order_scope();

 private:
  thread_order outer_order_;
  std::uint64_t outer_seed_;
};

}  // namespace lockstep::detail
