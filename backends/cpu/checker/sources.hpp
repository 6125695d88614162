// From addresses to the source: the compiler's table for device code, and the debug information for the host's.
#pragma once

#include <string>
#include <vector>

#include "programs/abi.hpp"
#include "stamp.hpp"

namespace lockstep::detail::cpu::checked {

struct source_trail {
  std::vector<std::string> places;  ///< `file:line` in the program's own code, from the innermost call outwards.
                                    ///< Host code without lines gives `function+offset`.
  bool in_cub = false;
};

const source_trail& trail_of(site place);

/// The innermost of its places, or nothing.
std::string place_of(site place);

/// No trail gives the host's function that starts there.
void hide_function(address start);

/// Whether the address lies in the code or the constants of kernels, for one that has that place. Kernels that were
/// finished ahead of time lie among the host's.
bool is_device_code(address at, const source_place* own);

/// Whether the code, or the C library's caller above it, is the runtime's.
bool is_runtime_at_work(const void* code);

}  // namespace lockstep::detail::cpu::checked
