// The steps that vector code is written in. The vectoriser knows them by name.
#pragma once

#include <lockstep/cpu/compiled/primitives.hpp>

extern "C" {

void lockstep_step_barrier();
/// The gang lets the block's other gangs run.
void lockstep_step_pause();
/// The caller's place in its warp.
unsigned lockstep_step_lane();
/// The lanes that run this call.
unsigned lockstep_step_active();
/// Those of them that pass true.
unsigned lockstep_step_ballot(bool vote);
/// The least that any of them passes.
unsigned lockstep_step_least(unsigned value);
/// What `lane`, which is below 32, passes. Unspecified if that lane does not run this call.
unsigned lockstep_step_read_lane(unsigned value, unsigned lane);
/// As in <lockstep/cpu/matrix_operations.hpp>.
void lockstep_step_post(unsigned slot, unsigned word);
void lockstep_step_operate(unsigned operation);
unsigned lockstep_step_result(unsigned slot);

// Of vector.cpp.

[[gnu::always_inline]] unsigned lockstep_vector_ballot(unsigned mask, unsigned vote);
[[gnu::always_inline]] unsigned lockstep_vector_shuffle(unsigned mask, unsigned value, unsigned from);
[[gnu::always_inline]] unsigned lockstep_vector_match(unsigned mask, unsigned long long value);
[[gnu::always_inline]] unsigned lockstep_vector_reduce(unsigned mask, unsigned value,
                                                       lockstep::detail::cpu::reduction how);
}
