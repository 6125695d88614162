// The jobs of third_kernels.cuh, as loops.hpp has those of kernels.cuh.
#pragma once

#include <vector>

#include "second_loops.hpp"

namespace loops {

[[gnu::noinline]] inline void sobel(int n, const std::uint8_t* __restrict__ in, std::uint8_t* __restrict__ out) {
  for (int y = 0; y < n; ++y, in += n + 2, out += n) {
    const std::uint8_t* const middle = in + n + 2;
    const std::uint8_t* const bottom = middle + n + 2;
    for (int x = 0; x < n; ++x) {
      const int across = in[x + 2] + 2 * middle[x + 2] + bottom[x + 2] - in[x] - 2 * middle[x] - bottom[x];
      const int down = bottom[x] + 2 * bottom[x + 1] + bottom[x + 2] - in[x] - 2 * in[x + 1] - in[x + 2];
      out[x] = static_cast<std::uint8_t>(std::min(std::abs(across) + std::abs(down), 255));
    }
  }
}

[[gnu::noinline]] inline void blur_columns(int n, int radius, const float* __restrict__ in, float* __restrict__ out) {
  for (int start = 0; start < n * n; start += 2 * lanes) {
    float sums[2 * lanes] = {};
    for (int k = 0; k <= 2 * radius; ++k) {
      for (int i = 0; i < 2 * lanes; ++i) sums[i] += in[start + k * n + i];
    }
    for (int i = 0; i < 2 * lanes; ++i) out[start + i] = sums[i] / static_cast<float>(2 * radius + 1);
  }
}

/// Of `blocks` blocks with 128 threads.
[[gnu::noinline]] inline void dot_product(int n, int blocks, const float* __restrict__ a, const float* __restrict__ b,
                                          float* __restrict__ out) {
  std::fill_n(out, blocks, 0.0F);
  for (int start = 0, block = 0; start < n; start += 128, block = block + 1 == blocks ? 0 : block + 1) {
    float sums[8] = {};
    for (int i = start; i < start + 128; i += 8) {
      for (int lane = 0; lane < 8; ++lane) sums[lane] += a[i + lane] * b[i + lane];
    }
    out[block] += std::accumulate(sums, sums + 8, 0.0F);
  }
}

[[gnu::noinline]] inline void sparse_product(int n, int width, const std::uint32_t* __restrict__ columns,
                                             const float* __restrict__ entries, const float* __restrict__ vector,
                                             float* __restrict__ out) {
  std::fill_n(out, n, 0.0F);
  for (int k = 0; k < width; ++k, columns += n, entries += n) {
    for (int row = 0; row < n; ++row) out[row] += entries[row] * vector[columns[row] & (n - 1)];
  }
}

[[gnu::noinline]] inline void life(int n, const std::uint8_t* __restrict__ in, std::uint8_t* __restrict__ out) {
  std::vector<std::uint8_t> columns(n + 2);
  std::uint8_t* __restrict__ const sums = columns.data();
  for (int y = 0; y < n; ++y, out += n) {
    const std::uint8_t* const above = in + (y + n - 1) % n * n;
    const std::uint8_t* const row = in + y * n;
    const std::uint8_t* const below = in + (y + 1) % n * n;
    for (int x = 0; x < n; ++x) sums[x + 1] = (above[x] & 1) + (row[x] & 1) + (below[x] & 1);
    sums[0] = sums[n];
    sums[n + 1] = sums[1];
    for (int x = 0; x < n; ++x) {
      const auto around = static_cast<std::uint8_t>(sums[x] + sums[x + 1] + sums[x + 2]);
      out[x] = (around == 3 ? 1 : 0) | ((around == 4 ? 1 : 0) & row[x]);
    }
  }
}

[[gnu::noinline]] inline void springs(int n, int steps, const float* __restrict__ state, float* __restrict__ out) {
  std::copy_n(state, 2 * n, out);
  for (int start = 0; start < n; start += 256) {
    float* __restrict__ const position = out + start;
    float* __restrict__ const speed = position + n;
    for (int step = 0; step < steps; ++step) {
      for (int i = 0; i < 256; ++i) {
        const float now = speed[i] - position[i] * 0.0625F;
        position[i] += now * 0.0625F;
        speed[i] = position[i] < -4 ? std::fabs(now) : now;
      }
    }
  }
}

[[gnu::noinline]] inline void rms_norm(int n, const float* __restrict__ weights, const float* __restrict__ in,
                                       float* __restrict__ out) {
  for (int row = 0; row < n; ++row, in += n, out += n) {
    float sums[lanes] = {};
    for (int start = 0; start < n; start += lanes) {
      for (int i = 0; i < lanes; ++i) sums[i] += in[start + i] * in[start + i];
    }
    const float scale = 1 / std::sqrt(std::accumulate(sums, sums + lanes, 0.0F) / static_cast<float>(n) + 1e-5F);
    for (int i = 0; i < n; ++i) out[i] = in[i] * scale * weights[i];
  }
}

[[gnu::noinline]] inline void convolution_layer(int n, int channels, const float* __restrict__ weights,
                                                const float* __restrict__ in, float* __restrict__ out) {
  for (int plane = 0; plane < channels; ++plane) {
    for (int start = 0; start < n * n; start += 2 * lanes) {
      float sums[2 * lanes];
      std::fill_n(sums, 2 * lanes, -8000.0F);
      for (int from = 0; from < channels; ++from) {
        const float* const corner = in + (from * (n + 2) + start / n) * (n + 2) + start % n;
        for (int k = 0; k < 9; ++k) {
          const float weight = weights[(plane * channels + from) * 9 + k];
          for (int i = 0; i < 2 * lanes; ++i) sums[i] += weight * corner[k / 3 * (n + 2) + k % 3 + i];
        }
      }
      for (int i = 0; i < 2 * lanes; ++i) out[plane * n * n + start + i] = std::max(sums[i], 0.0F);
    }
  }
}

[[gnu::noinline]] inline void nearest_centre(int n, const float* __restrict__ centres, const float* __restrict__ points,
                                             std::uint32_t* __restrict__ out) {
  for (int i = 0; i < n; ++i) {
    float least = 1e30F;
    std::uint32_t best = 0;
#pragma GCC unroll 16
    for (int centre = 0; centre < 16; ++centre) {
      float distance = 0;
      for (int axis = 0; axis < 4; ++axis) {
        const float difference = points[axis * n + i] - centres[axis * 16 + centre];
        distance += difference * difference;
      }
      best = distance < least ? centre : best;
      least = distance < least ? distance : least;
    }
    out[i] = best;
  }
}

}  // namespace loops
