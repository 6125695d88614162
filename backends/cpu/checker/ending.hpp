// The faults that show only when the program ends: leaks, and errors that it never read.
#pragma once

#include <lockstep/cpu/grid.hpp>

namespace lockstep::detail::cpu::checked {

void note_refused_launch(const char* kernel, const grid_config& config, cudaError_t status);

/// The calling thread knows now that something has failed.
void forget_own_refusals();

void report_refusals();

/// If LOCKSTEP_CHECK_LEAKS is set.
void report_leaks();

/// Makes those reports at the program's end, and then makes it fail if there are any that it has not taken.
void watch_exit();

}  // namespace lockstep::detail::cpu::checked
