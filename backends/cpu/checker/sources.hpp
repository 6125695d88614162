// From addresses to the source: the compiler's table for device code, and the debug information for the host's.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "programs/abi.hpp"
#include "stamp.hpp"

namespace lockstep::detail::cpu::checked {

struct source_trail {
  std::vector<std::string> places;  ///< `file:line` in the program's own code, from the innermost call outwards.
  bool in_wait_loop = false;
  bool in_thrust = false;  ///< In its OpenMP system.
  bool in_cub = false;
};

const source_trail& trail_of(site place);

/// The innermost of its places, or nothing.
std::string place_of(site place);

/// Stands for a `source_place` where a site has an address of code.
inline address code_of(const source_place* place) { return reinterpret_cast<address>(place) | address{1} << 63; }

}  // namespace lockstep::detail::cpu::checked
