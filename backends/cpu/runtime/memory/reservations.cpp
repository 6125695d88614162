#include "reservations.hpp"

#include <sys/mman.h>

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

#include "api/lasting.hpp"
#include "segments.hpp"

namespace lockstep::detail::cpu {
namespace {

constexpr int without_memory = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

struct all_reservations {
  std::mutex mutex;
  std::map<const void*, std::span<std::byte>> by_start;
};

/// Spares the copies of other programs a lock.
std::atomic<bool> has_reserved = false;

/// Null on failure.
std::byte* take_addresses(std::size_t bytes, std::size_t alignment, void* wanted) {
  if (wanted != nullptr && reinterpret_cast<std::uintptr_t>(wanted) % alignment == 0) {
    void* const got = mmap(wanted, bytes, PROT_NONE, without_memory, -1, 0);
    if (got == wanted) return static_cast<std::byte*>(got);
    if (got != MAP_FAILED) munmap(got, bytes);
  }
  std::size_t room = bytes + alignment;
  void* const got = room < bytes ? MAP_FAILED : mmap(nullptr, room, PROT_NONE, without_memory, -1, 0);
  if (got == MAP_FAILED) return nullptr;
  void* aligned = got;
  auto* const start = static_cast<std::byte*>(std::align(alignment, bytes, aligned, room));
  if (start != got) munmap(got, bytes + alignment - room);
  munmap(start + bytes, room - bytes);
  return start;
}

}  // namespace

std::byte* reserve_addresses(std::size_t bytes, std::size_t alignment, void* wanted) {
  std::byte* const start = take_addresses(bytes, alignment, wanted);
  if (start == nullptr) return nullptr;
  auto& [mutex, by_start] = lasting<all_reservations>();
  const std::lock_guard lock(mutex);
  by_start[start] = {start, bytes};
  has_reserved = true;
  return start;
}

bool free_addresses(std::span<std::byte> range) {
  auto& [mutex, by_start] = lasting<all_reservations>();
  const std::lock_guard lock(mutex);
  const auto found = by_start.find(range.data());
  if (found == by_start.end() || found->second.size() != range.size()) return false;
  by_start.erase(found);
  munmap(range.data(), range.size());
  return true;
}

std::span<std::byte> find_reservation(const void* pointer) {
  if (!has_reserved) return {};
  auto& [mutex, by_start] = lasting<all_reservations>();
  const std::lock_guard lock(mutex);
  const auto later = by_start.upper_bound(pointer);
  if (later == by_start.begin() || !holds(std::prev(later)->second, pointer)) return {};
  return std::prev(later)->second;
}

void vacate(std::span<std::byte> range) {
  if (mmap(range.data(), range.size(), PROT_NONE, without_memory | MAP_FIXED, -1, 0) == MAP_FAILED)
    throw std::bad_alloc();
}

}  // namespace lockstep::detail::cpu
