// Switches from one fiber to the next.
#pragma once

#include <lockstep/cpu/fiber.hpp>

namespace lockstep::detail::cpu {

// It keeps no register but those in `context`. Its arguments must name all others that may be in use.
#define LOCKSTEP_SWITCH(...)      \
  __asm__ volatile(               \
      "leaq 1f(%%rip), %%rax\n\t" \
      "movq %%rsp, (%0)\n\t"      \
      "movq %%rbp, 8(%0)\n\t"     \
      "movq %%rbx, 16(%0)\n\t"    \
      "movq %%rax, 24(%0)\n\t"    \
      "movq (%1), %%rsp\n\t"      \
      "movq 8(%1), %%rbp\n\t"     \
      "movq 16(%1), %%rbx\n\t"    \
      "jmpq *24(%1)\n"            \
      "1:"                        \
      : "+D"(from), "+S"(to)      \
      :                           \
      : "memory", "cc", "rax", "rcx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15" __VA_ARGS__)

// A function with a target attribute has more registers than its file. clang lets any code name those.
#if defined(__AVX512F__) || defined(__clang__)
#define LOCKSTEP_AVX512_REGISTERS                                                                               \
  , "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24", "xmm25", "xmm26", "xmm27", \
      "xmm28", "xmm29", "xmm30", "xmm31", "k0", "k1", "k2", "k3", "k4", "k5", "k6", "k7"
#else
#define LOCKSTEP_AVX512_REGISTERS
#endif

#if defined(__APX_F__) || (defined(__clang__) && __clang_major__ >= 18)
#define LOCKSTEP_APX_REGISTERS \
  , "r16", "r17", "r18", "r19", "r20", "r21", "r22", "r23", "r24", "r25", "r26", "r27", "r28", "r29", "r30", "r31"
#else
#define LOCKSTEP_APX_REGISTERS
#endif

#ifdef __clang__
#define LOCKSTEP_AMX_REGISTERS , "tmm0", "tmm1", "tmm2", "tmm3", "tmm4", "tmm5", "tmm6", "tmm7"
#else
#define LOCKSTEP_AMX_REGISTERS  // g++ keeps no values there.
#endif

#if defined(LOCKSTEP_DETAIL_HOST_LOOPS) && !defined(__clang__) && \
    (!defined(__AVX512F__) || (__GNUC__ >= 14 && !defined(__APX_F__)))

/// g++ knows registers that this file cannot name. A call loses them all, whatever its caller's target.
__attribute__((noipa, visibility("hidden"))) inline void switch_context(context* from, context* to) {
  LOCKSTEP_SWITCH();
}

#else

/// The compiler spills only what is live, which is usually little.
__attribute__((always_inline)) inline void switch_context(context* from, context* to) {
  LOCKSTEP_SWITCH(, "st", "st(1)", "st(2)", "st(3)", "st(4)", "st(5)", "st(6)", "st(7)", "mm0", "mm1", "mm2", "mm3",
                  "mm4", "mm5", "mm6", "mm7", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8",
                  "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14",
                  "xmm15" LOCKSTEP_AVX512_REGISTERS LOCKSTEP_APX_REGISTERS LOCKSTEP_AMX_REGISTERS);
}

#endif

#undef LOCKSTEP_SWITCH
#undef LOCKSTEP_AVX512_REGISTERS
#undef LOCKSTEP_APX_REGISTERS
#undef LOCKSTEP_AMX_REGISTERS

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
  return {warp.values[warp.posting ^ 1], mask & warp.live, lane};
}

/// Waits at a convergence point, and returns the lanes that go on from it together. See scheduler/convergence.hpp.
inline unsigned converge_at(unsigned long long point, loop_turn turn) {
  fiber* self = this_fiber();
  const unsigned lane = self->rank % 32U;
  warp_state& warp = block.warps[self->rank / 32U];
  warp.values[warp.posting][lane] = point;
  self->mask = static_cast<unsigned>(turn);
  self->wait = wait_kind::converge;
  block.events += other_event;
  warp.gathered = (warp.point == point ? warp.gathered : 0) | 1U << lane;
  warp.point = point;

  fiber* next = nullptr;
  if (__builtin_expect(warp.gathered == warp.running, 0) && point < warp.next_point && turn == loop_turn::works) {
    warp.gathered = 0;
    next = self - lane + __builtin_ctz(warp.running);
  } else {
    next = successor(self);
  }
  switch_to(self, next);
  const bool scheduled = self->wait != wait_kind::converge;
  self->wait = wait_kind::barrier;
  return scheduled ? self->mask : warp.running;
}

}  // namespace lockstep::detail::cpu
