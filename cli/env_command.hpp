// `lockstep env`: chooses Lockstep's toolkit for a command, or prints the settings that do.
#pragma once

#include <span>

#include "commands.hpp"

namespace lockstep::program {

/// With a command, this process becomes it. `command` is followed by a null pointer, as the end of `argv` is.
int run_with_toolkit(std::span<char*> command);

}  // namespace lockstep::program
