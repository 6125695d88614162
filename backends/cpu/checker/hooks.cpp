// What instrumented code calls for each load, store, atomic, fence and call.
#include <cstring>

#include "locks.hpp"
#include "races.hpp"
#include "readers.hpp"
#include "scheduler/block_scheduler.hpp"
#include "services.hpp"
#include "sites.hpp"
#include "sources.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

void report_misaligned(const thread& self, address at, std::size_t alignment, site place) {
  find({word::misaligned, place}, [&] {
    const region* const memory = memory_at(at);
    const std::string where =
        memory != nullptr ? "offset " + std::to_string(at - memory->start) + " of " + region_text(*memory) : hex(at);
    return account{actor::of(self), "needs a multiple of " + std::to_string(alignment) + " bytes, but uses " + where,
                   "", memory};
  });
}

void report_outside(const thread& self, const access& made, const region& variable) {
  find({word::out_of_bounds, made.place},
       [&] { return account{actor::of(self), access_text(made.kind, made.at, made.bytes, &variable)}; });
}

/// The one that has the address, or has it in its guards.
const local_variable* local_near(const thread& self, address at) {
  if (!self.has_history) return nullptr;
  const auto found = std::ranges::find_if(self.locals, [&](const local_variable& each) {
    return at - each.start + local_guard_bytes < each.bytes + 2 * local_guard_bytes;
  });
  return found != self.locals.end() ? &*found : nullptr;
}

void check_local(const thread& self, const local_variable& variable, const access& made, std::size_t alignment) {
  const std::size_t offset = made.at - variable.start;
  if (offset >= variable.bytes || made.bytes > variable.bytes - offset)
    return report_outside(self, made, {variable.start, variable.bytes, region_kind::local});
  const std::size_t needed = std::min(alignment, std::bit_floor(made.bytes));
  if (variable.alignment == 0 || (needed <= variable.alignment && offset % needed == 0)) return;
  find({word::misaligned, made.place}, [&] {
    return account{actor::of(self), "needs a multiple of " + std::to_string(needed) + " bytes, but uses offset " +
                                        std::to_string(offset) + " of a local variable that is aligned to " +
                                        std::to_string(variable.alignment)};
  });
}

/// Returns whether the bytes are ones that the checker follows.
bool check_slowly(thread& self, const access& made, std::size_t alignment) {
  if (made.bytes == 0) return false;
  // A gang's variables are not on the stack.
  if (const bool is_on_stack = self.is_local(made.at); is_on_stack || self.block->gang_lanes != 0) {
    const local_variable* const variable = local_near(self, made.at);
    if (variable != nullptr) check_local(self, *variable, made, alignment);
    if (variable != nullptr || is_on_stack) return false;
  }
  if ((made.at & (alignment - 1)) != 0) return report_misaligned(self, made.at, alignment, made.place), false;
  chunk* const shadow = find_chunk(made.at);
  const std::size_t offset = made.at % chunk_bytes;
  if (shadow != nullptr && shadow->states[offset] == state::ignored) return false;
  if (shadow != nullptr && made.bytes == 4 && offset % 4 == 0 && shadow->states_at<4>(offset) == usual_states<4>) {
    touch(self, shadow->word_at(offset), made);
  } else if (!check_access(self, made)) {
    return false;
  }
  if (self.quick_frame == thread::no_frame && !is_atomic(made.kind) && made.at != self.lock.at)
    note_guarded_access(self, made.place);
  return true;
}

[[gnu::noinline]] void read_slowly(const void* pointer, const source_place* code, std::size_t bytes) {
  thread& self = *watched_thread;
  check_slowly(self, {address_of(pointer), bytes, use::read, site_of(self, code)}, code->alignment);
}

/// Where the common case finds its cells: an aligned access, to bytes that are known, from a place that is known.
template <std::size_t Bytes>
struct quick_access {
  static constexpr std::size_t step = Bytes < 4 ? 1 : 4;

