// Where the running program, lockstep-cc or lockstep-finish, finds the compiler's other files.
#pragma once

#include "installation.hpp"

namespace lockstep::compiler {

using support::own_path;

inline support::fs::path private_file(const char* name) {
  const support::fs::path beside = own_path().parent_path();
  return (exists(beside / name) ? beside / name : beside / support::private_folder() / name).lexically_normal();
}

}  // namespace lockstep::compiler
