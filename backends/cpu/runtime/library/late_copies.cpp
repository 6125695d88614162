#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include <lockstep/cpu/late_copies.hpp>

#include "api/of_thread.hpp"
#include "scheduler/block_scheduler.hpp"
#include "scheduler/watcher.hpp"

namespace lockstep::detail::cpu {
namespace {

struct late_copy {
  std::byte* to;
  const void* from;
  unsigned bytes, zeros;
  unsigned group;
  const void* barrier = nullptr;
};

struct block_copies {
  struct of_one_thread {
    std::vector<late_copy> begun;
    unsigned groups = 0;
  };

  std::array<of_one_thread, 1024> threads;
  unsigned ranks = 0;     ///< No later thread has any.
  unsigned attached = 0;  ///< To a barrier.
  std::pair<std::uint64_t, std::uint64_t> block;
};

/// What an earlier block left unawaited has gone with its shared memory.
block_copies& own_copies() {
  auto& copies = of_thread<block_copies>();
  if (const std::pair running{jobs_of_worker(), block_number()}; copies.block != running) {
    for (unsigned rank = 0; rank < copies.ranks; ++rank) copies.threads[rank].begun.clear();
    copies.ranks = copies.attached = 0;
    copies.block = running;
  }
  return copies;
}

template <class Which>
void land(block_copies& copies, unsigned rank, Which which) {
  std::vector<late_copy>& begun = copies.threads[rank].begun;
  auto kept = begun.begin();
  for (const late_copy& copy : begun) {
    if (!which(copy)) {
      *kept++ = copy;
      continue;
    }
    copies.attached -= copy.barrier != nullptr ? 1 : 0;
    if (watcher != nullptr) watcher->service_access(copy.to, copy.bytes, service_use::write);
    if (copy.bytes == 16 && copy.zeros == 0) {
      std::memcpy(copy.to, copy.from, 16);
    } else {
      std::fill_n(std::copy_n(static_cast<const std::byte*>(copy.from), copy.bytes - copy.zeros, copy.to), copy.zeros,
                  std::byte{});
    }
  }
  begun.erase(kept, begun.end());
}

}  // namespace

extern "C" {

void lockstep_device_begin_copy(unsigned rank, void* to, const void* from, unsigned bytes, unsigned zeros) noexcept {
  if (watcher != nullptr) {
    watcher->service_access(from, bytes - zeros, service_use::read);
    watcher->service_access(to, bytes, service_use::copy_begins);
  }
  block_copies& copies = own_copies();
  copies.ranks = std::max(copies.ranks, rank + 1);
  copies.threads[rank].begun.push_back({static_cast<std::byte*>(to), from, bytes, zeros, copies.threads[rank].groups});
}

void lockstep_device_commit_copies(unsigned rank) noexcept { ++own_copies().threads[rank].groups; }

void lockstep_device_await_copies(unsigned rank, unsigned latest) noexcept {
  block_copies& copies = own_copies();
  land(copies, rank, [&](const late_copy& copy) { return copies.threads[rank].groups - copy.group > latest; });
}

// For the checker the copies are the thread's own writes, which its arrival then releases.
void lockstep_device_attach_copies(unsigned rank, const void* barrier) noexcept {
  block_copies& copies = own_copies();
  land(copies, rank, [&](const late_copy& copy) {
    return watcher != nullptr || (copy.barrier != nullptr && copy.barrier != barrier);
  });
  for (late_copy& copy : copies.threads[rank].begun)
    copies.attached += std::exchange(copy.barrier, barrier) == nullptr ? 1 : 0;
}

void lockstep_device_land_copies(const void* barrier) noexcept {
  block_copies& copies = own_copies();
  for (unsigned rank = 0; rank < copies.ranks && copies.attached != 0; ++rank)
    land(copies, rank, [&](const late_copy& copy) { return copy.barrier == barrier; });
}

}  // extern "C"

}  // namespace lockstep::detail::cpu
