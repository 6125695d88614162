// Chooses the one architecture to build, as a GPU's driver chooses among all that nvcc has built.
#pragma once

#include "cards.hpp"
#include "frontend/translate.hpp"

namespace lockstep::compiler {

/// Those of CUDA 13.0. The first is nvcc's default.
inline constexpr int known_architectures[] = {75, 80, 86, 87, 88, 89, 90, 100, 103, 110, 120, 121};

/// The values of the options, as they were given.
struct architecture_options {
  std::string arch;
  std::string code;
  support::strings gencodes;
};

/// Throws, naming the value, if one is malformed.
gpu_target choose_target(const architecture_options& given, const support::card& card);

}  // namespace lockstep::compiler
