// How a CUDA thread waits for others.
//
// A block's threads run in a plain loop until one of them first has to wait. The block is then promoted: that thread
// and the later ones become fibers. Fibers run in phases. In a phase every thread that can run does so, in order, until
// it waits or returns; between phases the scheduler (src/block_scheduler.cpp) finds whose waits have ended.
#pragma once

#include <lockstep/cpu/indices.hpp>

namespace lockstep::detail::cpu {

enum class wait_kind : unsigned {
  barrier,   ///< For the block's threads that have not returned.
  tally,     ///< The same, summing `value`.
  grid,      ///< The same, and for the other blocks of a cooperative launch.
  warp,      ///< For the lanes in `mask` that have not returned, exchanging `value`.
  converge,  ///< For the end of the phase, to learn which lanes have reached the place that `value` stands for.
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
  wait_kind wait;
  unsigned long long value;
};

struct warp_state {
  unsigned long long values[32];  ///< Each lane's value in the exchange that it last finished.
  unsigned masks[32];             ///< Going in, the mask that a lane named; coming out, the lanes that took part.
};

struct block_state {
  fiber* running;  ///< Null until the block is promoted.
  fiber* fibers;
  warp_state* warps;
  unsigned long long tally;
  bool irregular;  ///< In this phase, a thread did something other than wait at a plain barrier.
  int patience;    ///< What the running thread may spend in `spin` before it lets others run.
};

extern __thread block_state block;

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

/// Suspends `self` until its wait has ended: by default, that of a plain barrier.
__attribute__((always_inline)) inline void suspend(fiber* self) {
  fiber* next = __builtin_expect(self->next != nullptr, 1) ? self->next : schedule(self);
  block.running = next;
  threadIdx = next->thread;
  switch_context(&self->saved, &next->saved);
}

__attribute__((always_inline)) inline void suspend(fiber* self, wait_kind wait, unsigned long long value = 0) {
  self->wait = wait;
  self->value = value;
  block.irregular = true;
  suspend(self);
}

/// The calling thread's place in its block.
inline unsigned thread_rank() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }

/// Notes an operation that may be one turn of a spin loop. One that changed nothing most likely is.
inline void spin(bool changed_memory) {
  block.patience -= changed_memory ? 1 : 256;
  if (__builtin_expect(block.patience < 0, 0)) yield();
}

}  // namespace lockstep::detail::cpu
