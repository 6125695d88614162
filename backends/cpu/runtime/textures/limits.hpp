// The greatest textures and surfaces, as on an H100.
#pragma once

#include <array>

namespace lockstep::detail::cpu::texture_limits {

constexpr int line = 131072, plane_height = 65536, box = 16384;
constexpr std::array<int, 3> deep_box{8192, 8192, 32768};
/// Of layers, cubemaps, mipmaps, gathers and surfaces of one dimension.
constexpr int side = 32768;
constexpr int layers = 2048, cube_layers = 2046;
constexpr int linear = 1 << 28, pitched_height = 65000, pitch = 2097120;
constexpr unsigned pitch_alignment = 32;

}  // namespace lockstep::detail::cpu::texture_limits
