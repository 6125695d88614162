// Compiles one CUDA source with the host compiler: preprocess, rewrite, compile.
#pragma once

#include "system.hpp"

namespace lockstep::cc {

/// What a build stops after.
enum class stage { dependencies, preprocess, rewrite, compile, archive, link };

/// The options of the -M family.
struct dependency_request {
  bool wanted = false;
  bool system_headers = true;
  bool phony_targets = false;
  fs::path file;       ///< Empty for standard output.
  std::string target;  ///< Quoted for make.
  fs::path tool;       ///< If not empty, listed as one more dependency.

  /// As the host compiler's options, writing to `path`.
  [[nodiscard]] command flags(const fs::path& path) const;
};

/// What nvcc's options change in a CUDA source.
struct cuda_settings {
  int architecture = 75;  ///< nvcc's default.
  bool relocatable = false;
  bool checked = false;
  bool split = true;  ///< Where Lockstep has the plugin.
  bool split_report = false;
};

struct translation {
  command launcher;  ///< Such as ccache. It runs the last step.
  std::string compiler;
  command flags;  ///< The host compiler's, without inputs, outputs and the -M family.
  cuda_settings cuda;
  fs::path source;
  fs::path output;
  stage last = stage::compile;
  dependency_request dependencies;
};

void translate(const translation& job, const runner& run);

/// A path as a makefile must spell it.
std::string quote_for_make(const std::string& path);

}  // namespace lockstep::cc
