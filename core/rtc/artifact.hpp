// What a compiler makes, and the three ways to it.
#pragma once

#include <functional>

#include <lockstep/rtc/source.hpp>

#include "system.hpp"

namespace lockstep::rtc::detail {

struct kernel_symbol {
  std::string name;
  std::string lowered;               ///< On the CPU, known once the code is loaded.
  std::vector<unsigned> parameters;  ///< The same.
};

struct artifact {
  std::string log;
  std::string ptx;
  std::string image;  ///< A cubin, or for the CPU a shared library.
  std::vector<kernel_symbol> kernels;
  strings files_read;  ///< Those that the key may not cover. A cached artifact is stale once one changes.
  bool from_cache = false;
};

/// The artifact that the cache has under `key()`, or else that of `build()`. With no key nothing is cached.
artifact cached(const std::function<std::optional<strings>()>& key, const std::function<artifact()>& build);

// `header` is `own_header`, as the user's program saw it.

artifact compile_with_nvrtc(const cuda_source& source, unsigned architecture);
artifact compile_with_host_compiler(const cuda_source& source, variant isa, const char* header);
artifact compile_ptx(const ptx_source& source, unsigned architecture, const char* header);

}  // namespace lockstep::rtc::detail
