// Compiles one CUDA source with clang: its device side to lowered bitcode, and its host side to an object that holds
// it.
#pragma once

#include <set>

#include "system.hpp"

namespace lockstep::compiler {

/// What a build stops after. A `program` is the image of the device side alone.
enum class stage { dependencies, preprocess, program, compile, archive, link };

/// The options of the -M family.
struct dependency_request {
  bool wanted = false;
  bool system_headers = true;
  bool phony_targets = false;
  support::fs::path file;  ///< Empty for standard output.
  std::string target;      ///< Quoted for make.
  support::fs::path tool;  ///< If not empty, listed as one more dependency.
};

/// Of the code that nvcc would make, the part that the card would run. Each number is an architecture, such as 90.
struct gpu_target {
  int architecture = 0;  ///< That of `__CUDA_ARCH__`.
  int cubin = 0;         ///< 0 for PTX.
  int oldest_card = 0;   ///< That could run it.
  std::set<int> listed;  ///< In `__CUDA_ARCH_LIST__`.
};

/// What nvcc's options, and our own, change in a CUDA source.
struct cuda_settings {
  gpu_target target;
  bool relocatable = false;
  bool per_thread_stream = false;
  bool fmad = true;
  bool ftz = false;
  bool fast_math = false;
  bool line_information = false;
  bool unoptimised = false;
  bool checked = false;
  bool split = true;
  bool split_report = false;
  bool default_device = false;  ///< As with NVRTC, what has no qualifier is the device's.
  bool ahead_of_time = false;   ///< The object's kernels will be finished before it is linked.
};

struct translation {
  support::strings flags;  ///< A host compiler's, without inputs, outputs and the -M family.
  cuda_settings cuda;
  support::fs::path source;
  support::fs::path output;
  stage last = stage::compile;
  dependency_request dependencies;
};

/// Prints its diagnostics. Returns whether it succeeded. It frees nothing, and so is for a process that then ends.
bool translate(const translation& job);

/// A path as a makefile must spell it.
std::string quote_for_make(const std::string& path);

}  // namespace lockstep::compiler
