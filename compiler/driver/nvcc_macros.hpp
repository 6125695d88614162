// Shows nvcc's macros (`__CUDACC__`, `__CUDA_ARCH__` and their kin) to the user's files, and hides them from libraries
// that would then use what only nvcc has.
//
// A preprocessor has no such notion. So the user's files are searched for the library headers that they include, and
// each of those gets a wrapper of the same name, which undefines the macros while the real header is read.
#pragma once

#include <set>

#include "system.hpp"

namespace lockstep::cc {

struct include_survey {
  bool tests_compiler = false;      ///< Some file of the user's names one of the macros.
  bool tests_architecture = false;  ///< Some file names `__CUDA_ARCH__`.
  std::set<std::string> library_headers;
};

/// Follows every `#include` from the source, whatever condition it is under. `flags` are the host compiler's.
include_survey survey_includes(const fs::path& source, const command& flags);

/// Writes the wrappers into `directory`, which must come first on the include path.
void write_wrappers(const include_survey& survey, const fs::path& directory);

}  // namespace lockstep::cc
