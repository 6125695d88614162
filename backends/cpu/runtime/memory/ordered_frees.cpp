#include "ordered_frees.hpp"

#include <map>
#include <mutex>

#include "api/lasting.hpp"
#include "scheduler/watcher.hpp"

namespace lockstep::detail::cpu {
namespace {

struct pending_free {
  std::shared_ptr<allocation_record> memory;
  std::uint64_t number;
  unsigned long long stream = 0;  ///< Its id, once the free is in its queue.
  task_ptr done = nullptr;
};

struct pending_frees {
  std::mutex mutex;
  std::map<const void*, pending_free> by_start;
  std::uint64_t count = 0;
};

pending_frees& pending() { return lasting<pending_frees>(); }

}  // namespace

bool free_later(const std::shared_ptr<allocation_record>& memory, stream_state* stream) {
  pending_frees& all = pending();
  std::unique_lock lock(all.mutex);
  const std::uint64_t number = ++all.count;
  if (!all.by_start.emplace(memory->start, pending_free{memory, number}).second) return false;
  lock.unlock();

  // It is gone if it has been released or reused.
  const auto own_entry = [&all, number, start = memory->start] {
    const auto found = all.by_start.find(start);
    return found != all.by_start.end() && found->second.number == number ? found : all.by_start.end();
  };
  const auto release_unless_reused = [&all, own_entry] {
    const std::lock_guard held(all.mutex);
    const auto found = own_entry();
    if (found == all.by_start.end()) return;
    release(found->second.memory->start, {found->second.memory->kind});
    all.by_start.erase(found);
  };
  if (watcher != nullptr && stream == nullptr) watcher->free_at_once(memory->start);
  const task_ptr done = stream != nullptr ? enqueue(*stream, release_unless_reused)
                                          : submit_after_device(memory->device, release_unless_reused);
  if (runs_at_once()) wait_for(done);
  give_time(done);
  lock.lock();
  if (const auto found = own_entry(); found != all.by_start.end())
    found->second = {memory, number, stream != nullptr ? stream->id : 0, done};
  return true;
}

void* reuse_freed(const memory_budget& pool, std::size_t bytes, const stream_state& stream) {
  const std::lock_guard lock(pending().mutex);
  for (const auto& [start, each] : pending().by_start) {
    if (each.stream != stream.id || each.memory->pool.get() != &pool || each.memory->bytes != bytes) continue;
    void* const found = each.memory->start;
    pending().by_start.erase(found);
    return found;
  }
  return nullptr;
}

std::size_t bytes_being_freed(const memory_budget& pool) {
  const std::lock_guard lock(pending().mutex);
  std::size_t bytes = 0;
  for (const auto& [start, each] : pending().by_start)
    bytes += each.memory->pool.get() == &pool ? each.memory->bytes : 0;
  return bytes;
}

bool wait_for_frees() {
  std::vector<task_ptr> tasks;
  std::unique_lock lock(pending().mutex);
  for (const auto& [start, each] : pending().by_start) tasks.push_back(each.done);
  lock.unlock();
  wait_for(tasks);
  return !tasks.empty();
}

}  // namespace lockstep::detail::cpu
