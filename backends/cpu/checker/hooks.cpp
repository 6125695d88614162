// What instrumented code calls for each load, store, atomic, fence and call.
#include <cstring>

#include "host.hpp"
#include "races.hpp"
#include "services.hpp"
#include "sites.hpp"
#include "sources.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

[[gnu::always_inline]] inline bool is_local(const thread& self, address at) {
  address stack = 0;
  __asm__("movq %%rsp, %0" : "=r"(stack));
  return at - stack < self.stack_top - stack;
}

[[gnu::always_inline]] inline site site_of(const thread& self, const source_place* code) {
  return site_at(self.frame, code_of(code));
}

/// The common case, of an aligned access to bytes that are known and need no report. Returns whether this was it.
template <std::size_t Bytes>
[[gnu::always_inline]] inline bool check_quickly(const thread& self, address at, use kind, const source_place* code) {
  using states =
      std::conditional_t<Bytes == 1, std::uint8_t, std::conditional_t<Bytes == 2, std::uint16_t, std::uint32_t>>;
  constexpr auto each = static_cast<states>(0x01010101);
  constexpr std::uint8_t usual = state::valid | state::written | (Bytes < 4 ? state::split : 0);
  chunk* const shadow = find_chunk(at);
  const std::size_t offset = at % chunk_bytes;
  if (shadow == nullptr || at % sizeof(states) != 0 || offset > chunk_bytes - Bytes) return false;
  std::array<states, Bytes / sizeof(states)> found;
  std::memcpy(found.data(), &shadow->states[offset], Bytes);
  if (found[0] == each * state::ignored) return true;
  for (const states bits : found) {
    if ((kind == use::write ? bits | each * state::written : bits) != each * usual) return false;
  }
  if (kind == use::write) std::memset(&shadow->states[offset], usual, Bytes);
  const access made{at, Bytes, kind, site_of(self, code)};
  cell* const cells = Bytes < 4 ? &shadow->bytes[offset] : &shadow->words[offset / 4];
  for (std::size_t i = 0; i < (Bytes < 4 ? Bytes : Bytes / 4); ++i) touch(self, cells[i], made);
  return true;
}

void report_misaligned(const thread& self, address at, std::size_t alignment, const source_place* code) {
  if (at % alignment == 0 || is_local(self, at)) return;  // On a GPU a local is most likely in registers.
  const unwatched checker;
  find({word::misaligned, site_of(self, code)}, [&] {
    const region* const memory = memory_at(at);
    const std::string where =
        memory != nullptr ? "offset " + std::to_string(at - memory->start) + " of " + region_text(*memory) : hex(at);
    return account{actor::of(self), "needs a multiple of " + std::to_string(alignment) + " bytes, but uses " + where,
                   "", memory};
  });
}

/// An access that may be to a flag.
struct signal {
  const void* pointer;
  std::size_t bytes;
  std::size_t alignment;
  use kind;
  bool acquires;
  bool relaxed = false;
  bool blind = false;
};

void note_signal(signal made, const source_place* code) {
  const auto at = reinterpret_cast<address>(made.pointer);
  thread* const self = watched_thread;
  if (is_local(*self, at)) return;
  if ((at & (made.alignment - 1)) != 0) report_misaligned(*self, at, made.alignment, code);
  const unwatched checker;
  const bool releases = writes(made.kind) && has_fenced(*self);
  if (releases && made.kind == use::volatile_write) made.kind = use::fenced_write;
  if (made.acquires) acquire(*self, at, made.relaxed);
  const bool followed = (made.bytes == 4 && check_quickly<4>(*self, at, made.kind, code)) ||
                        check_access(*self, {at, made.bytes, made.kind, site_of(*self, code)}, made.blind);
  if (followed && releases) release(*self, at);
}

template <use Kind>
[[gnu::always_inline]] inline void note(const void* pointer, std::size_t bytes, std::size_t alignment,
                                        const source_place* code) {
  const auto at = reinterpret_cast<address>(pointer);
  const thread& self = *watched_thread;
  if (is_local(self, at) || bytes == 0) return;
  if ((at & (alignment - 1)) != 0) report_misaligned(self, at, alignment, code);
  const bool done = bytes == 4    ? check_quickly<4>(self, at, Kind, code)
                    : bytes == 8  ? check_quickly<8>(self, at, Kind, code)
                    : bytes == 16 ? check_quickly<16>(self, at, Kind, code)
                    : bytes == 2  ? check_quickly<2>(self, at, Kind, code)
                                  : bytes == 1 && check_quickly<1>(self, at, Kind, code);
  if (!done) check_access(self, {at, bytes, Kind, site_of(self, code)});
}

}  // namespace

void note_read(const void* pointer, std::size_t bytes, std::size_t alignment, const source_place* code) {
  note<use::read>(pointer, bytes, alignment, code);
}

void note_write(const void* pointer, std::size_t bytes, std::size_t alignment, const source_place* code) {
  note<use::write>(pointer, bytes, alignment, code);
}

void note_volatile_read(const void* pointer, std::size_t bytes, std::size_t alignment, const source_place* code) {
  note_signal({pointer, bytes, alignment, use::volatile_read, true}, code);
}

void note_volatile_write(const void* pointer, std::size_t bytes, std::size_t alignment, const source_place* code) {
  note_signal({pointer, bytes, alignment, use::volatile_write, false}, code);
}

void note_fence(unsigned for_block) {
  thread& self = *watched_thread;
  const unwatched checker;
  fence(self, for_block != 0 ? scope::block : scope::device);
}

void note_atomic(const void* pointer, std::size_t bytes, atomic_use what, unsigned acquires, const source_place* code) {
  if (const thread& self = *watched_thread; what == atomic_use::compare) {
    const unwatched checker;
    note_compare(self, reinterpret_cast<address>(pointer));
  }
  const use kind = what == atomic_use::load ? use::atomic_read : use::atomic_write;
  note_signal({pointer, bytes, bytes, kind, true, acquires == 0, what == atomic_use::store}, code);
}

void note_place(const source_place* code) { watched_thread->calls_at = site_of(*watched_thread, code); }

void note_entry(const source_place* caller) {
  thread& self = *watched_thread;
  const site below = self.deeper == 0 && has_room_below(self.frame) ? site_of(self, caller) : self.frame;
  std::exchange(self.frame, below) == below ? void(++self.deeper) : void();
}

void note_exit() {
  thread& self = *watched_thread;
  self.deeper != 0 ? --self.deeper : self.frame = site_nodes[self.frame].caller;
}

void note_from_host(const void* pointer, std::size_t bytes, bool writes, bool is_plain) {
  const use plain = writes ? use::write : use::read;
  const use signal = writes ? use::volatile_write : use::volatile_read;
  note_host_access(reinterpret_cast<address>(pointer), bytes, is_plain ? plain : signal);
}

}  // namespace lockstep::detail::cpu::checked
