// CUDA arrays. Their texels lie row after row in device memory, where copies and the checker find them.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include <lockstep/cpu/textures.hpp>

#include "formats.hpp"

struct cudaArray {
  cudaChannelFormatDesc description;
  lockstep::detail::cpu::texel_format format;
  cudaExtent extent;  ///< As the program gave it, with 0 for a dimension that it lacks.
  unsigned flags;
  std::byte* memory = nullptr;
  unsigned long long allocation = 0;  ///< The id of that memory, which a reset frees.
  bool is_level = false;              ///< Of a mipmap, which owns it.

  [[nodiscard]] size_t row_bytes() const { return extent.width * format.bytes(); }
  [[nodiscard]] size_t rows() const { return std::max<size_t>(extent.height, 1); }
  [[nodiscard]] size_t slices() const { return std::max<size_t>(extent.depth, 1); }
  [[nodiscard]] lockstep::detail::cpu::geometry geometry() const;
};

struct cudaMipmappedArray {
  std::vector<cudaArray_t> levels;
};

namespace lockstep::detail::cpu {

/// These copy what a live handle stands for.
cudaError_t find_array(cudaArray_const_t handle, cudaArray& found);
cudaError_t find_levels(cudaMipmappedArray_const_t handle, std::vector<cudaArray_t>& levels);

/// Puts the memory of a copy's arrays in their place, and counts along x in bytes. `in_texels` says that it did not.
cudaError_t resolve_arrays(cudaMemcpy3DParms& copy, bool in_texels = true);

}  // namespace lockstep::detail::cpu
