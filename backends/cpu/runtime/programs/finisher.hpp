// Has the program lockstep-finish make machine code of bitcode, through the cache. Failures throw.
#pragma once

#include "manifest.hpp"
#include "system.hpp"

namespace lockstep::detail::cpu {

/// The level of x86-64 that LOCKSTEP_CPU_ISA names, or else the processor's.
std::string chosen_isa();

/// The one of a function's three forms that is for that level.
template <class Function>
Function* for_chosen_isa(Function* avx512, Function* avx2, Function* baseline) {
  const std::string isa = chosen_isa();
  return isa == "avx512" ? avx512 : isa == "avx2" ? avx2 : baseline;
}

/// Joins relocatable units, and returns the image of the program.
std::string link_units(const std::vector<unit_image>& units);

/// Each `coverage_point` of the unit, as `LINE COLUMN ARM FILE` and a zero byte.
std::string coverage_points_of(const unit_image& unit);

/// Loads what `lockstep-finish` makes of a program for `request`, which stays loaded. Returns its one table.
const void* finish(const unit_image& program, const support::strings& request);

}  // namespace lockstep::detail::cpu
