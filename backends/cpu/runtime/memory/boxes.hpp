// What the calls that copy need of boxes, besides the commands.
#pragma once

#include "streams/commands.hpp"

namespace lockstep::detail::cpu {

inline bool is_empty(cudaExtent extent) { return extent.width == 0 || extent.height == 0 || extent.depth == 0; }

/// Between two arrays of rows.
cudaMemcpy3DParms box_of(void* to, size_t to_pitch, const void* from, size_t from_pitch, cudaExtent extent,
                         cudaMemcpyKind kind);

/// Copies now, unseen by the checker.
void copy_rows(const cudaMemcpy3DParms& copy);

}  // namespace lockstep::detail::cpu