  [[gnu::always_inline]] quick_access(const void* pointer, const source_place* code)
      : self(*watched_thread), shadow(find_chunk(address_of(pointer))), offset(address_of(pointer) % chunk_bytes) {
    const bool is_aligned = (offset & ((code->alignment - 1) | (Bytes < 4 ? Bytes - 1 : 3))) == 0;
    is_common = shadow != nullptr && is_aligned && code->known_frame == self.quick_frame &&
                (Bytes <= 4 || offset <= chunk_bytes - Bytes);
  }

  [[gnu::always_inline]] [[nodiscard]] cell& cell_at(std::size_t byte) const {
    return Bytes < 4 ? shadow->bytes[offset + byte] : shadow->words[(offset + byte) / 4];
  }

  [[gnu::always_inline]] [[nodiscard]] stamp own(use kind, const source_place* code) const {
    return {stamp::of(now, 0, kind, code->known_site).bits | self.rank_bits};
  }

  thread& self;
  chunk* shadow;
  std::size_t offset;
  bool is_common;
};

/// For a read of one cell, whose write comes before it, and which has other readers.
[[gnu::noinline]] void read_among_others(const void* pointer, const source_place* code, std::size_t bytes) {
  const thread& self = *watched_thread;
  chunk& shadow = *find_chunk(address_of(pointer));
  const std::size_t offset = address_of(pointer) % chunk_bytes;
  const record past = bytes < 4 ? shadow.byte_at(offset) : shadow.word_at(offset);
  if (may_clash(past, use::read)) return read_slowly(pointer, code, bytes);
  add_reader(self, past, stamp::of(now, self.rank, use::read, code->known_site));
}

/// The common case of a sum or the like: to a word that has only such atomics, in a launch without fences.
bool update_quickly(const void* pointer, const source_place* code) {
  const quick_access<4> made(pointer, code);
  if (!made.is_common || made.shadow->states_at<4>(made.offset) != usual_states<4>) return false;
  const cell& past = made.cell_at(0);
  return past.read.kind() == use::atomic_write && !past.read.has_more() && bounds.is_witness(past.read) &&
         plainly_before(past.write, made.self) && made.self.block->work->alone;
}

/// An access that may be to a flag.
void note_signal(thread& self, const access& made, const source_place* code, bool fails = false) {
  const scope reach = (code->traits & trait::for_block) != 0 ? scope::block : scope::device;
  const bool releases = writes(made.kind) && !fails && has_fenced(self);
  if (!check_slowly(self, made, code->alignment)) return;
  if (made.kind != use::volatile_write) acquire(self, made.at, reach, (code->traits & trait::relaxed) != 0);
  if (releases) release(self, made.at, reach);
}

std::uint64_t value_at(address at, std::size_t bytes) {
  std::uint64_t value = 0;
  std::memcpy(&value, reinterpret_cast<const void*>(at), std::min(bytes, sizeof value));
  return value;
}

/// Only a thread that looks at what it found can know that it was the last.
void note_step(thread& self, address at, const source_place* code) {
  if ((code->traits & trait::tests) != 0) self.step(at);
}

bool holds_lock(const thread& self, address at) { return self.has_history && self.lock.at == at; }

}  // namespace

template <std::size_t Bytes>
void note_sized_read(const void* pointer, const source_place* code) {
  const quick_access<Bytes> made(pointer, code);
  if (!made.is_common) [[unlikely]]
    return read_slowly(pointer, code, Bytes);
  constexpr std::size_t part = std::min<std::size_t>(Bytes, 8);
  for (std::size_t byte = 0; byte < Bytes; byte += part) {
    if (made.shadow->template states_at<part>(made.offset + byte) != usual_states<part>) [[unlikely]]
      return read_slowly(pointer, code, Bytes);
  }
  for (std::size_t byte = 0; byte < Bytes; byte += made.step) {
    cell& past = made.cell_at(byte);
    const stamp read = past.read;
    if (!plainly_before(past.write, made.self)) [[unlikely]]
      return read_slowly(pointer, code, Bytes);
    if ((read.bits & (stamp::kind_bits | stamp::more)) == 0) [[likely]] {
      if (bounds.is_witness(read)) continue;
      if (plainly_before(read, made.self)) {
        past.read = made.own(use::read, code);
        continue;
      }
    }
    return Bytes == made.step ? read_among_others(pointer, code, Bytes) : read_slowly(pointer, code, Bytes);
  }
}

