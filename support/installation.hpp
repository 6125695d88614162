// Finds Lockstep's own files, from its programs and from those that hold its libraries.
#pragma once

#include "system.hpp"

namespace lockstep::support {

/// The `bin` of the installation that has `header`, a file two folders below its `include`. Empty if that is relative.
fs::path bin_beside(const fs::path& header);

/// A file at `relative` to an installation's `bin`, in the likeliest one that has it. `known_bin` comes first, if it is
/// not empty. LOCKSTEP_PREFIX takes the place of them all.
std::optional<fs::path> find_installed(const fs::path& relative, const fs::path& known_bin);

/// Where an installation keeps what only Lockstep runs or loads, relative to its `bin`.
fs::path private_folder();

/// The running program.
fs::path own_path();

/// The folder that serves as a CUDA toolkit, for a program that lies in an installation's `bin`.
fs::path own_toolkit();

}  // namespace lockstep::support
