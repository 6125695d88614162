#include "allocations.hpp"
#include "api/lasting.hpp"
#include "api/machine.hpp"
#include "scheduler/sanitizer.hpp"
#include "scheduler/watcher.hpp"
#include "sharing.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <map>
#include <memory>
#include <mutex>

namespace lockstep::detail::cpu {
namespace {

struct registry {
  std::mutex mutex;
  std::map<const std::byte*, std::shared_ptr<allocation_record>> by_start;
};

registry& the_registry() { return lasting<registry>(); }

memory_budget& budget_for(allocation_kind kind, unsigned flags, int device) {
  static memory_budget unlimited(SIZE_MAX);
  if (kind == allocation_kind::device && flags == of_graph) return unlimited;
  return kind == allocation_kind::pinned || kind == allocation_kind::managed ? host_budget() : device_budget(device);
}

/// So that another process can map them.
bool has_own_pages(allocation_kind kind) { return kind == allocation_kind::device && !sanitizer::active(); }

/// Null if there is no memory. A GPU rounds a buffer up, so that a small overrun harms nothing; here it would hit the C
/// library's own records. Buffers start at different places in their pages, which spreads them over the cache's sets.
void* take_from_heap(std::size_t bytes, std::size_t alignment, allocation_kind kind) {
  static std::atomic<std::size_t> buffers = 0;
  const std::size_t offset = has_own_pages(kind) && bytes > page_bytes ? buffers++ * alignment % page_bytes : 0;
  if (kind != allocation_kind::kernel_heap && !sanitizer::active()) bytes += offset + 512;
  if (has_own_pages(kind))
    bytes = (bytes + page_bytes - 1) / page_bytes * page_bytes, alignment = std::max(alignment, page_bytes);
  void* memory = nullptr;
  return posix_memalign(&memory, alignment, bytes) == 0 ? static_cast<std::byte*>(memory) + offset : nullptr;
}

void give_back(const allocation_record& record) {
  if (watcher != nullptr && record.start != nullptr) watcher->release(record);
  if (record.kind == allocation_kind::imported) unmap_shared(record.start, record.bytes);
  if (record.kind >= allocation_kind::registered) return;
  if (record.is_shared) unshare_pages(record.start, record.bytes);
  if (watcher == nullptr)
    std::free(record.start -
              (has_own_pages(record.kind) ? reinterpret_cast<std::uintptr_t>(record.start) % page_bytes : 0));
  budget_for(record.kind, record.flags, record.device).used -= record.bytes;
  if (record.pool != nullptr) record.pool->used -= record.bytes;
}

/// A GPU's memory has large pages too. They are only a wish, so a refusal is no error.
void ask_for_large_pages(void* start, std::size_t bytes) {
  constexpr std::size_t page = std::size_t{2} << 20;
  if (std::align(page, page, start, bytes) != nullptr) madvise(start, bytes / page * page, MADV_HUGEPAGE);
}

/// The last allocation that starts at or before `last`, if it reaches `first`.
std::shared_ptr<allocation_record> overlapping(const registry& known, const std::byte* first, const std::byte* last) {
  const auto later = known.by_start.upper_bound(last);
  if (later == known.by_start.begin()) return nullptr;
  const std::shared_ptr<allocation_record>& record = std::prev(later)->second;
  return std::less<>()(first, record->start + record->bytes) ? record : nullptr;
}

}  // namespace

bool memory_budget::take(std::size_t bytes) {
  std::size_t before = used;
  do {
    if (const std::size_t most = limit; bytes > most || before > most - bytes) return false;
  } while (!used.compare_exchange_weak(before, before + bytes));
  for (std::size_t most = most_used; most < before + bytes && !most_used.compare_exchange_weak(most, before + bytes);) {
  }
  return true;
}

memory_budget& device_budget(int device) {
  static auto* const budgets = [] {
    auto* const made = new std::deque<memory_budget>;
    for (int each = 0; each < most_devices; ++each) made->emplace_back(machine_memory() / environment().installed);
    return made;
  }();
  return budgets->at(static_cast<std::size_t>(device));
}

unsigned long long new_allocation_id() {
  static std::atomic<unsigned long long> last = 0;
  return ++last;
}

memory_budget& host_budget() {
  static memory_budget budget(machine_memory());
  return budget;
}

cudaError_t allocate(void** memory, std::size_t bytes, allocation_kind kind, unsigned flags,
                     std::shared_ptr<memory_budget> pool, std::size_t alignment) {
  if (memory == nullptr) return cudaErrorInvalidValue;
  *memory = nullptr;
  if (bytes == 0) return cudaSuccess;
  memory_budget& budget = budget_for(kind, flags, current_device());
  if (!budget.take(bytes)) return cudaErrorMemoryAllocation;
  if (pool != nullptr && !pool->take(bytes)) {
    budget.used -= bytes;
    return cudaErrorMemoryAllocation;
  }
  *memory = watcher != nullptr ? watcher->allocate(bytes, alignment, kind) : take_from_heap(bytes, alignment, kind);
  allocation_record record{static_cast<std::byte*>(*memory), bytes, kind, flags, std::move(pool)};
  if (*memory == nullptr) {
    give_back(record);
    return cudaErrorMemoryAllocation;
  }
  ask_for_large_pages(*memory, bytes);
  try {
    registry& known = the_registry();
    const std::lock_guard lock(known.mutex);
    // Registered memory that the program freed without unregistering it may lie here.
    while (const auto stale = overlapping(known, record.start, record.start + bytes - 1))
      known.by_start.erase(stale->start);
    known.by_start.emplace(record.start, std::make_shared<allocation_record>(record));
  } catch (const std::bad_alloc&) {
    give_back(record);
    *memory = nullptr;
    return cudaErrorMemoryAllocation;
  }
  return cudaSuccess;
}

bool adopt(const void* start, std::size_t bytes, allocation_kind kind, unsigned flags) {
  auto* const first = static_cast<std::byte*>(const_cast<void*>(start));
  registry& known = the_registry();
  std::unique_lock lock(known.mutex);
  if (overlapping(known, first, first + bytes - 1) != nullptr) return false;
  const allocation_record record{first, bytes, kind, flags};
  known.by_start.emplace(first, std::make_shared<allocation_record>(record));
  lock.unlock();
  if (watcher != nullptr) watcher->adopt(record);
  return true;
}

bool release(void* start, std::initializer_list<allocation_kind> kinds) {
  registry& known = the_registry();
  std::unique_lock lock(known.mutex);
  const auto found = known.by_start.find(static_cast<std::byte*>(start));
  if (found == known.by_start.end() || std::ranges::count(kinds, found->second->kind) == 0) return false;
  const auto removed = known.by_start.extract(found);
  lock.unlock();
  give_back(*removed.mapped());
  return true;
}

cudaError_t refuse_free(const void* pointer) {
  if (watcher != nullptr) watcher->refuse_free(pointer);
  return cudaErrorInvalidValue;
}

void release_all(bool is_last) {
  const auto goes = [&](const allocation_record& each) {
    if (each.device != current_device() || each.is_of_graph() || each.kind == allocation_kind::mapped) return false;
    if (each.kind == allocation_kind::device && each.pool != nullptr) return false;  // It belongs to no context.
    const bool is_shared = each.pool != nullptr || each.kind == allocation_kind::variable;
    return is_last || (!is_shared && each.context == current_context());
  };
  registry& known = the_registry();
  std::unique_lock lock(known.mutex);
  decltype(known.by_start) removed;
  for (auto next = known.by_start.begin(); next != known.by_start.end();) {
    if (const auto entry = next++; goes(*entry->second)) removed.insert(known.by_start.extract(entry));
  }
  lock.unlock();
  for (const auto& entry : removed) give_back(*entry.second);
}

std::shared_ptr<allocation_record> find_allocation(const void* pointer) {
  const auto* const byte = static_cast<const std::byte*>(pointer);
  registry& known = the_registry();
  const std::lock_guard lock(known.mutex);
  return overlapping(known, byte, byte);
}

std::size_t usable_bytes(const allocation_record& known, const void* pointer, bool writes) {
  if (known.kind != allocation_kind::mapped) return known.bytes_from(pointer);
  const auto* const start = static_cast<const std::byte*>(pointer);
  for (std::size_t bytes = 0;;) {
    const auto next = find_allocation(start + bytes);
    if (next == nullptr || next->kind != known.kind || (writes && next->flags == read_only_range)) return bytes;
    bytes += next->bytes_from(start + bytes);
  }
}

}  // namespace lockstep::detail::cpu
