// How an H100 turns texels into the words that a kernel gets, and blends them with weights of 8 bits.
#pragma once

#include <array>
#include <cstdint>

#include "objects.hpp"

namespace lockstep::detail::cpu {

/// A word for each channel: an integer, or the bits of a float.
using texel = std::array<std::uint32_t, 4>;

texel load_texel(const texture_object& texture, const std::byte* place);
texel border_texel(const texture_object& texture);

/// What a kernel gets for one texel alone.
texel unfiltered(const texture_object& texture, texel stored);

/// Four neighbours in one slice or level. All the weights of a fetch add up to 256.
struct weighted_quad {
  std::array<texel, 4> texels;
  std::array<int, 4> weights;
  std::array<bool, 4> are_read;  ///< A NaN counts even if its weight has been rounded to zero.
};

texel blend(const texture_object& texture, const weighted_quad* quads, std::size_t count);

}  // namespace lockstep::detail::cpu
