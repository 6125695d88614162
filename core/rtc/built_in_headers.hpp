// The headers that NVRTC gets from memory, so that a program needs no installation beside it.
#pragma once

#include <span>

namespace lockstep::rtc::detail {

struct built_in_header {
  const char* name;
  const char* text;
};

/// embed_headers.cmake writes these two.
extern const std::span<const built_in_header> built_in_headers;
extern const char* const built_in_headers_digest;

}  // namespace lockstep::rtc::detail
