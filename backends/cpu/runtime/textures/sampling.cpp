// A kernel's fetch from a texture: from its coordinates to texels and their weights, as an H100 finds them.
#include <bit>
#include <climits>
#include <cmath>
#include <cstring>

#include "filter.hpp"

namespace lockstep::detail::cpu {
namespace {

constexpr int outside = -1;

/// Along one axis: two texels, either of which may be `outside`, and the weight of the second.
struct neighbours {
  std::array<int, 2> texels{};
  int weight = 0;
};

std::int64_t rounded_down(double x) {
  const auto whole = static_cast<std::int64_t>(x);
  return whole - (static_cast<double>(whole) > x ? 1 : 0);
}

/// A normalised coordinate keeps more bits in a larger texture.
int coordinate_bits(int size) { return size <= 8192 ? 21 : size <= 32768 ? 22 : 23; }

int texel_at(std::int64_t place, std::int64_t size, cudaTextureAddressMode mode) {
  if (place >= 0 && place < size) return static_cast<int>(place);
  if (mode == cudaAddressModeBorder) return outside;
  if (mode == cudaAddressModeClamp) return static_cast<int>(place < 0 ? 0 : size - 1);
  place = (place % (2 * size) + 2 * size) % (2 * size);
  return static_cast<int>(place < size ? place : mode == cudaAddressModeWrap ? place - size : 2 * size - 1 - place);
}

/// A face of a cubemap, and a place on it from 0 to 1.
struct on_face {
  int face;
  float u, v;
};

on_face face_towards(float x, float y, float z) {
  const float major = std::max({std::abs(x), std::abs(y), std::abs(z)});
  const auto place = [&](float along) { return major == 0 ? 0.5F : along / major / 2 + 0.5F; };
  if (std::abs(z) >= major) return {z < 0 ? 5 : 4, place(z < 0 ? -x : x), place(-y)};
  if (std::abs(y) >= major) return {y < 0 ? 3 : 2, place(x), place(y < 0 ? -z : z)};
  return {x < 0 ? 1 : 0, place(x < 0 ? z : -z), place(-y)};
}

class texture_fetch {
 public:
  texture_fetch(const texture_object& texture, geometry how, std::array<float, 3> at, int layer)
      : texture_(texture),
        sampling_(texture.sampling),
        at_(at),
        is_cube_(how == geometry::cube || how == geometry::cubes),
        is_seamless_(is_cube_ && sampling_.seamlessCubemap != 0),
        is_normalised_(is_cube_ || sampling_.normalizedCoords != 0 ||
                       texture.resource.resType == cudaResourceTypeMipmappedArray),
        gathers_(how == geometry::gather),
        filters_(sampling_.filterMode == cudaFilterModeLinear || gathers_) {
    const unsigned layers = texture.levels[0].size[2] / (is_cube_ ? 6 : 1);
    if (how >= geometry::lines && how <= geometry::cubes)
      slice_ = static_cast<int>(std::min<unsigned>(layer, std::max(layers, 1U) - 1));
    if (!is_cube_) return;
    const on_face found = face_towards(at[0], at[1], at[2]);
    slice_ = 6 * slice_ + found.face;
    at_ = {found.u, found.v, 0};
  }

  texel at_level(float asked) {
    const int last = 256 * static_cast<int>(texture_.levels.size() - 1);
    int level = 0;
    if (last != 0) {
      level =
          std::min(in_256ths(asked) + in_256ths(sampling_.mipmapLevelBias), in_256ths(sampling_.maxMipmapLevelClamp));
      level = std::max(level, in_256ths(sampling_.minMipmapLevelClamp));
    }
    level = std::clamp(level, 0, last);
    const bool blends =
        sampling_.mipmapFilterMode == cudaFilterModeLinear &&
        (texture_.format.kind == cudaChannelFormatKindFloat || sampling_.readMode == cudaReadModeNormalizedFloat);
    if (!blends) level = (level + 128) & ~255;
    const texel_grid& grid = texture_.levels[level / 256];
    if (!filters_ && level % 256 == 0) {
      const int z = texture_.shape == geometry::box ? along(grid, 2).texels[0] : slice_;
      return unfiltered(texture_, load(grid, along(grid, 0).texels[0], along(grid, 1).texels[0], z));
    }
    add_level(grid, 256 - level % 256);
    if (level % 256 != 0) add_level((&grid)[1], level % 256);
    return blend(texture_, quads_.data(), count_);
  }

