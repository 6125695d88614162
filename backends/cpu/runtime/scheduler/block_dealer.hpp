// Deals a launch's blocks to workers: one for each core, and more while all of those wait for a block yet to start.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <vector>

#include "brief_spin.hpp"
#include "grid_barrier.hpp"
#include "workers.hpp"

namespace lockstep::detail::cpu {

struct grid_job;

/// Consecutive blocks, by their numbers.
struct share {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

/// What the dealer knows of one block's spinning.
struct spinner {
  bool is_counted = false;
  std::uint64_t roll_call = 0;  ///< The last that it has answered.
};

class block_dealer {
 public:
  explicit block_dealer(grid_job& job);

  /// Returns when all blocks have ended. The caller is the first worker.
  void run();

  /// Puts the worker's next share in the place of its last. False if it is no longer needed.
  bool deal(share& own);

  /// Takes back what comes after the running block, which may be waiting for it.
  void take_back(share& own, std::uint64_t running);

  /// Some blocks have ended.
  void note_progress() {
    if (!has_progressed_.load(std::memory_order_relaxed)) has_progressed_.store(true, std::memory_order_relaxed);
  }

  /// The block has spun once more, on memory or only on the clock. When all have, the launch is stalled.
  void note_spin(spinner& who, bool on_memory);
  void note_spin_ended(spinner& who);

  /// Whether the calling block should say where it waits.
  [[nodiscard]] bool wants_report() const { return wants_report_.load(std::memory_order_relaxed); }

  [[nodiscard]] unsigned workers() const { return workers_.load(std::memory_order_relaxed); }
  [[nodiscard]] bool has_core_for_each() const { return workers() <= cores_.load(std::memory_order_relaxed); }

  grid_barrier barrier;
  std::atomic<unsigned> reports = 0;

  /// The regular look at all launches, `elapsed` after the last. Returns whether some run, and leave a core idle.
  static bool tend_all(steady_clock::duration elapsed);

  /// Of the launches in which all blocks have done nothing but wait since then.
  static unsigned count_hanging(steady_clock::time_point since);

 private:
  static unsigned busy_cores(steady_clock::time_point now);

  [[nodiscard]] std::uint64_t blocks_left() const;
  [[nodiscard]] bool is_stalled(steady_clock::time_point now) const;
  bool deal_out_of_order(share& own);
  void add_workers(std::uint64_t count);
  void fill_idle_cores(steady_clock::time_point now);
  void answer_stall(steady_clock::time_point now);

  grid_job& job_;
  const std::uint64_t blocks_;
  const std::uint64_t largest_share_;
  block_dealer* next_running_ = nullptr;
  steady_clock::time_point started_;
  steady_clock::duration without_progress_{};

  std::atomic<unsigned> cores_;
  std::atomic<unsigned> workers_ = 1;
  std::atomic<unsigned> spinners_ = 0;
  std::atomic<bool> is_alone_ = false;  ///< No worker was called, as the launch should end sooner than one would wake.
  std::atomic<bool> has_progressed_ = false;
  std::atomic<bool> has_taken_back_ = false;
  std::atomic<bool> wants_report_ = false;
  std::atomic<steady_clock::time_point> last_stall_{};
  std::atomic<steady_clock::time_point> hanging_since_{steady_clock::time_point::max()};
  std::atomic<std::uint64_t> dealt_ = 0;

  std::mutex mutex_;  ///< Guards the rest.
  std::map<std::uint64_t, std::uint64_t> taken_back_;
  std::uint64_t roll_call_ = 1;
  unsigned answers_ = 0;
  bool waits_on_memory_ = false;
  steady_clock::time_point last_growth_;

  // For another order than the usual.
  std::vector<bool> is_dealt_;
  std::uint64_t turn_ = 0;
  std::uint64_t step_ = 1;
  std::uint64_t lowest_ = 0;

  crew helpers_;
};

}  // namespace lockstep::detail::cpu
