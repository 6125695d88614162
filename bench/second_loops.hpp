// The jobs of second_kernels.cuh, as loops.hpp has those of kernels.cuh.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace loops {

/// Sums of floats vectorise only if the source keeps them apart.
constexpr int lanes = 32;

/// Without errno, which would stop a loop from vectorising.
inline float root(float x) {
#if __has_builtin(__builtin_elementwise_sqrt)
  return __builtin_elementwise_sqrt(x);
#else
  return std::sqrt(x);
#endif
}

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

[[gnu::noinline]] inline void transpose(int n, const float* __restrict__ in, float* __restrict__ out) {
  for (int top = 0; top < n; top += 16) {
    for (int left = 0; left < n; left += 16) {
      for (int x = left; x < left + 16; ++x) {
        for (int y = top; y < top + 16; ++y) out[x * n + y] = in[y * n + x];
      }
    }
  }
}

[[gnu::noinline]] inline void matrix_vector(int n, const float* __restrict__ matrix, const float* __restrict__ vector,
                                            float* __restrict__ out) {
  for (int row = 0; row < n; ++row) {
    float sums[lanes] = {};
    for (int start = 0; start < n; start += lanes) {
      for (int i = 0; i < lanes; ++i) sums[i] += matrix[row * n + start + i] * vector[start + i];
    }
    out[row] = std::accumulate(sums, sums + lanes, 0.0F);
  }
}

[[gnu::noinline]] inline void gravity(int n, const float* __restrict__ bodies, float* __restrict__ out) {
  std::fill_n(out, 3 * n, 0.0F);
  for (int start = 0; start < n; start += 256) {
    for (int j = 0; j < n; ++j) {
      for (int i = start; i < start + 256; ++i) {
        const float dx = bodies[j] - bodies[i];
        const float dy = bodies[n + j] - bodies[n + i];
        const float dz = bodies[2 * n + j] - bodies[2 * n + i];
        const float square = dx * dx + dy * dy + dz * dz + 1;
        const float strength = 1 / (square * root(square));
        out[i] += dx * strength;
        out[n + i] += dy * strength;
        out[2 * n + i] += dz * strength;
      }
    }
  }
}

[[gnu::noinline]] inline void heat_3d(int n, const float* __restrict__ in, float* __restrict__ out) {
  for (int z = 1; z < n - 1; ++z) {
    for (int y = 1; y < n - 1; ++y) {
      for (int at = (z * n + y) * n + 1; at < (z * n + y + 1) * n - 1; ++at) {
        out[at] = 0.25F * in[at] +
                  0.125F * (in[at - 1] + in[at + 1] + in[at - n] + in[at + n] + in[at - n * n] + in[at + n * n]);
      }
    }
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

[[gnu::noinline]] inline void block_scan(int n, const std::uint32_t* __restrict__ in, std::uint32_t* __restrict__ out) {
  for (int start = 0; start < n; start += 256) std::partial_sum(in + start, in + start + 256, out + start);
}

}  // namespace loops
