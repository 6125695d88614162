// The barrier of a cooperative launch's blocks.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>

#include "brief_spin.hpp"

namespace lockstep::detail::cpu {

class grid_barrier {
 public:
  explicit grid_barrier(unsigned blocks) : blocks_(blocks) {}

  /// Returns the phase to wait for. A block that has `ended` counts as arrived from then on.
  unsigned arrive(bool ended = false) {
    const std::lock_guard lock(mutex_);
    const unsigned phase = phase_;
    ended ? --blocks_ : ++arrived_;
    if (arrived_ != blocks_) return phase;
    arrived_ = 0;
    ++phase_;
    passed_.notify_all();
    return phase;
  }

  /// False if the phase has not ended after some time. Spinning pays only if each block has a core.
  bool wait(unsigned phase, bool spins) {
    const auto has_ended = [&] { return phase_ != phase; };
    if (spins && spin_briefly(has_ended)) return true;
    std::unique_lock lock(mutex_);
    return passed_.wait_for(lock, std::chrono::milliseconds(20), has_ended);
  }

 private:
  std::mutex mutex_;
  std::condition_variable passed_;
  unsigned blocks_;
  unsigned arrived_ = 0;
  std::atomic<unsigned> phase_ = 0;
};

}  // namespace lockstep::detail::cpu
