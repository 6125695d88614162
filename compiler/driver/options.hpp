// Reads the two kinds of command line: nvcc's, and the host compiler's that a build system hands to a launcher.
#pragma once

#include "translate.hpp"

namespace lockstep::cc {

/// What an nvcc command line asks for.
struct options {
  command inputs;
  std::string language;  ///< Of -x. If empty, each input's extension tells.
  fs::path output;
  fs::path output_directory;
  stage last = stage::link;
  bool device_link = false;
  bool help = false;
  bool version = false;
  runner run;
  bool run_program = false;
  command program_arguments;

  std::string compiler;  ///< Empty for the default.
  std::string standard;
  std::string optimisation;
  bool debug_kernels = false;
  cuda_settings cuda;
  dependency_request dependencies;
  command compile_flags;
  command host_flags;  ///< For compiling and linking.
  command link_flags;

  // Only while the options are being read.
  command unread;  ///< From an options file.
  bool forward_unknown = false;
  int named_architecture = 0;
};

/// Throws `failure`, naming the option, if one is unknown, malformed or cannot be honoured.
options read_options(command arguments);

/// Reads `[-arch=sm_N] [-rdc] [--check] [--no-split] [--split-report] [LAUNCHER...] -- CXX FLAGS... -c SOURCE -o
/// OBJECT`.
translation read_launcher_command(const command& arguments);

extern const char* const usage;

}  // namespace lockstep::cc
