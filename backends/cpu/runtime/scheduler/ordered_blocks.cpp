#include "ordered_blocks.hpp"

#include <condition_variable>
#include <mutex>
#include <numeric>
#include <random>
#include <thread>
#include <vector>

#include "api/status.hpp"
#include "block_scheduler.hpp"

namespace lockstep::detail {

thread_order_scope::thread_order_scope(thread_order order, std::uint64_t seed)
    : outer_order_(cpu::chosen_order.kind), outer_seed_(cpu::chosen_order.seed) {
  cpu::chosen_order = {order, seed};
}

thread_order_scope::~thread_order_scope() { cpu::chosen_order = {outer_order_, outer_seed_}; }

namespace cpu {

__thread run_order chosen_order;

namespace {

class block_dealer {
 public:
  block_dealer(std::uint64_t blocks, const std::function<void(std::uint64_t)>& run_block)
      : blocks_(blocks), run_block_(run_block), taken_(blocks) {}

  /// Runs the blocks that nobody has taken. `step` is prime to their number.
  void work(std::uint64_t number, std::uint64_t step) {
    std::unique_lock lock(mutex_);
    for (; started_ < blocks_ && sticky_error() == cudaSuccess; number = (number + step) % blocks_) {
      if (taken_[number]) continue;
      taken_[number] = true;
      ++started_;
      lock.unlock();
      run_block_(number);
      lock.lock();
    }
    all_started_ = true;
    changed_.notify_all();
  }

  /// Joins the work once it stalls, with `spare` more threads behind it.
  void watch(unsigned spare) {
    std::unique_lock lock(mutex_);
    for (std::uint64_t seen = ~started_; seen != started_;) {
      seen = started_;
      if (changed_.wait_for(lock, std::chrono::milliseconds(100), [&] { return all_started_; })) return;
    }
    lock.unlock();
    std::jthread next;
    if (spare != 0) next = std::jthread([=, this] { watch(spare - 1); });
    work(0, 1);
  }

 private:
  std::uint64_t blocks_;
  const std::function<void(std::uint64_t)>& run_block_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<bool> taken_;
  std::uint64_t started_ = 0;
  bool all_started_ = false;
};

}  // namespace

void run_ordered(run_order order, std::uint64_t blocks, const std::function<void(std::uint64_t)>& run_block) {
  if (blocks == 1) return run_block(0);
  std::uint64_t first = 0;
  std::uint64_t step = 1;
  if (order.kind == thread_order::reversed) first = step = blocks - 1;
  if (order.kind == thread_order::shuffled) {
    std::mt19937_64 random(order.seed);
    first = random() % blocks;
    for (step = random() % blocks; std::gcd(step, blocks) != 1;) ++step;
  }
  block_dealer dealer(blocks, run_block);
  const std::jthread watcher([&] { dealer.watch(max_resident_blocks()); });
  dealer.work(first, step);
}

}  // namespace cpu
}  // namespace lockstep::detail
