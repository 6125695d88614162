// What instrumented code calls for each load, store and call. The names are ThreadSanitizer's, which is not linked.
#include <cstring>

#include <lockstep/cpu/checked_steps.hpp>

#include "host.hpp"
#include "races.hpp"
#include "sites.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

[[gnu::always_inline]] inline bool is_local(const thread& self, address at) {
  address stack = 0;
  __asm__("movq %%rsp, %0" : "=r"(stack));
  return at - stack < self.stack_top - stack;
}

[[gnu::always_inline]] inline site site_of(const thread& self, const void* code) {
  return site_at(self.frame, reinterpret_cast<address>(code));
}

/// The common case, of an aligned access to bytes that are known and need no report. Returns whether this was it.
template <std::size_t Bytes>
[[gnu::always_inline]] inline bool check_quickly(const thread& self, address at, use kind, const void* code) {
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

void note_range(const void* pointer, std::size_t bytes, use kind, const void* code) {
  const auto at = reinterpret_cast<address>(pointer);
  const thread* const self = watched_thread;
  if (bytes == 0) return;
  if (self == nullptr) return note_host_access(at, bytes, kind);
  if (is_local(*self, at) || (bytes == 16 && check_quickly<16>(*self, at, kind, code))) return;
  check_access(*self, {at, bytes, kind, site_of(*self, code)});
}

[[gnu::noinline]] void note_slowly(const thread& self, address at, std::size_t bytes, use kind, const void* code) {
  check_access(self, {at, bytes, kind, site_of(self, code)});
}

template <std::size_t Bytes, use Kind>
[[gnu::noinline]] void note_for_host(address at) {
  note_host_access(at, Bytes, Kind);
}

template <std::size_t Bytes, use Kind>
[[gnu::noinline]] void note_far(const thread& self, address at, const void* code) {
  if (!check_quickly<Bytes>(self, at, Kind, code)) note_slowly(self, at, Bytes, Kind, code);
}

/// Most accesses are to locals and to the runtime's variables, and return from here without a frame.
template <std::size_t Bytes, use Kind>
[[gnu::always_inline]] inline void note(const void* pointer, const void* code) {
  const auto at = reinterpret_cast<address>(pointer);
  const thread* const self = watched_thread;
  const chunk* const shadow = find_chunk(at);
  if (self == nullptr) return shadow == nullptr ? void() : note_for_host<Bytes, Kind>(at);
  if (is_local(*self, at) || (shadow != nullptr && shadow->states[at % chunk_bytes] == state::ignored)) return;
  note_far<Bytes, Kind>(*self, at, code);
}

void report_misaligned(const thread& self, address at, std::size_t alignment, const void* code) {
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

void note_signal(signal made, const void* code) {
  const auto at = reinterpret_cast<address>(made.pointer);
  thread* const self = watched_thread;
  if (self == nullptr) return note_host_access(at, made.bytes, made.kind);
  if (self->in_atomic || is_local(*self, at)) return;
  if ((at & (made.alignment - 1)) != 0) report_misaligned(*self, at, made.alignment, code);
  const unwatched checker;
  const bool releases = writes(made.kind) && has_fenced(*self);
  if (releases && made.kind == use::volatile_write) made.kind = use::fenced_write;
  if (made.acquires) acquire(*self, at, made.relaxed);
  const bool followed = (made.bytes == 4 && check_quickly<4>(*self, at, made.kind, code)) ||
                        check_access(*self, {at, made.bytes, made.kind, site_of(*self, code)}, made.blind);
  if (followed && releases) release(*self, at);
}

/// It may be one turn of a spin loop. The load follows the call, so others must run first.
void note_volatile_read(const void* pointer, std::size_t bytes, std::size_t alignment, const void* code) {
  if (const thread* const self = watched_thread;
      self != nullptr && !is_local(*self, reinterpret_cast<address>(pointer))) {
    block.patience -= 15;
    spin(true);
  }
  note_signal({pointer, bytes, alignment, use::volatile_read, true}, code);
}

void note_fence(scope reach) {
  thread* const self = watched_thread;
  if (self == nullptr || self->in_atomic) return;
  const unwatched checker;
  fence(*self, reach);
}

void note_atomic(const void* pointer, std::size_t bytes, atomic_use what, bool relaxed, const void* code) {
  if (const thread* const self = watched_thread; self != nullptr && what == atomic_use::compare && !self->in_atomic) {
    const unwatched checker;
    note_compare(*self, reinterpret_cast<address>(pointer));
  }
  const use kind = what == atomic_use::load ? use::atomic_read : use::atomic_write;
  note_signal({pointer, bytes, bytes, kind, true, relaxed, what == atomic_use::store}, code);
}

/// One of C++'s, which orders only as it was asked to.
void note_ordered(const void* pointer, std::size_t bytes, atomic_use what, int order, const void* code) {
  order &= 0xff;  // The rest are hints.
  if (what != atomic_use::load) order_as(order);
  note_atomic(pointer, bytes, what, order == __ATOMIC_RELAXED || order == __ATOMIC_RELEASE, code);
}

}  // namespace

atomic::atomic(const void* address, size_t bytes, atomic_use use) {
  note_atomic(address, bytes, use, false, __builtin_return_address(0));
  if (watched_thread != nullptr) watched_thread->in_atomic = true;
}

atomic::~atomic() {
  if (watched_thread != nullptr) watched_thread->in_atomic = false;
}

void order_as(int order) {
  if (order >= __ATOMIC_RELEASE) note_fence(scope::device);
}

void load_volatile(void* to, const void* from, size_t bytes, size_t alignment) {
  note_volatile_read(from, bytes, alignment, __builtin_return_address(0));
  std::memcpy(to, from, bytes);
}

void store_volatile(void* to, const void* from, size_t bytes, size_t alignment) {
  note_signal({to, bytes, alignment, use::volatile_write, false}, __builtin_return_address(0));
  std::memcpy(to, from, bytes);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parts of names

#define LOCKSTEP_CALLER __builtin_return_address(0)

#define LOCKSTEP_ACCESS_HOOKS(prefix, bytes)                                                         \
  void prefix##read##bytes(void* at) { note<bytes, use::read>(at, LOCKSTEP_CALLER); }                \
  void prefix##write##bytes(void* at) { note<bytes, use::write>(at, LOCKSTEP_CALLER); }              \
  void prefix##volatile_read##bytes(void* at) { note_volatile_read(at, bytes, 1, LOCKSTEP_CALLER); } \
  void prefix##volatile_write##bytes(void* at) {                                                     \
    note_signal({at, bytes, 1, use::volatile_write, false}, LOCKSTEP_CALLER);                        \
  }

#define LOCKSTEP_UPDATE_HOOK(bits, T, name, builtin, what)                 \
  T __tsan_atomic##bits##_##name(T* at, T value, int order) {              \
    note_ordered(at, sizeof(T), atomic_use::what, order, LOCKSTEP_CALLER); \
    return builtin(at, value, __ATOMIC_SEQ_CST);                           \
  }

