// What a compiler makes, and the three ways to it.
#pragma once

#include <functional>

#include <lockstep/rtc/source.hpp>

#include "plumbing.hpp"

namespace lockstep::rtc::detail {

struct kernel_symbol {
  std::string name;
  std::string lowered;
  std::vector<unsigned> parameters;
};

struct artifact {
  std::string log;
  std::string ptx;
  std::string image;  ///< A cubin, or for the CPU the image of a program.
  std::vector<kernel_symbol> kernels;
  strings files_read;  ///< Those that the key may not cover. A cached artifact is stale once one changes.
  bool from_cache = false;
};

/// The artifact that the cache has under `key()`, or else that of `build()`. With no key nothing is cached.
artifact cached(const std::function<std::optional<strings>()>& key, const std::function<artifact()>& build);

// `header` is `own_header`, as the user's program saw it.

artifact compile_with_nvrtc(const cuda_source& source, unsigned architecture);
artifact compile_for_cpu(const cuda_source& source, const char* header, bool relocatable = false);
artifact compile_ptx(const ptx_source& source, unsigned architecture, const char* header);

}  // namespace lockstep::rtc::detail