[[gnu::noinline]] void note_store(const void* pointer, std::uint64_t value, const source_place* code,
                                  std::size_t bytes) {
  thread& self = *watched_thread;
  check_slowly(self, {address_of(pointer), bytes, use::write, site_of(self, code), &value}, code->alignment);
}

template <std::size_t Bytes>
void note_sized_write(const void* pointer, std::uint64_t value, const source_place* code) {
  const quick_access<Bytes> made(pointer, code);
  constexpr auto written = each_byte<Bytes>(state::written);
  if (!made.is_common || (made.shadow->template states_at<Bytes>(made.offset) | written) != usual_states<Bytes>)
      [[unlikely]]
    return note_store(pointer, value, code, Bytes);
  for (std::size_t byte = 0; byte < Bytes; byte += made.step) {
    const cell& past = made.cell_at(byte);
    if (!plainly_before(past.write, made.self) || past.read.has_more() || !plainly_before(past.read, made.self))
        [[unlikely]]
      return note_store(pointer, value, code, Bytes);
  }
  std::memcpy(&made.shadow->states[made.offset], &usual_states<Bytes>, Bytes);
  for (std::size_t byte = 0; byte < Bytes; byte += made.step) made.cell_at(byte) = {made.own(use::write, code), {}};
}

template void note_sized_read<1>(const void*, const source_place*);
template void note_sized_read<2>(const void*, const source_place*);
template void note_sized_read<4>(const void*, const source_place*);
template void note_sized_read<8>(const void*, const source_place*);
template void note_sized_read<16>(const void*, const source_place*);
template void note_sized_write<1>(const void*, std::uint64_t, const source_place*);
template void note_sized_write<2>(const void*, std::uint64_t, const source_place*);
template void note_sized_write<4>(const void*, std::uint64_t, const source_place*);
template void note_sized_write<8>(const void*, std::uint64_t, const source_place*);

void note_read(const void* pointer, std::size_t bytes, const source_place* code) { read_slowly(pointer, code, bytes); }

void note_write(const void* pointer, std::size_t bytes, const void* source, const source_place* code) {
  thread& self = *watched_thread;
  const access made{address_of(pointer), bytes, use::write, site_of(self, code), source};
  if (!check_slowly(self, made, code->alignment) || source == nullptr) return;
  pass_on_unwritten(made.at, address_of(source), bytes);
  if (self.block->gang_lanes != 0) copy_early(made.at, address_of(source), bytes);
}

void note_volatile_read(const void* pointer, std::size_t bytes, const source_place* code) {
  thread& self = *watched_thread;
  note_signal(self, {address_of(pointer), bytes, use::volatile_read, site_of(self, code)}, code);
  if ((code->traits & trait::polls) != 0) self.step(address_of(pointer));
}

void note_volatile_write(const void* pointer, std::size_t bytes, std::uint64_t value, const source_place* code) {
  thread& self = *watched_thread;
  const access made{address_of(pointer), bytes, use::volatile_write, site_of(self, code),
                    bytes <= sizeof value ? &value : nullptr};
  if (holds_lock(self, made.at)) give_lock(self, value);
  note_signal(self, made, code);
}

void note_fence(unsigned for_block) { fence(*watched_thread, for_block != 0 ? scope::block : scope::device); }