#define LOCKSTEP_COMPARE_HOOK(bits, T, strength)                                                                   \
  int __tsan_atomic##bits##_compare_exchange_##strength(T* at, T* expected, T value, int order, int /*failure*/) { \
    note_ordered(at, sizeof(T), atomic_use::compare, order, LOCKSTEP_CALLER);                                      \
    return __atomic_compare_exchange_n(at, expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);            \
  }

#define LOCKSTEP_ATOMIC_HOOKS(bits, T)                                                                   \
  T __tsan_atomic##bits##_load(T* at, int order) {                                                       \
    note_ordered(at, sizeof(T), atomic_use::load, order, LOCKSTEP_CALLER);                               \
    return __atomic_load_n(at, __ATOMIC_SEQ_CST);                                                        \
  }                                                                                                      \
  T __tsan_atomic##bits##_compare_exchange_val(T* at, T expected, T value, int order, int /*failure*/) { \
    note_ordered(at, sizeof(T), atomic_use::compare, order, LOCKSTEP_CALLER);                            \
    return __sync_val_compare_and_swap(at, expected, value);                                             \
  }                                                                                                      \
  LOCKSTEP_COMPARE_HOOK(bits, T, strong)                                                                 \
  LOCKSTEP_COMPARE_HOOK(bits, T, weak)                                                                   \
  LOCKSTEP_UPDATE_HOOK(bits, T, store, __atomic_exchange_n, store)                                       \
  LOCKSTEP_UPDATE_HOOK(bits, T, exchange, __atomic_exchange_n, store)                                    \
  LOCKSTEP_UPDATE_HOOK(bits, T, fetch_add, __atomic_fetch_add, update)                                   \
  LOCKSTEP_UPDATE_HOOK(bits, T, fetch_sub, __atomic_fetch_sub, update)                                   \
  LOCKSTEP_UPDATE_HOOK(bits, T, fetch_and, __atomic_fetch_and, update)                                   \
  LOCKSTEP_UPDATE_HOOK(bits, T, fetch_or, __atomic_fetch_or, update)                                     \
  LOCKSTEP_UPDATE_HOOK(bits, T, fetch_xor, __atomic_fetch_xor, update)                                   \
  LOCKSTEP_UPDATE_HOOK(bits, T, fetch_nand, __atomic_fetch_nand, update)

// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

LOCKSTEP_ACCESS_HOOKS(__tsan_, 1)
LOCKSTEP_ACCESS_HOOKS(__tsan_, 2)
LOCKSTEP_ACCESS_HOOKS(__tsan_, 4)
LOCKSTEP_ACCESS_HOOKS(__tsan_, 8)
LOCKSTEP_ACCESS_HOOKS(__tsan_, 16)
LOCKSTEP_ACCESS_HOOKS(__tsan_unaligned_, 2)
LOCKSTEP_ACCESS_HOOKS(__tsan_unaligned_, 4)
LOCKSTEP_ACCESS_HOOKS(__tsan_unaligned_, 8)
LOCKSTEP_ACCESS_HOOKS(__tsan_unaligned_, 16)
LOCKSTEP_ATOMIC_HOOKS(8, std::uint8_t)
LOCKSTEP_ATOMIC_HOOKS(16, std::uint16_t)
LOCKSTEP_ATOMIC_HOOKS(32, std::uint32_t)
LOCKSTEP_ATOMIC_HOOKS(64, std::uint64_t)

void __tsan_read_range(void* at, std::size_t bytes) { note_range(at, bytes, use::read, LOCKSTEP_CALLER); }
void __tsan_write_range(void* at, std::size_t bytes) { note_range(at, bytes, use::write, LOCKSTEP_CALLER); }
void __tsan_vptr_read(void* at) { note<8, use::read>(at, LOCKSTEP_CALLER); }
void __tsan_vptr_update(void* at, void* /*table*/) { note<8, use::write>(at, LOCKSTEP_CALLER); }
void __tsan_ignore_thread_begin() {}
void __tsan_ignore_thread_end() {}

void __tsan_atomic_thread_fence(int order) {
  if (order != __ATOMIC_RELAXED) note_fence(scope::device);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

void __tsan_atomic_signal_fence(int /*order*/) { note_fence(scope::block); }

void __tsan_func_entry(void* caller) {
  thread* const self = watched_thread;
  if (self == nullptr) return;
  const site below = self->deeper == 0 && has_room_below(self->frame) ? site_of(*self, caller) : self->frame;
  std::exchange(self->frame, below) == below ? void(++self->deeper) : void();
}

void __tsan_func_exit() {
  thread* const self = watched_thread;
  if (self == nullptr) return;
  self->deeper != 0 ? --self->deeper : self->frame = site_nodes[self->frame].caller;
}

void* lockstep_detail_memmove(void* to, const void* from, std::size_t bytes) {
  note_range(from, bytes, use::read, LOCKSTEP_CALLER);
  note_range(to, bytes, use::write, LOCKSTEP_CALLER);
  return std::memmove(to, from, bytes);
}

void* lockstep_detail_memset(void* to, int value, std::size_t bytes) {
  note_range(to, bytes, use::write, LOCKSTEP_CALLER);
  return std::memset(to, value, bytes);
}

[[gnu::alias("lockstep_detail_memmove")]] void* __tsan_memcpy(void* to, const void* from, std::size_t bytes);
[[gnu::alias("lockstep_detail_memmove")]] void* __tsan_memmove(void* to, const void* from, std::size_t bytes);
[[gnu::alias("lockstep_detail_memset")]] void* __tsan_memset(void* to, int value, std::size_t bytes);

void lockstep_detail_require_alignment(address at, std::size_t alignment) {
  if ((at & (alignment - 1)) != 0 && watched_thread != nullptr)
    report_misaligned(*watched_thread, at, alignment, LOCKSTEP_CALLER);
}

/// The start of what UndefinedBehaviorSanitizer passes to its handler.
struct type_mismatch {
  const char* file;
  unsigned line;
  unsigned column;
  const void* type;
  unsigned char log_alignment;
};

void lockstep_detail_misaligned(const type_mismatch* check, address at) {
  if (watched_thread != nullptr)
    report_misaligned(*watched_thread, at, std::size_t{1} << check->log_alignment, LOCKSTEP_CALLER);
}

}  // extern "C"

}  // namespace lockstep::detail::cpu::checked
