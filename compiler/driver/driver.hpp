// Does what an nvcc command line asks for.
#pragma once

#include "options.hpp"

namespace lockstep::cc {

void build(const options& asked);

/// The file of the running program.
fs::path own_path();

}  // namespace lockstep::cc
