// What the front end does as clang reads a source's files and tokens.
#pragma once

#include <llvm/ADT/MapVector.h>

#include "frontend/clang.hpp"

namespace lockstep::compiler {

/// In the order in which they were first read, each with whether it is a system header.
using files_read = MapVector<std::string, bool, std::map<std::string, unsigned>>;

/// Lists the files, hides `__NVCC__` from CCCL, which has its own way for clang, and lets asm statements have `%name`.
/// With `default_device`, the functions of the program's own files are for both sides.
void watch_preprocessor(clang::CompilerInstance& compiler, bool default_device, files_read& files);

}  // namespace lockstep::compiler
