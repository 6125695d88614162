// Finds Lockstep's own files from inside a program that was linked with its static library.
#pragma once

#include "system.hpp"

namespace lockstep::rtc::detail {

/// Where an installation's `bin` may be, the likeliest first. `header` is `own_header`, as the program saw it.
/// LOCKSTEP_PREFIX takes the place of them all.
std::vector<fs::path> program_folders(const char* header);

}  // namespace lockstep::rtc::detail
