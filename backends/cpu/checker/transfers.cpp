#include "transfers.hpp"

#include <deque>

#include "baton.hpp"
#include "loans.hpp"
#include "memory/segments.hpp"
#include "pools.hpp"
#include "races.hpp"
#include "readers.hpp"
#include "sites.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

struct unstamped {
  std::shared_ptr<launch> work;
  address start;
  std::size_t bytes;
  stamp made;

  [[nodiscard]] bool overlaps(address at, std::size_t count) const { return overlap(start, bytes, at, count); }
};

struct unstamped_list : std::deque<unstamped> {};

void leave_stamps(const unstamped& each) {
  const epoch time = each.made.time();
  for_each_own_record(each.start, each.bytes, [&](record past) {
    if (past.write().time() > time) return;
    if (!writes(each.made.kind())) return insert_reader(past, each.made);
    past.write() = each.made;
    if (!past.read().has_more() && past.read().time() < time) past.read() = {};
  });
}

void report_unborn(const thread& self, const access& made, const region& memory) {
  if (memory.born.time() < settled || comes_before(memory.born, self)) return;
  report_race(self, memory.born, made, word::race, "with nothing to order the two, ");
}

void touch_in_bulk(thread& self, const access& made, const region& memory, bool is_small) {
  const std::shared_ptr<launch>& work = self.block->work;
  if (!work->alone) {
    stamp_transfers(work->before, made.at, made.bytes);
    report_unborn(self, made, memory);
  }
  if (is_small || running_launches().size() > 1) return touch_range(self, made);
  if (!work->alone) examine_range(self, made);
  constexpr std::size_t most = 1024;
  auto& list = lasting<unstamped_list>();
  while (!list.empty() && (list.size() >= most || list.front().made.time() < settled)) list.pop_front();
  list.push_back({work, made.at, made.bytes, stamp::of(now, 0, made.kind, made.place)});
}

/// A copy of what nothing has written is no fault in itself, but its bytes are unwritten too. Returns their first run
/// that cannot be a struct's padding, which is short, and comes again unless the copy is of one struct.
std::pair<address, std::size_t> copy_states(address to, address from, std::size_t bytes, bool tracked) {
  constexpr std::size_t longest_padding = 15;
  constexpr std::size_t largest_struct = 256;
  std::pair<address, std::size_t> run{};
  std::pair<address, std::size_t> longest{};
  std::size_t runs = 0;
  for_each_part(from, bytes, page_bytes, [&](address start, std::size_t count) {
    const std::span states(&state_of(start), count);
    std::uint8_t all = 0xff;
    for (const std::uint8_t bits : states) all &= bits;
    if ((all & state::written) != 0 || catch_up(start, count)) return;
    for (std::size_t i = 0; i < count; ++i) {
      if ((states[i] & (state::valid | state::written)) != state::valid) continue;
      if (run.first + run.second != start + i) run = {start + i, 0}, ++runs;
      if (++run.second > longest.second && (longest.second <= longest_padding || longest.first == run.first))
        longest = run;
      const address at = to + (start - from) + i;
      *reinterpret_cast<std::uint8_t*>(at) = 0;
      if (tracked && state_of(at) != 0) state_of(at) = (state_of(at) & ~state::written) | state::zeroed;
    }
  });
  const address end = longest.first + longest.second - from;
  const bool fits_struct = bytes <= largest_struct && longest.first != from && longest.second < (end & -end);
  return longest.second <= longest_padding && (runs > 1 || fits_struct) ? std::pair<address, std::size_t>() : longest;
}

void report_unwritten_result(const thread& self, address at, std::size_t bytes) {
  find({word::uninitialized, self.block->work->origin}, [&] {
    const region* const memory = memory_at(at);
    return account{actor::of(self),
                   "to the host " + access_text(use::read, at, bytes, memory) + ", which nothing has written", "",
                   memory};
  });
}

/// A word that is copied while a kernel runs is a flag, and orders the two both ways.
bool signals_a_kernel(launch& copy) {
  bool signals = false;
  for (launch* other : running_launches()) {
    if (other->kind != work_kind::kernel) continue;
    signals = true;
    other->before.join(copy.before);
    other->before.raise(copy.chain, copy.number);
    copy.before.raise(other->chain, other->number);
  }
  return signals;
}

}  // namespace

void stamp_transfers(const clock& known, address start, std::size_t bytes) {
  std::erase_if(lasting<unstamped_list>(), [&](const unstamped& each) {
    if (each.made.time() < settled) return true;
    return each.overlaps(start, bytes) && !each.work->is_known_to(known) && (leave_stamps(each), true);
  });
}

void forget_transfers(address start, std::size_t bytes) {
  std::erase_if(lasting<unstamped_list>(), [&](const unstamped& each) { return each.overlaps(start, bytes); });
}