void note_atomic(const void* pointer, std::size_t bytes, atomic_use what, std::uint64_t value, std::uint64_t expected,
                 const source_place* code) {
  thread& self = *watched_thread;
  const address at = address_of(pointer);
  if (what == atomic_use::update && bytes == 4 && (code->traits & trait::for_block) == 0 &&
      update_quickly(pointer, code))
    return note_step(self, at, code);
  const chunk* const shadow = find_chunk(at);
  const std::uint8_t known = shadow != nullptr ? shadow->states[at % chunk_bytes] : 0;
  const bool may_fail = what == atomic_use::compare && (known & state::written) != 0 && at % bytes == 0;
  const bool fails = may_fail && value_at(at, bytes) != expected;
  if (what == atomic_use::compare) note_compare(self, at);
  const use changing = (code->traits & trait::for_block) != 0 ? use::block_atomic_write : use::atomic_write;
  const access made{at, bytes, what == atomic_use::load ? use::atomic_read : changing, site_of(self, code),
                    what == atomic_use::store ? &value : nullptr};
  // A thread that finds a lock taken has nothing to learn, and tells nothing.
  if (fails && expected != value && (code->traits & trait::may_lock) != 0 && (code->traits & trait::polls) != 0)
    return void(check_slowly(self, made, bytes));
  note_signal(self, made, code, fails);
  if (what == atomic_use::load || (known == 0 && (find_chunk(at) == nullptr || (state_of(at) & state::valid) == 0)))
    return;

  note_step(self, at, code);
  if (what == atomic_use::update || fails) return;
  if (holds_lock(self, at)) return give_lock(self, value);
  const std::uint64_t old = value_at(at, bytes);
  if ((code->traits & trait::may_lock) != 0 && old != value) take_lock(self, at, old, made.place);
}

void note_place(const source_place* code) { watched_thread->calls_at = site_of(*watched_thread, code); }

void note_entry(const source_place* caller) {
  thread& self = *watched_thread;
  ++self.calls;
  const site below = self.deeper == 0 && has_room_below(self.frame) ? site_of(self, caller) : self.frame;
  std::exchange(self.frame, below) == below ? void(++self.deeper) : void();
  if (self.quick_frame != thread::no_frame) self.quick_frame = self.frame;
}

void note_exit() {
  thread& self = *watched_thread;
  self.deeper != 0 ? --self.deeper : self.frame = site_nodes[self.frame].caller;
  if (self.quick_frame != thread::no_frame) self.quick_frame = self.frame;
  while (!self.locals.empty() && self.locals.back().calls == self.calls) self.locals.pop_back();
  --self.calls;
}

void note_callee(const void* function, const source_place* code) {
  static const void* last_known = nullptr;
  if (function == last_known || is_device_code(address_of(function), code)) return void(last_known = function);
  const thread& self = *watched_thread;
  find({word::host_pointer, site_of(self, code)}, [&] {
    return account{actor::of(self), "calls " + hex(address_of(function)) + ", which is no function of the device"};
  });
  fault(cudaErrorInvalidPc);
}

void note_local(const void* start, std::size_t bytes, std::size_t alignment) {
  thread& self = *watched_thread;
  self.has_history = true;
  self.locals.push_back({address_of(start), bytes, alignment, self.calls});
}

void note_outside(std::size_t offset, std::size_t bytes, std::size_t size, unsigned writes, unsigned is_local,
                  const source_place* code) {
  const thread& self = *watched_thread;
  report_outside(self, {offset, bytes, writes != 0 ? use::write : use::read, site_of(self, code)},
                 {0, size, is_local != 0 ? region_kind::local : region_kind::member});
}

void note_service_access(const void* pointer, std::size_t bytes, service_use what) {
  if (this_block == nullptr || !in_kernel()) return;
  thread& self = this_block->threads[thread_rank()];
  const access made{address_of(pointer), bytes, what == service_use::read ? use::read : use::write, self.calls_at};
  const chunk* const shadow = find_chunk(made.at);
  if (what == service_use::copy_begins) return begin_copy(self, made);
  if (what == service_use::write && shadow != nullptr &&
      (shadow->states[made.at % chunk_bytes] & state::in_flight) != 0)
    return land_copy(self, made);
  check_slowly(self, made, 1);
}

}  // namespace lockstep::detail::cpu::checked
