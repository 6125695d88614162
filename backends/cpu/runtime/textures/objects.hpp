// Texture and surface objects. As on a GPU, a handle is a small number.
#pragma once

#include <array>

#include "arrays.hpp"

namespace lockstep::detail::cpu {

/// One level of a mipmap, or all of any other resource.
struct texel_grid {
  std::byte* memory;
  std::array<int, 3> size;  ///< The last counts slices, layers or faces.
  size_t pitch;

  [[nodiscard]] std::byte* row(int y, int z) const { return memory + (static_cast<size_t>(z) * size[1] + y) * pitch; }
};

struct texture_object {
  geometry shape;
  texel_format format;
  std::vector<texel_grid> levels;
  bool is_surface = false;

  // As the program gave them.
  cudaResourceDesc resource;
  cudaTextureDesc sampling{};
  cudaResourceViewDesc view{};
};

/// For a kernel, which fails if there is none.
const texture_object& object_for_kernel(unsigned long long handle, bool is_surface);

}  // namespace lockstep::detail::cpu
