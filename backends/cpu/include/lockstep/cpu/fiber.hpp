// How a CUDA thread waits for others.
//
// A block's threads run in a plain loop until one of them first has to wait. The block is then promoted: that thread
// and the later ones become fibers. Fibers run in phases. In a phase every thread that can run does so, in order, until
// it waits or returns; between phases the scheduler (src/block_scheduler.cpp) finds whose waits have ended.
// An exchange of a whole warp needs no scheduler: its last lane goes back to its first, while they are still in cache.
#pragma once

#include <lockstep/cpu/indices.hpp>

namespace lockstep::detail::cpu {

enum class wait_kind : unsigned short {
  barrier,   ///< For the block's threads that have not returned.
  tally,     ///< The same, summing the posted values.
  grid,      ///< The same, and for the other blocks of a cooperative launch.
  warp,      ///< For the lanes in `mask` that have not returned, exchanging the posted values.
  converge,  ///< For the end of the phase, to learn which lanes have reached the place that the posted value names.
  yield,     ///< For the end of the phase.
  returned,
};

struct context {
  void* stack;
  void* frame;
  void* base;  ///< rbx: clang may reserve it, and then ignores a clobber.
  void (*resume)();
};

struct alignas(64) fiber {
  context saved;
  fiber* next;  ///< Runs next in this phase. Null sends the thread to the scheduler.
  index3 thread;
  unsigned mask;  ///< The lanes that a warp call names. After `converge`, those that have.
  unsigned short rank;
  wait_kind wait;
};

struct warp_state {
  unsigned long long values[2][32];  ///< By lane. They take turns: one is posted to while the other is read.
  unsigned posting;
  unsigned live;     ///< The lanes that had not returned before this phase.
  unsigned arrived;  ///< The lanes that have begun, in this phase, to wait for the whole warp.
  int laps;          ///< How many more such waits may end in this phase, before other warps get a turn.
};

/// What a thread adds to `block_state::events` when it suspends. From their sum the scheduler can tell, without
/// looking at each thread, that all did the same. A plain barrier and a wait for the whole warp add nothing.
constexpr unsigned long long return_event = 1;
constexpr unsigned long long other_event = 1 << 16;

struct block_state {
  fiber* running;  ///< Null until the block is promoted.
  fiber* fibers;
  warp_state* warps;
  unsigned long long tally;
  unsigned long long events;
  int patience;                     ///< What the running thread may spend in `spin` before it lets others run.
  unsigned long long shared_start;  ///< Of addresses that only this block can reach.
  unsigned long long shared_bytes;
};

extern __thread block_state block;

constexpr int full_patience = 1 << 16;

/// Promotes the block, and returns the calling thread's fiber.
fiber* promote();

/// Returns the fiber to run after `self`, which may be `self`.
fiber* schedule(fiber* self);

/// Lets the block's other threads run, or if it has none, the machine's.
void yield();

/// Abandons the running block and those not yet started. The next runtime call returns `error`, a `cudaError_t`.
[[noreturn]] void fault(int error);

/// Keeps no register but those in `context`: the compiler spills only what is live, which is usually little.
__attribute__((always_inline)) inline void switch_context(context* from, context* to) {
  __asm__ volatile(
      "leaq 1f(%%rip), %%rax\n\t"
      "movq %%rsp, (%0)\n\t"
      "movq %%rbp, 8(%0)\n\t"
      "movq %%rbx, 16(%0)\n\t"
      "movq %%rax, 24(%0)\n\t"
      "movq (%1), %%rsp\n\t"
      "movq 8(%1), %%rbp\n\t"
      "movq 16(%1), %%rbx\n\t"
      "jmpq *24(%1)\n"
      "1:"
      : "+D"(from), "+S"(to)
      :
      : "memory", "cc", "rax", "rcx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "st", "st(1)",
        "st(2)", "st(3)", "st(4)", "st(5)", "st(6)", "st(7)", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6",
        "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15"
#ifdef __AVX512F__
        ,
        "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24", "xmm25", "xmm26", "xmm27",
        "xmm28", "xmm29", "xmm30", "xmm31", "k0", "k1", "k2", "k3", "k4", "k5", "k6", "k7"
#endif
  );
}

inline fiber* this_fiber() { return __builtin_expect(block.running != nullptr, 1) ? block.running : promote(); }

/// How far ahead `switch_to` fetches a stack. The array of fibers has that many spare at its end.
constexpr unsigned fibers_ahead = 3;

__attribute__((always_inline)) inline void switch_to(fiber* self, fiber* next) {
  __builtin_prefetch(next[fibers_ahead].saved.stack);
  block.running = next;
  threadIdx = next->thread;
  switch_context(&self->saved, &next->saved);
}

inline fiber* successor(fiber* self) {
  return __builtin_expect(self->next != nullptr, 1) ? self->next : schedule(self);
}

/// Suspends `self` until its wait has ended: by default, that of a plain barrier.
__attribute__((always_inline)) inline void suspend(fiber* self) { switch_to(self, successor(self)); }

__attribute__((always_inline)) inline void suspend(fiber* self, wait_kind wait,
                                                   unsigned long long event = other_event) {
  self->wait = wait;
  block.events += event;
  suspend(self);
}

/// The outcome of an exchange. Valid until the caller next waits.
struct exchange {
  const unsigned long long* values;  ///< By lane.
  unsigned lanes;                    ///< Those that took part.
  unsigned lane;                     ///< The caller's.
};

/// Posts a value and waits.
__attribute__((always_inline)) inline exchange meet(wait_kind wait, unsigned mask, unsigned long long value) {
  fiber* self = this_fiber();
  const unsigned lane = self->rank % 32U;
  warp_state& warp = block.warps[self->rank / 32U];
  warp.values[warp.posting][lane] = value;
  self->mask = mask;
  self->wait = wait;
  const bool whole_warp = wait == wait_kind::warp && mask == 0xffffffff;
  if (whole_warp) {
    warp.arrived |= 1U << lane;
  } else {
    block.events += other_event;
  }

  fiber* next = nullptr;
  if (whole_warp && __builtin_expect(warp.arrived == warp.live, 0) && warp.laps > 0) {
    --warp.laps;
    warp.arrived = 0;
    warp.posting ^= 1;
    next = self - lane + __builtin_ctz(warp.live);
  } else {
    next = successor(self);
  }
  switch_to(self, next);
  self->wait = wait_kind::barrier;
  return {warp.values[warp.posting ^ 1], (wait == wait_kind::converge ? self->mask : mask) & warp.live, lane};
}

/// The calling thread's place in its block.
inline unsigned thread_rank() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }

/// Notes an operation that may be one turn of a spin loop. One that changed nothing most likely is.
inline void spin(bool changed_memory) {
  block.patience -= changed_memory ? 1 : 256;
  if (__builtin_expect(block.patience < 0, 0)) yield();
}

}  // namespace lockstep::detail::cpu
