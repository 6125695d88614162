// The jobs of primitive_kernels.cuh as they would be written for one CPU core: ordered so that they vectorise, without
// intrinsics.
#pragma once

#include <algorithm>

#include "primitive_kernels.cuh"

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

[[gnu::noinline]] inline void saxpy(int n, float a, const float* __restrict__ x, float* __restrict__ y) {
  for (int i = 0; i < n; ++i) y[i] = a * x[i] + y[i];
}

[[gnu::noinline]] inline void products(int n, int count, const std::uint32_t* __restrict__ in,
                                       std::uint32_t* __restrict__ out) {
  for (int start = 0; start < n; start += block_threads) {
    std::copy_n(in + start, block_threads, out + start);
    for (int k = 0; k < count; ++k) {
      for (int i = start; i < start + block_threads; ++i) out[i] = montgomery_product(out[i], in[i]);
    }
  }
}

[[gnu::noinline]] inline void block_sums(int n, const std::uint32_t* in, std::uint32_t* sums) {
  for (int block = 0; block < n / block_threads; ++block) {
    std::uint32_t sum = 0;
    for (int i = 0; i < block_threads; ++i) sum += in[block * block_threads + i];
    sums[block] = sum;
  }
}

[[gnu::noinline]] inline void matmul(int n, const float* __restrict__ a, const float* __restrict__ b,
                                     float* __restrict__ c) {
  std::fill_n(c, n * n, 0.0F);
  for (int row = 0; row < n; ++row) {
    for (int k = 0; k < n; ++k) {
      for (int column = 0; column < n; ++column) c[row * n + column] += a[row * n + k] * b[k * n + column];
    }
  }
}

[[gnu::noinline]] inline void stencil(int n, const float* __restrict__ in, float* __restrict__ out) {
  const int pitch = n + 2;
  for (int row = 1; row <= n; ++row) {
    for (int at = row * pitch + 1; at <= row * pitch + n; ++at) {
      out[at] = 0.25F * (in[at - 1] + in[at + 1] + in[at - pitch] + in[at + pitch]) - in[at];
    }
  }
}

[[gnu::noinline]] inline void histogram(int n, const std::uint8_t* __restrict__ bytes,
                                        std::uint32_t* __restrict__ counts) {
  for (int i = 0; i < n; ++i) ++counts[bytes[i]];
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

[[gnu::noinline]] inline void block_scan(int n, const std::uint32_t* __restrict__ in, std::uint32_t* __restrict__ out) {
  for (int start = 0; start < n; start += 256) std::partial_sum(in + start, in + start + 256, out + start);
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

}  // namespace loops
