// Reads the two kinds of command line: nvcc's, and the host compiler's that a build system hands to a launcher.
#pragma once

#include <stdexcept>

#include "architectures.hpp"
#include "frontend/translate.hpp"

namespace lockstep::compiler {

namespace fs = support::fs;
using support::strings;
using support::operator+;

/// A fault of the command line.
using failure = std::runtime_error;

/// What an nvcc command line asks for.
struct options {
  strings inputs;
  std::string language;  ///< Of -x. If empty, each input's extension tells.
  fs::path output;
  fs::path output_directory;
  stage last = stage::link;
  std::string image_extension;  ///< If not empty, the output is an image for the driver.
  bool device_link = false;
  bool partial_link = false;
  bool help = false;
  bool version = false;
  std::string listing;   ///< If not empty, all that there is to print.
  bool verbose = false;  ///< Print each command.
  bool dry = false;      ///< Run none.
  bool run_program = false;
  strings program_arguments;

  std::string compiler;  ///< Empty for the default.
  std::string standard;
  std::string optimisation;
  cuda_settings cuda;
  dependency_request dependencies;
  strings compile_flags;
  strings host_flags;  ///< For compiling and linking.
  strings link_flags;
  std::string archiver = "ar";
  strings archive_flags;

  // Only while the options are being read.
  strings unread;  ///< From an options file.
  bool forward_unknown = false;
  architecture_options architectures;
};

/// Adds NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS.
strings with_environment(const strings& arguments);

/// Throws `failure`, naming the option, if one is unknown, malformed or cannot be honoured.
options read_options(strings arguments);

/// Reads `[OPTION...] -- CXX FLAGS... -c SOURCE -o OBJECT`, where the options are nvcc's.
translation read_launcher_command(const strings& arguments);

extern const char* const usage;

}  // namespace lockstep::compiler
