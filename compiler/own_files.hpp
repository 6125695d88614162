// Where the running program, lockstep-cc or lockstep-finish, finds the compiler's other files.
#pragma once

#include "installation.hpp"

namespace lockstep::compiler {

inline support::fs::path own_path() { return support::fs::read_symlink("/proc/self/exe"); }

inline support::fs::path private_file(const char* name) {
  const support::fs::path beside = own_path().parent_path();
  return (exists(beside / name) ? beside / name : beside / support::private_folder() / name).lexically_normal();
}

}  // namespace lockstep::compiler
