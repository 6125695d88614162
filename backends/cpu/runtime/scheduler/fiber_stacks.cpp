// Before Linux 6.13 a guard costs two of the 65,530 mappings that a process may have. So there, stacks that rest
// give their guards up to those that want to run.
#include "fiber_stacks.hpp"
#include "api/lasting.hpp"

#include <sys/mman.h>

#include <condition_variable>
#include <mutex>
#include <utility>

#include "watcher.hpp"

namespace lockstep::detail::cpu {
namespace {

constexpr int install_guard = 102;  // MADV_GUARD_INSTALL, which older headers lack.

struct shared_guards {
  std::mutex mutex;
  std::condition_variable changed;
  std::size_t unused = 24576;
  fiber_stacks* resting = nullptr;  ///< That hold guards.
  unsigned next_ticket = 0;
  unsigned served = 0;
};

shared_guards& guards() { return lasting<shared_guards>(); }

}  // namespace

bool fiber_stacks::grow(std::size_t count) {
  unmap();
  void* const mapping = mmap(nullptr, count * stride, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (mapping == MAP_FAILED) return false;
  start_ = static_cast<std::byte*>(mapping);
  count_ = count;
  madvise(start_, count * stride, MADV_NOHUGEPAGE);
  has_free_guards_ = true;
  for (std::size_t i = 0; i < count && has_free_guards_; ++i)
    has_free_guards_ = madvise(start_ + i * stride, guard_bytes, install_guard) == 0;
  return true;
}

void fiber_stacks::unmap() {
  is_in_use_ = false;
  if (count_ == 0) return;
  if (!has_free_guards_) {
    const std::lock_guard lock(guards().mutex);
    drop_guards();
    guards().changed.notify_all();
  }
  munmap(start_, std::exchange(count_, 0) * stride);
}

void fiber_stacks::drop_guards() {
  fiber_stacks** link = &guards().resting;
  while (*link != nullptr && *link != this) link = &(*link)->next_resting_;
  if (*link == this) *link = next_resting_;
  if (!std::exchange(holds_guards_, false)) return;
  mprotect(start_, count_ * stride, PROT_READ | PROT_WRITE);
  guards().unused += count_;
}

void fiber_stacks::offer_guards() {
  is_in_use_ = false;
  shared_guards& all = guards();
  const std::lock_guard lock(all.mutex);
  next_resting_ = std::exchange(all.resting, this);
  if (all.served == all.next_ticket) return;
  drop_guards();
  all.changed.notify_all();
}

bool fiber_stacks::take_guards() {
  if (count_ == 0) return true;
  if (has_free_guards_) return is_in_use_ = true;
  shared_guards& all = guards();
  std::unique_lock lock(all.mutex);
  if (holds_guards_) {
    fiber_stacks** link = &all.resting;
    while (*link != this) link = &(*link)->next_resting_;
    *link = next_resting_;
    return is_in_use_ = true;
  }
  const unsigned ticket = all.next_ticket++;
  lock.unlock();
  stand_aside([&] {
    std::unique_lock waiting(all.mutex);
    all.changed.wait(waiting, [&] {
      while (all.served == ticket && all.unused < count_ && all.resting != nullptr) all.resting->drop_guards();
      return all.served == ticket && all.unused >= count_;
    });
    all.unused -= count_;
    holds_guards_ = true;
    ++all.served;
    all.changed.notify_all();
  });
  is_in_use_ = true;
  for (std::size_t i = 0; i < count_; ++i) {
    if (mprotect(start_ + i * stride, guard_bytes, PROT_NONE) != 0) return false;
  }
  return true;
}

}  // namespace lockstep::detail::cpu
