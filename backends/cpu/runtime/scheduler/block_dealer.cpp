#include "block_dealer.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <random>

#include "api/card.hpp"
#include "api/status.hpp"
#include "block_scheduler.hpp"

namespace lockstep::detail::cpu {
namespace {

using namespace std::chrono_literals;

constexpr auto brief_launch = 10us;
constexpr auto never = steady_clock::time_point::max();

std::mutex running_mutex;
block_dealer* first_running = nullptr;

/// How many of a kernel's latest launches were brief. Kernels that share an entry cost each other only time.
std::atomic<unsigned char>& brief_launches_of(const bound_kernel& kernel) {
  static std::array<std::atomic<unsigned char>, 251> counts;
  return counts.at(reinterpret_cast<std::uintptr_t>(kernel.name) % counts.size());
}

constexpr unsigned char known_to_be_brief = 8;

/// Programs count on the blocks that a real card holds, whatever this one says of its multiprocessors.
unsigned most_resident(const grid_job& job) {
  constexpr unsigned of_largest_card = 132;
  return std::max(of_largest_card, multiprocessors()) * job.blocks_per_multiprocessor();
}

}  // namespace

block_dealer::block_dealer(grid_job& job)
    : barrier(static_cast<unsigned>(volume(job.config.grid))),
      job_(job),
      blocks_(volume(job.config.grid)),
      // Eight shares for each core even out blocks of unequal cost.
      largest_share_(job.config.cooperative ? 1 : std::max<std::uint64_t>(1, blocks_ / (8 * job.cores))),
      cores_(job.order.kind == thread_order::forward ? job.cores : 1),
      helpers_([this] { run_blocks(job_); }) {
  job.dealer = this;
  if (job.order.kind == thread_order::forward) return;
  is_dealt_.resize(blocks_);
  turn_ = step_ = blocks_ - 1;
  if (job.order.kind == thread_order::reversed) return;
  std::mt19937_64 random(job.order.seed);
  turn_ = random() % blocks_;
  for (step_ = random() % blocks_; std::gcd(step_, blocks_) != 1;) ++step_;
}

void block_dealer::run() {
  std::atomic<unsigned char>& brief_launches = brief_launches_of(job_.kernel);
  const bool could_share = blocks_ > 1 && cores_ > 1 && !job_.config.cooperative;
  std::unique_lock lock(running_mutex);
  next_running_ = std::exchange(first_running, this);
  if (job_.config.cooperative) {
    workers_ = static_cast<unsigned>(blocks_);
    if (!helpers_.call(workers_ - 1)) set_sticky_error(cudaErrorLaunchOutOfResources);
  } else if (could_share) {
    is_alone_ = brief_launches.load(std::memory_order_relaxed) == known_to_be_brief;
    if (!is_alone_) fill_idle_cores(steady_clock::now());
    started_ = steady_clock::now();
  }
  lock.unlock();

  // A worker leaves when there are more than enough, though some of those may never have begun.
  do {
    run_blocks(job_);
    helpers_.disband();
    workers_ = 1;
  } while (blocks_left() != 0);

  if (could_share) {
    const bool was_brief = steady_clock::now() - started_ < brief_launch;
    const int count = was_brief ? brief_launches.load(std::memory_order_relaxed) + 1 : 0;
    brief_launches.store(static_cast<unsigned char>(std::min<int>(count, known_to_be_brief)),
                         std::memory_order_relaxed);
  }
  lock.lock();
  block_dealer** link = &first_running;
  while (*link != this) link = &(*link)->next_running_;
  *link = next_running_;
  lock.unlock();
  helpers_.disband();  // `tend_all` may have called some since.
}

std::uint64_t block_dealer::blocks_left() const {
  if (sticky_error() != cudaSuccess) return 0;
  return blocks_ - std::min(blocks_, dealt_.load()) + (has_taken_back_ ? blocks_ : 0);
}

// Shares start with one block and double, so that a first block which never yields holds no other back.
bool block_dealer::deal(share& own) {
  const std::uint64_t last_size = own.end - own.first;
  if (last_size != 0 && job_.config.cooperative) barrier.arrive(true);
  if (last_size != 0 && is_alone_.load(std::memory_order_relaxed) && steady_clock::now() - started_ > brief_launch) {
    const std::lock_guard lock(running_mutex);
    fill_idle_cores(steady_clock::now());
  }
  if (last_size != 0 && !job_.config.cooperative) {
    for (unsigned count = workers_; count > cores_ + spinners_;) {
      if (workers_.compare_exchange_weak(count, count - 1)) return false;
    }
  }

  bool has_share = false;
  const bool goes_on = sticky_error() == cudaSuccess;
  const bool is_forward = job_.order.kind == thread_order::forward;
  if (goes_on && (!is_forward || has_taken_back_)) has_share = deal_out_of_order(own);
  if (goes_on && is_forward && !has_share) {
    const std::uint64_t size = std::clamp<std::uint64_t>(2 * last_size, 1, largest_share_);
    own.first = dealt_.fetch_add(size);
    own.end = std::min(own.first + size, blocks_);
    has_share = own.first < blocks_;
  }
  if (!has_share) --workers_;
  return has_share;
}

bool block_dealer::deal_out_of_order(share& own) {
  const std::lock_guard lock(mutex_);
  if (is_dealt_.empty()) {
    if (taken_back_.empty()) return false;
    auto lowest = taken_back_.extract(taken_back_.begin());
    own = {lowest.key(), ++lowest.key()};
    if (lowest.key() != lowest.mapped()) taken_back_.insert(std::move(lowest));
    has_taken_back_ = !taken_back_.empty();
    return true;
  }
  if (dealt_ == blocks_) return false;
  ++dealt_;
  // A block that waits most likely does so for an earlier one.
  const bool in_turn = workers_ == 1 || job_.config.cooperative;
  std::uint64_t& number = in_turn ? turn_ : lowest_;
  while (is_dealt_[number]) number = (number + (in_turn ? step_ : 1)) % blocks_;
  is_dealt_[number] = true;
  own = {number, number + 1};
  return true;
}

void block_dealer::take_back(share& own, std::uint64_t running) {
  if (running + 1 >= own.end) return;
  const std::lock_guard lock(mutex_);
  taken_back_.emplace(running + 1, own.end);
  has_taken_back_ = true;
  own = {running, running + 1};
}

void block_dealer::add_workers(std::uint64_t count) {
  const unsigned room = most_resident(job_) - std::min(most_resident(job_), workers_.load());
  const auto added = static_cast<unsigned>(std::min({count, blocks_left(), std::uint64_t{room}}));
  workers_ += added;
  helpers_.call(added);
}

bool block_dealer::is_stalled(steady_clock::time_point now) const {
  return now - last_stall_.load() < 2ms + workers() * 1ms;
}

/// The caller holds `running_mutex`.
unsigned block_dealer::busy_cores(steady_clock::time_point now) {
  unsigned busy = 0;
  for (const block_dealer* each = first_running; each != nullptr; each = each->next_running_)
    busy += each->is_stalled(now) ? 0 : each->workers();
  return busy;
}

void block_dealer::fill_idle_cores(steady_clock::time_point now) {
  is_alone_ = false;
  const unsigned taken = std::max(busy_cores(now), workers());
  if (cores_ > taken && blocks_ > workers()) add_workers(std::min<std::uint64_t>(cores_ - taken, blocks_ - workers()));
}

// A block that answered may since have gone on unseen. So each stall takes a roll call of its own.
void block_dealer::note_spin(spinner& who, bool on_memory) {
  const std::lock_guard lock(mutex_);
  if (!std::exchange(who.is_counted, true)) ++spinners_;
  if (std::exchange(who.roll_call, roll_call_) != roll_call_) ++answers_;
  waits_on_memory_ = waits_on_memory_ || on_memory;
  if (answers_ < workers_) return;
  ++roll_call_;
  answers_ = 0;
  const auto now = steady_clock::now();
  last_stall_ = now;
  if (std::exchange(waits_on_memory_, false)) answer_stall(now);
}

void block_dealer::note_spin_ended(spinner& who) {
  if (!std::exchange(who.is_counted, false)) return;
  const std::lock_guard lock(mutex_);
  --spinners_;
  if (std::exchange(who.roll_call, 0) == roll_call_) --answers_;
  hanging_since_ = never;
}

// The blocks may be waiting for the host or for another stream, and each more costs the memory of its threads.
void block_dealer::answer_stall(steady_clock::time_point now) {
  if (hanging_since_.load() == never) hanging_since_ = now;
  const unsigned count = workers_;
  const bool fits_card = count < multiprocessors() * job_.blocks_per_multiprocessor();
  if (now - std::max(last_growth_, hanging_since_.load()) < (fits_card ? count * 20us : 250ms)) return;
  add_workers(fits_card ? count / 4 + 1 : count);
  if (workers_ != count) hanging_since_ = last_growth_ = now;
}

unsigned block_dealer::count_hanging(steady_clock::time_point since) {
  const std::lock_guard lock(running_mutex);
  unsigned count = 0;
  for (const block_dealer* each = first_running; each != nullptr; each = each->next_running_)
    count += each->hanging_since_.load() < since ? 1 : 0;
  return count;
}

bool block_dealer::tend_all(steady_clock::duration elapsed) {
  const auto now = steady_clock::now();
  const std::lock_guard lock(running_mutex);
  bool all_hang = true;
  unsigned most_cores = 0;
  for (block_dealer* each = first_running; each != nullptr; each = each->next_running_) {
    const bool is_stalled = each->is_stalled(now);
    all_hang = all_hang && each->hanging_since_.load() < now - 5s && now - each->last_stall_.load() < 1s;
    most_cores = std::max(most_cores, each->job_.cores);
    if (each->job_.config.cooperative) continue;
    if (!is_stalled) each->fill_idle_cores(now);

    // Host loops can spin without the runtime's knowing. This is slow, as it cannot tell them from a long block.
    const bool has_progressed = each->has_progressed_.exchange(false) || is_stalled;
    each->without_progress_ = has_progressed ? 0s : each->without_progress_ + elapsed;
    if (each->without_progress_ < 2s * each->workers() / each->job_.cores || each->blocks_left() == 0) continue;
    each->without_progress_ = 0s;
    each->cores_ += each->job_.cores;
    each->add_workers(each->job_.cores);
  }
  for (block_dealer* each = first_running; each != nullptr && all_hang; each = each->next_running_)
    each->wants_report_ = true;
  return busy_cores(now) < most_cores;
}

}  // namespace lockstep::detail::cpu
