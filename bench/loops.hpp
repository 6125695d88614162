// The jobs of kernels.cuh as they would be written for one CPU core: ordered so that they vectorise, without
// intrinsics.
#pragma once

#include <algorithm>

#include "kernels.cuh"

namespace loops {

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

}  // namespace loops
