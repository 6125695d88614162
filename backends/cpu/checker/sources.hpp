// From addresses to the source: lines from the debug information, and variables from the symbol table.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "stamp.hpp"

namespace lockstep::detail::cpu::checked {

struct source_trail {
  std::vector<std::string> places;  ///< `file:line` in the program's own code, from the innermost call outwards.
  bool in_wait_loop = false;
  bool in_thrust = false;
};

const source_trail& trail_of(site place);

/// The innermost of its places, or nothing.
std::string place_of(site place);

struct symbol {
  address start;
  std::size_t bytes;
  std::string name;  ///< Demangled.
};

std::optional<symbol> symbol_at(address inside);

/// Makes the functions above know the libraries that were loaded since their first call.
void reread_debug_information();

}  // namespace lockstep::detail::cpu::checked
