// The primitives in vector code, where a gang of threads runs together, one in each lane. The vectoriser puts each
// `lockstep_vector_NAME` in the place of `lockstep_device_NAME`.
#include "steps.hpp"

using lockstep::detail::cpu::reduction;

extern "C" {

/// The runtime's. A gang calls it once.
void lockstep_wait_for_grid() noexcept;

__attribute__((const, returns_nonnull)) char* lockstep_shared_arena() noexcept;

unsigned lockstep_vector_lane() { return lockstep_step_lane(); }
unsigned lockstep_vector_active_mask() { return lockstep_step_active(); }
unsigned lockstep_vector_is_split() { return 1; }
void lockstep_vector_barrier() { lockstep_step_barrier(); }
void lockstep_vector_post(unsigned slot, unsigned word) { lockstep_step_post(slot, word); }
void lockstep_vector_operate(unsigned operation) { lockstep_step_operate(operation); }
unsigned lockstep_vector_result(unsigned slot) { return lockstep_step_result(slot); }

unsigned lockstep_vector_count_at_barrier(unsigned counted) {
  // The arena has room before its first variable.
  auto* const tally = reinterpret_cast<unsigned*>(lockstep_shared_arena());
  lockstep_step_barrier();  // The last count has been read.
  *tally = 0;
  lockstep_step_barrier();
  if (counted != 0) __atomic_fetch_add(tally, 1, __ATOMIC_RELAXED);
  lockstep_step_barrier();
  return *tally;
}

// The first gang that goes on waits for the other blocks, and so holds up the rest.
void lockstep_vector_grid_barrier() {
  auto* const has_passed = reinterpret_cast<unsigned*>(lockstep_shared_arena()) + 1;
  *has_passed = 0;
  lockstep_step_barrier();
  if (*has_passed == 0) {
    *has_passed = 1;
    lockstep_wait_for_grid();
  }
  lockstep_step_barrier();
}

unsigned lockstep_vector_ballot(unsigned mask, unsigned vote) { return lockstep_step_ballot(vote != 0) & mask; }
void lockstep_vector_sync_warp(unsigned mask) { lockstep_vector_ballot(mask, 1); }

unsigned lockstep_vector_shuffle(unsigned mask, unsigned value, unsigned from) {
  const unsigned read = lockstep_step_read_lane(value, from);
  return (lockstep_vector_ballot(mask, 1) >> from & 1) != 0 ? read : 0;
}

unsigned lockstep_vector_match(unsigned mask, unsigned long long value) {
  const auto low = static_cast<unsigned>(value);
  const auto high = static_cast<unsigned>(value >> 32);
  unsigned found = 0;
#pragma nounroll
  for (unsigned lane = 0; lane < 32; ++lane) {
    const unsigned difference =
        (lockstep_step_read_lane(low, lane) ^ low) | (lockstep_step_read_lane(high, lane) ^ high);
    found |= (difference == 0 ? 1U : 0U) << lane;
  }
  return found & lockstep_vector_ballot(mask, 1);
}

unsigned lockstep_vector_reduce(unsigned mask, unsigned value, reduction how) {
  const unsigned others = lockstep_vector_ballot(mask, 1) & ~(1U << lockstep_step_lane());
  unsigned total = value;
  for (unsigned lane = 0; lane < 32; ++lane) {
    const unsigned other = lockstep_step_read_lane(value, lane);
    if ((others >> lane & 1) != 0) total = combine(how, total, other);
  }
  return total;
}

unsigned lockstep_vector_shared_offset(const void* pointer) {
  return static_cast<unsigned>(reinterpret_cast<unsigned long>(pointer) -
                               reinterpret_cast<unsigned long>(lockstep_shared_arena()));
}

void* lockstep_vector_shared_pointer(unsigned offset) { return lockstep_shared_arena() + offset; }

}  // extern "C"