bool admit_transfer(address pointer, std::size_t offset, std::size_t bytes) {
  const region* memory = region_at(pointer);
  const chunk* const shadow = find_chunk(pointer);
  if (memory == nullptr && (shadow == nullptr || !shadow->in_slab)) return true;
  std::size_t room = memory != nullptr ? memory->start + memory->bytes - pointer : 0;
  for (const region* next = memory; next != nullptr && next->is_mapped; next = region_at(pointer + room))
    room = next->start + next->bytes - pointer;
  const bool fits = memory != nullptr && memory->live && offset <= room && bytes <= room - offset;
  const region* const part = fits ? part_at(pointer) : nullptr;
  if (fits && (part == nullptr || offset + bytes <= part->start + part->bytes - pointer)) return true;

  const bool freed = memory != nullptr && !memory->live;
  if (memory == nullptr) memory = region_near(pointer, std::size_t{1} << 25);
  if (part != nullptr) memory = part;
  find({freed ? word::use_after_free : word::out_of_bounds, unwound_site(), freed ? memory->freed : 0}, [&] {
    const std::string span = access_text(use::read, pointer + offset, bytes, memory);
    return account{{}, "asks for a copy or set of" + span.substr(span.find(' ')), freed ? "it was freed" : "", memory};
  });
  return fits;
}

void note_transfer(std::size_t width, std::size_t rows, const std::function<transfer_row(std::size_t)>& row) {
  const std::shared_ptr<launch>& work = *running_task;
  thread& self = only_thread_of(work, row(0).from != nullptr ? work_kind::copy : work_kind::set);
  const bool is_flag = rows == 1 && width <= 8 && signals_a_kernel(*work);
  // Many rows would crowd the others out of the list.
  const bool is_small = width <= 64 || rows > 16;
  for (std::size_t i = 0; i < rows; ++i) {
    const transfer_row ends = row(i);
    const address to = address_of(ends.to);
    const address from = address_of(ends.from);
    const region* const target = admit_range(to, width);
    const region* const source = admit_range(from, width);
    const bool from_host =
        source != nullptr && (source->kind == region_kind::pinned || source->kind == region_kind::registered);
    const bool to_host =
        target == nullptr || target->kind == region_kind::pinned || target->kind == region_kind::registered;
    if (to_host) cancel_loans(to, width);
    if (target != nullptr) mark_written(to, width);
    if (source != nullptr && from - to + width >= 2 * width) {
      const auto [start, bytes] = copy_states(to, from, width, target != nullptr);
      if (bytes != 0 && to_host && !from_host) report_unwritten_result(self, start, bytes);
    }
    if (from_host && !to_host && rows == 1) lend(work, from, width, false);
    if (is_flag) continue;
    if (source != nullptr) touch_in_bulk(self, {from, width, use::read, work->origin}, *source, is_small);
    if (target != nullptr) touch_in_bulk(self, {to, width, use::write, work->origin}, *target, is_small);
  }
  report_suspects();
}

void watch_library_call(const char* name, const std::function<void(const admission&)>& run) {
  const std::shared_ptr<launch>& work = *running_task;
  work->kernel = name;
  thread& self = only_thread_of(work, work_kind::library_call);
  if (!work->alone) stamp_transfers(work->before);
  run([&](const memory_use& memory) {
    for (std::size_t i = 0; i < memory.count; ++i) {
      const access made{address_of(memory.start) + i * memory.pitch, memory.width,
                        memory.writes ? use::write : use::read, work->origin};
      if (!check_access(self, made) && segment_of(memory.start) != segment::read_only) return false;
    }
    return true;
  });
  report_suspects();
}

void note_ordered_allocation(address pointer) {
  region* const memory = region_at(pointer);
  if (memory == nullptr || !memory->live) return;
  only_thread_of(*running_task, work_kind::allocation);
  memory->born = stamp::of(now, 0, use::write, (*running_task)->origin);
}

void examine_free(address pointer) {
  const region* const memory = region_at(pointer);
  if (memory == nullptr || all_settled) return;
  const bool is_by_host = running_task == nullptr;
  const std::shared_ptr<launch> work = is_by_host ? submit({}, nullptr) : *running_task;
  if (is_by_host) start(*work);
  if (!work->alone && work->kind == work_kind::other) {
    thread& self = only_thread_of(work, work_kind::free);
    const access made{memory->start, memory->bytes, use::write, work->origin};
    stamp_transfers(work->before, made.at, made.bytes);
    if (!is_by_host) report_unborn(self, made, *memory);
    examine_range(self, made);
  }
  if (!is_by_host) return;
  finish(*work);
  wait_for_work(*work, true);
}

}  // namespace lockstep::detail::cpu::checked
