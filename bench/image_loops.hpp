// The jobs of image_kernels.cuh, as plain loops.
#pragma once

#include "primitive_loops.hpp"

namespace loops {

[[gnu::noinline]] inline void grey(int n, const std::uint8_t* __restrict__ rgb, std::uint8_t* __restrict__ out) {
  for (int i = 0; i < n; ++i) out[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
}

[[gnu::noinline]] inline void convolve_3x3(int n, const float* __restrict__ weights, const float* __restrict__ in,
                                           float* __restrict__ out) {
  for (int y = 0; y < n; ++y) {
    const float* const rows[] = {in + std::max(y - 1, 0) * n, in + y * n, in + std::min(y + 1, n - 1) * n};
    const auto point = [&](int left, int x, int right) {
      float sum = 0;
      for (int row = 0; row < 3; ++row) {
        sum += weights[3 * row] * rows[row][left];
        sum += weights[3 * row + 1] * rows[row][x];
        sum += weights[3 * row + 2] * rows[row][right];
      }
      out[y * n + x] = sum;
    };
    point(0, 0, 1);
    for (int x = 1; x < n - 1; ++x) point(x - 1, x, x + 1);
    point(n - 2, n - 1, n - 1);
  }
}

[[gnu::noinline]] inline void filter_1d(int n, int radius, const float* __restrict__ weights,
                                        const float* __restrict__ in, float* __restrict__ out) {
  for (int start = 0; start < n; start += 2 * lanes) {
    float sums[2 * lanes] = {};
    for (int k = 0; k <= 2 * radius; ++k) {
      for (int i = 0; i < 2 * lanes; ++i) sums[i] += weights[k] * in[start + k + i];
    }
    std::copy_n(sums, 2 * lanes, out + start);
  }
}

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

[[gnu::noinline]] inline void softmax(int n, const float* __restrict__ in, float* __restrict__ out) {
  for (int row = 0; row < n; ++row, in += n, out += n) {
    float partial[lanes];
    std::copy_n(in, lanes, partial);
    for (int start = 0; start < n; start += lanes) {
      for (int i = 0; i < lanes; ++i) partial[i] = partial[i] < in[start + i] ? in[start + i] : partial[i];
    }
    const float most = *std::max_element(partial, partial + lanes);
    float sum = 0;
    for (int i = 0; i < n; ++i) sum += out[i] = std::exp(in[i] - most);
    for (int i = 0; i < n; ++i) out[i] /= sum;
  }
}

[[gnu::noinline]] inline void max_pool(int n, const float* __restrict__ in, float* __restrict__ out) {
  for (int y = 0; y < n; ++y, in += 4 * n, out += n) {
    for (int x = 0; x < n; ++x) {
      out[x] = fmaxf(fmaxf(in[2 * x], in[2 * x + 1]), fmaxf(in[2 * n + 2 * x], in[2 * n + 2 * x + 1]));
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
