// The toolkit folder that lockstep-cc belongs to, and what it tells the build systems that take it for nvcc.
#pragma once

#include "options.hpp"

namespace lockstep::compiler {

/// Throws if Lockstep's headers are not in it.
fs::path find_toolkit();

/// Lockstep's come before any other system headers, such as another CCCL.
strings with_headers(const strings& flags);

strings library_folders();

/// A command as `-v` shows it.
std::string shown(const strings& words);

/// What `-v` starts with: the settings from which CMake learns where the toolkit is.
std::string shown_settings();

std::string version_text();

}  // namespace lockstep::compiler
