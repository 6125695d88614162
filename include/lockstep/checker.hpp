// The checker's reports, as values for a test. Compiles as C++11.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace lockstep {
namespace checker {

/// A place is `file:line` in the program's own code, or empty where the fault has none. In host code without
/// lines it is `function+offset`.
struct report {
  std::string word;    ///< "race", "out of bounds", and so on.
  std::string kernel;  ///< Empty if the host is at fault.
  std::array<unsigned, 3> block;
  std::array<unsigned, 3> thread;
  std::string place;
  std::string other_place;  ///< Of the other access or barrier, or of the earlier free.
  std::string allocation_place;
  std::string text;  ///< As on standard error.
};

/// Whether the program runs under `lockstep check`, or any of it was built for the checker.
bool active();

/// The reports since the last call, without warnings. They no longer make the program fail, and their faults can be
/// reported again.
std::vector<report> take_reports();

}  // namespace checker
}  // namespace lockstep