  /// One channel of four texels, anticlockwise from the lower left.
  texel gather(unsigned channel) {
    const texel_grid& grid = texture_.levels[0];
    const auto [x, y] = std::pair(along(grid, 0).texels, along(grid, 1).texels);
    const auto one = [&](int i, int j) { return unfiltered(texture_, load(grid, x[i], y[j], 0))[channel % 4]; };
    return {one(0, 1), one(1, 1), one(1, 0), one(0, 0)};
  }

 private:
  static int in_256ths(float level) {
    return std::isnan(level) ? 0 : static_cast<int>(std::clamp(level, -64.0F, 64.0F) * 256);
  }

  [[nodiscard]] neighbours along(const texel_grid& grid, std::size_t axis) const {
    const int size = grid.size[axis];
    cudaTextureAddressMode mode = sampling_.addressMode[axis];
    const bool repeats = mode == cudaAddressModeWrap || mode == cudaAddressModeMirror;
    if (is_seamless_ || (repeats && !is_normalised_)) mode = cudaAddressModeClamp;
    if (axis == 1 && texture_.shape == geometry::lines) return {};
    // From 2^25 on, a float is even, and so all that repeats is at its start.
    double place = std::abs(at_[axis]) >= 0x1p-126F ? std::clamp(at_[axis], -0x1p25F, 0x1p25F) : 0;
    if (is_normalised_) {
      const auto unit = static_cast<double>(1 << coordinate_bits(texture_.levels[0].size[axis]));
      place = static_cast<double>(rounded_down(place * unit)) / unit * size;
    }
    if (!filters_) return {{texel_at(rounded_down(place), size, mode), 0}, 0};
    std::int64_t fixed = rounded_down(place * 256 + 0.5) - 128;
    if (mode == cudaAddressModeClamp && !is_seamless_ && !gathers_)
      fixed = std::clamp<std::int64_t>(fixed, 0, 256 * (size - 1LL));
    const std::int64_t first = fixed >> 8;
    if (is_seamless_) return {{static_cast<int>(first), static_cast<int>(first + 1)}, static_cast<int>(fixed & 255)};
    return {{texel_at(first, size, mode), texel_at(first + 1, size, mode)}, static_cast<int>(fixed & 255)};
  }

  [[nodiscard]] texel load(const texel_grid& grid, int x, int y, int z) const {
    if (is_seamless_ && (x < 0 || x >= grid.size[0] || y < 0 || y >= grid.size[1]))
      return load_across_edge(grid, x, y, z);
    if (x == outside || y == outside || z == outside) return border_texel(texture_);
    return load_texel(texture_, grid.row(y, z) + static_cast<size_t>(x) * texture_.format.bytes());
  }

  /// From the face that goes on there.
  [[nodiscard, gnu::noinline]] texel load_across_edge(const texel_grid& grid, int x, int y, int z) const {
    const auto size = static_cast<float>(grid.size[0]);
    const auto centre = [&](int place) {
      return std::clamp((2 * static_cast<float>(place) + 1) / size - 1, -1 - 0x1p-20F, 1 + 0x1p-20F);
    };
    const float u = centre(x), v = centre(y);
    const std::array<std::array<float, 3>, 6> directions{
        {{1, -v, -u}, {-1, -v, u}, {u, 1, v}, {u, -1, -v}, {u, -v, 1}, {-u, -v, -1}}};
    const auto [towards_x, towards_y, towards_z] = directions[z % 6];
    const on_face next = face_towards(towards_x, towards_y, towards_z);
    const auto place = [&](float part) { return std::clamp(static_cast<int>(part * size), 0, grid.size[0] - 1); };
    return load(grid, place(next.u), place(next.v), z / 6 * 6 + next.face);
  }

  static int share_of(int whole, int weight) { return (whole * weight + 128) >> 8; }

