#include "locks.hpp"

#include <unordered_map>

#include "baton.hpp"
#include "validity.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

/// In one launch.
struct lock_use {
  epoch launch_start = 0;
  actor first;
  actor farthest;  ///< From the first.
  scope needed = scope::thread;
  actor careless;
  held_lock lapse;  ///< The narrowest fence before an access.
};

struct lock_table : std::unordered_map<address, lock_use> {};

}  // namespace

void take_lock(thread& self, address at, std::uint64_t old_value, site place) {
  self.lock = {at, old_value, place};
  self.has_history = true;
  self.quick_frame = thread::no_frame;
}

void note_guarded_access(thread& self, site place) {
  self.quick_frame = self.frame;
  if (self.lock.unfenced_access != 0 || self.lock.fenced == scope::device) return;
  self.lock.unfenced_access = place;
  self.lock.fenced_then = self.lock.fenced;
}

void give_lock(thread& self, std::uint64_t value) {
  const held_lock held = std::exchange(self.lock, {});
  self.quick_frame = self.frame;
  if (value != held.open_value) return;
  const actor own = actor::of(self);
  const region* const memory = memory_at(held.at);
  const epoch start = memory != nullptr && memory->is_shared() ? self.block->first : own.work->start;
  lock_use& known = lasting<lock_table>()[held.at];
  if (known.launch_start != start) known = {start, own, own, scope::thread, {}, {}};
  const scope apart = own.block != known.first.block ? scope::device
                      : own.rank != known.first.rank ? scope::block
                                                     : scope::thread;
  if (apart > known.needed) std::tie(known.needed, known.farthest) = std::pair(apart, own);
  if (held.unfenced_access != 0 && (known.lapse.at == 0 || held.fenced_then < known.lapse.fenced_then))
    std::tie(known.careless, known.lapse) = std::pair(own, held);
  if (known.lapse.at == 0 || known.lapse.fenced_then >= known.needed) return;
  find({word::race, known.lapse.unfenced_access, known.lapse.taken}, [&] {
    const bool is_first = known.careless.block == known.first.block && known.careless.rank == known.first.rank;
    return account{known.careless,
                   std::string("touches memory under a lock that ") + (is_first ? known.farthest : known.first).text() +
                       " takes too",
                   known.lapse.fenced_then == scope::block ? "only a fence for the block follows its taking the lock"
                                                           : "no fence follows its taking the lock"};
  });
}

void forget_locks() {
  if (!lasting<lock_table>().empty()) lasting<lock_table>() = {};
}

}  // namespace lockstep::detail::cpu::checked
