// How a CUDA thread waits for others.
//
// A block's threads run in a plain loop until one of them first has to wait. The block is then promoted: that thread
// and the later ones become fibers. Fibers run in phases. In a phase every thread that can run does so, in order, until
// it waits or returns; between phases the scheduler (block_scheduler.cpp) finds whose waits have ended.
// An exchange of a whole warp needs no scheduler: its last lane goes back to its first, while they are still in cache.
#pragma once

#include <lockstep/cpu/host_loops/indices.hpp>
#include <lockstep/cpu/poll_kind.hpp>

namespace lockstep::detail::cpu {

enum class wait_kind : unsigned short {
  barrier,   ///< For the block's threads that have not returned.
  tally,     ///< The same, summing the posted values.
  grid,      ///< The same, and for the other blocks of a cooperative launch.
  warp,      ///< For the lanes in `mask` that have not returned, exchanging the posted values.
  converge,  ///< For the lanes that have yet to reach the convergence point that the posted value names.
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
  unsigned mask;  ///< The lanes that a warp call names. For `converge` a `loop_turn`, and then the lanes that came.
  unsigned short rank;
  wait_kind wait;
  unsigned short depth;  ///< Of the calls that it is in, counting those with convergence points.
  unsigned short turns;  ///< That it has ended at convergence points, of loops that may be waits.
};

struct warp_state {
  unsigned long long values[2][32];  ///< By lane. They take turns: one is posted to while the other is read.
  unsigned posting;
  unsigned live;      ///< The lanes that had not returned before this phase.
  unsigned arrived;   ///< The lanes that have begun, in this phase, to wait for the whole warp.
  int laps;           ///< How many more such waits may end in this phase, before other warps get a turn.
  unsigned running;   ///< The lanes of this phase, if they may pass a convergence point without the scheduler.
  unsigned gathered;  ///< Those that have come to `point`.
  unsigned long long point;
  unsigned long long next_point;  ///< The lowest at which other lanes wait.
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
  bool has_changed_memory;          ///< By an atomic, since the scheduler last looked.
  unsigned long long shared_start;  ///< Of addresses that only this block can reach.
  unsigned long long shared_bytes;
};

extern __thread block_state block;

constexpr int full_patience = 1 << 16;
constexpr int poll_cost = 256;
constexpr int clock_cost = full_patience / 4;  ///< Threads that wait for a time to pass should do so together.

/// Promotes the block, and returns the calling thread's fiber.
fiber* promote();

/// Returns the fiber to run after `self`, which may be `self`.
fiber* schedule(fiber* self);

/// Lets the block's other threads run; and if they all wait too, other blocks and the machine's other work.
void yield(poll_kind kind = poll_kind::yielded, const volatile void* address = nullptr, const char* place = nullptr);

/// Abandons the running block and those not yet started. The next runtime call returns `error`, a `cudaError_t`.
[[noreturn]] void fault(int error);

/// The outcome of an exchange. Valid until the caller next waits.
struct exchange {
  const unsigned long long* values;  ///< By lane.
  unsigned lanes;                    ///< Those that took part.
  unsigned lane;                     ///< The caller's.
};

/// The calling thread's place in its block.
inline unsigned thread_rank() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }

/// Notes an operation that may be one turn of a spin loop.
inline void spin(poll_kind kind, const volatile void* address = nullptr, const char* place = nullptr) {
  if (kind == poll_kind::changed) block.has_changed_memory = true;
  const int cost = kind == poll_kind::clock ? clock_cost : poll_cost;
  block.patience -= kind == poll_kind::changed || kind == poll_kind::read ? 1 : cost;
  if (__builtin_expect(block.patience < 0, 0)) yield(kind, address, place);
}

inline void spin_on_atomic(const volatile void* address, bool changed) {
  spin(changed ? poll_kind::changed : poll_kind::unchanged, address);
}

}  // namespace lockstep::detail::cpu