  void add_level(const texel_grid& grid, int share) {
    const neighbours x = along(grid, 0), y = along(grid, 1);
    const neighbours z = texture_.shape == geometry::box ? along(grid, 2) : neighbours{{slice_, 0}, 0};
    add_quad(grid, x, y, z.texels[0], share - share_of(share, z.weight));
    if (z.weight != 0) add_quad(grid, x, y, z.texels[1], share_of(share, z.weight));
  }

  /// Two corners' weights are rounded, and the other two get the rest of their columns.
  void add_quad(const texel_grid& grid, const neighbours& x, const neighbours& y, int z, int share) {
    const int right = share_of(share, x.weight), left = share - right;
    const int first = share_of(left, 256 - y.weight), last = share_of(right, y.weight);
    weighted_quad& quad = quads_[count_++];
    quad.weights = {first, right - last, left - first, last};
    quad.are_read = {true, x.weight != 0, y.weight != 0, x.weight != 0 && y.weight != 0};
    for (std::size_t i = 0; i < 4; ++i)
      quad.texels[i] = quad.are_read[i] ? load(grid, x.texels[i % 2], y.texels[i / 2], z) : texel{};
  }

  const texture_object& texture_;
  const cudaTextureDesc& sampling_;
  std::array<float, 3> at_;
  bool is_cube_, is_seamless_, is_normalised_, gathers_, filters_;
  int slice_ = 0;
  std::array<weighted_quad, 4> quads_;
  std::size_t count_ = 0;
};

/// The longest of the gradients and of their diagonals, each by a GPU's estimate of a length.
[[gnu::noinline]] float level_for(const texture_object& texture, std::array<float, 3> at, const float* gradients) {
  const bool is_cube = texture.shape == geometry::cube || texture.shape == geometry::cubes;
  const float major = 2 * std::max({std::abs(at[0]), std::abs(at[1]), std::abs(at[2])});
  const auto length = [&](float of_x, float of_y) {
    std::array<float, 3> parts{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto size = static_cast<float>(texture.levels[0].size[is_cube ? 0 : axis]);
      parts[axis] = std::abs(of_x * gradients[axis] + of_y * gradients[3 + axis]) * (is_cube ? size / major : size);
    }
    std::ranges::sort(parts, std::greater());
    return parts[0] + parts[1] * 11 / 32 + parts[2] / 4;
  };
  constexpr float diagonal = 11.0F / 16;
  return std::log2(std::max({length(1, 0), length(0, 1), length(diagonal, diagonal), length(diagonal, -diagonal)})) +
         1.0F / 512;
}

/// A GPU gives zeros for a call that does not fit its texture. A line is a plane with one row.
bool fits(geometry how, geometry shape) {
  const auto kind = [](geometry each) {
    return each == geometry::line || each == geometry::gather || each == geometry::lines || each == geometry::planes
               ? geometry::plane
           : each == geometry::cubes ? geometry::cube
                                     : each;
  };
  return kind(how) == kind(shape);
}

texel fetch_words(const texture_object& texture, geometry how, std::array<float, 3> at, int layer, float level,
                  const float* gradients) {
  if (!fits(how, texture.shape)) return {};
  if (how == geometry::element) {
    const texel_grid& all = texture.levels[0];
    if (layer < 0 || layer >= all.size[0]) return {};
    return unfiltered(texture, load_texel(texture, all.memory + static_cast<size_t>(layer) * texture.format.bytes()));
  }
  texture_fetch one(texture, how, at, layer);
  if (how == geometry::gather) return one.gather(layer);
  if (texture.levels.size() == 1) return one.at_level(0);
  return one.at_level(gradients != nullptr ? level_for(texture, at, gradients) : level);
}

}  // namespace

extern "C" [[gnu::flatten]] void lockstep_device_fetch_texture(cudaTextureObject_t texture, geometry how, float x,
                                                               float y, float z, int layer, float level,
                                                               const float* gradients, void* words) noexcept {
  const texel found = fetch_words(object_for_kernel(texture, false), how, {x, y, z}, layer, level, gradients);
  std::memcpy(words, &found, sizeof found);
}

}  // namespace lockstep::detail::cpu
