// The formats of texels.
#pragma once

#include <lockstep/cpu/api/arrays.h>

namespace lockstep::detail::cpu {

struct texel_format {
  unsigned channels = 0;
  unsigned bits = 0;                                       ///< Of each.
  cudaChannelFormatKind kind = cudaChannelFormatKindNone;  ///< Signed, unsigned or float.
  bool is_normalised = false;                              ///< It can only be read as fractions.

  [[nodiscard]] size_t bytes() const { return size_t{channels} * bits / 8; }
};

/// Says why a GPU, or the CPU, has no such format.
cudaError_t read_format(const cudaChannelFormatDesc* given, texel_format& format);

}  // namespace lockstep::detail::cpu
