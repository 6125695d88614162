// The primitives of compiled kernels, on fibers.
#include <cstdio>

#include <lockstep/cpu/compiled/primitives.hpp>
#include <lockstep/cpu/steps.hpp>

#include "api/card.hpp"
#include "api/status.hpp"
#include "launch.hpp"
#include "scheduler/block_scheduler.hpp"

namespace lockstep::detail::cpu {

extern "C" {

unsigned lockstep_device_lane() noexcept { return step::lane(); }
unsigned lockstep_device_is_split() noexcept { return 0; }

void lockstep_device_barrier() noexcept { step::barrier(); }
unsigned lockstep_device_count_at_barrier(unsigned counted) noexcept { return step::count_at_barrier(counted != 0); }
void lockstep_device_grid_barrier() noexcept { step::grid_barrier(); }
void lockstep_wait_for_grid() noexcept { wait_for_grid_in_vectors(); }

// A warp counts as 32 threads, however many of them there are.
unsigned lockstep_device_named_barrier(unsigned number, unsigned threads, unsigned waits, unsigned counted) noexcept {
  named_barrier& barrier = named_barriers().at(number % named_barriers().size());
  const exchange met = meet(wait_kind::warp, ~0U, counted != 0 ? 1 : 0);
  const unsigned votes = lanes_with(met, 1);
  const unsigned phase = barrier.phase;
  const bool speaks = met.lane == static_cast<unsigned>(31 - __builtin_clz(met.lanes));
  step::sync_warp(~0U);  // All its lanes have read the phase.
  if (speaks) {
    barrier.counted += static_cast<unsigned>(__builtin_popcount(votes));
    barrier.arrived += 32;
    block.has_changed_memory = true;
    if (barrier.arrived >= threads) barrier = {0, 0, phase + 1, barrier.counted};
  }
  while (waits != 0 && barrier.phase == phase) yield();
  return barrier.last_count;
}

void lockstep_device_sync_warp(unsigned mask) noexcept { step::sync_warp(mask); }

unsigned lockstep_device_shuffle(unsigned mask, unsigned value, unsigned from) noexcept {
  return static_cast<unsigned>(step::shuffle(mask, value, sizeof value, from));
}

unsigned lockstep_device_ballot(unsigned mask, unsigned vote) noexcept { return step::ballot(mask, vote != 0); }
unsigned lockstep_device_match(unsigned mask, unsigned long long value) noexcept { return step::match(mask, value); }
unsigned lockstep_device_reduce(unsigned mask, unsigned value, reduction how) noexcept {
  return step::reduce(mask, value, how);
}

/// Returns the active lanes. The points of a function come before all of its caller's.
unsigned lockstep_device_converge(unsigned point, loop_turn turn) noexcept {
  fiber* const self = this_fiber();
  const unsigned lanes = converge_at(static_cast<unsigned long long>(~unsigned{self->depth}) << 32 | point, turn);
  // Lanes in step share the block's patience, which others renew. Each must still yield as often as one that spins
  // alone.
  if (turn != loop_turn::works && ++self->turns % (full_patience / poll_cost) == 0) block.patience = 0;
  return lanes;
}

void lockstep_change_depth(int by) noexcept {
  fiber* const self = this_fiber();
  self->depth = static_cast<unsigned short>(self->depth + by);
}

void lockstep_spin(poll_kind kind, const void* address, const char* place) {
  kind == poll_kind::yielded ? yield(kind, address, place) : spin(kind, address, place);
}
void lockstep_device_yield() noexcept { yield(); }  // Host code may name it too.
void lockstep_device_trap() noexcept { step::trap(); }
void lockstep_device_fail(const char* cause) noexcept { step::fail(cause); }
void lockstep_device_lacks(const char* words) noexcept { fail_with(cudaErrorNotSupported, words); }

unsigned long long lockstep_device_clock() noexcept { return step::clock(); }
unsigned lockstep_device_is_cooperative() noexcept { return step::is_cooperative() ? 1 : 0; }
unsigned lockstep_device_dynamic_shared_bytes() noexcept {
  return static_cast<unsigned>(running_job().config.shared_bytes);
}
unsigned lockstep_device_static_shared_bytes() noexcept {
  return static_cast<unsigned>(running_launch()->kernel.facts.static_shared_bytes);
}
unsigned lockstep_device_multiprocessors() noexcept { return multiprocessors(); }
unsigned lockstep_device_multiprocessor() noexcept { return static_cast<unsigned>(block_number() % multiprocessors()); }

unsigned lockstep_device_shared_offset(const void* pointer) noexcept {
  return static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(pointer) -
                               reinterpret_cast<std::uintptr_t>(shared_arena().data()));
}

void* lockstep_device_shared_pointer(unsigned offset) noexcept { return shared_arena().data() + offset; }
memory_space lockstep_device_space_of(const void* pointer) noexcept { return step::space_of(pointer); }

}  // extern "C"

}  // namespace lockstep::detail::cpu
