// A second set of everyday kernels. second_loops.hpp has a plain loop for each job.
#pragma once

#include <cstdint>

__global__ void grey(int n, const std::uint8_t* rgb, std::uint8_t* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
}

__global__ void convolve_3x3(int n, const float* weights, const float* in, float* out) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= n || y >= n) return;
  float sum = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      sum += weights[3 * dy + dx + 4] * in[min(max(y + dy, 0), n - 1) * n + min(max(x + dx, 0), n - 1)];
    }
  }
  out[y * n + x] = sum;
}

/// `in` has `2 * radius` more elements than `out`.
__global__ void filter_1d(int radius, const float* weights, const float* in, float* out) {
  extern __shared__ float window[];
  const int t = threadIdx.x;
  const int width = blockDim.x;
  const int start = blockIdx.x * width;
  for (int i = t; i < width + 2 * radius; i += width) window[i] = in[start + i];
  __syncthreads();
  float sum = 0;
  for (int k = 0; k <= 2 * radius; ++k) sum += weights[k] * window[t + k];
  out[start + t] = sum;
}

/// For blocks of 32 by 8.
__global__ void transpose(int n, const float* in, float* out) {
  __shared__ float square[32][33];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  for (int j = 0; j < 32; j += 8) square[y + j][x] = in[(blockIdx.y * 32 + y + j) * n + blockIdx.x * 32 + x];
  __syncthreads();
  for (int j = 0; j < 32; j += 8) out[(blockIdx.x * 32 + y + j) * n + blockIdx.y * 32 + x] = square[x][y + j];
}

/// A warp for each row.
__global__ void matrix_vector(int n, const float* matrix, const float* vector, float* out) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
  const int lane = threadIdx.x % 32;
  float sum = 0;
  for (int column = lane; column < n; column += 32) sum += matrix[row * n + column] * vector[column];
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_xor_sync(0xffffffff, sum, distance);
  if (lane == 0) out[row] = sum;
}

/// `bodies` holds all x, then all y, then all z. So does `out`.
__global__ void gravity(int n, const float* bodies, float* out) {
  __shared__ float others[3][128];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float pull[3] = {0, 0, 0};
  for (int start = 0; start < n; start += 128) {
    for (int axis = 0; axis < 3; ++axis) others[axis][threadIdx.x] = bodies[axis * n + start + threadIdx.x];
    __syncthreads();
    for (int j = 0; j < 128; ++j) {
      const float dx = others[0][j] - bodies[i];
      const float dy = others[1][j] - bodies[n + i];
      const float dz = others[2][j] - bodies[2 * n + i];
      const float square = dx * dx + dy * dy + dz * dz + 1;
      const float strength = 1 / (square * sqrtf(square));
      pull[0] += dx * strength;
      pull[1] += dy * strength;
      pull[2] += dz * strength;
    }
    __syncthreads();
  }
  for (int axis = 0; axis < 3; ++axis) out[axis * n + i] = pull[axis];
}

/// A thread for each column of an n by n by n cube.
__global__ void heat_3d(int n, const float* in, float* out) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= n - 1 || y >= n - 1) return;
  for (int z = 1; z < n - 1; ++z) {
    const int at = (z * n + y) * n + x;
    out[at] =
        0.25F * in[at] + 0.125F * (in[at - 1] + in[at + 1] + in[at - n] + in[at + n] + in[at - n * n] + in[at + n * n]);
  }
}

/// A block for each row.
__global__ void softmax(int n, const float* in, float* out) {
  extern __shared__ float partial[];
  const int t = threadIdx.x;
  const int width = blockDim.x;
  const int row = blockIdx.x * n;
  float most = -1e30F;
  for (int i = t; i < n; i += width) most = fmaxf(most, in[row + i]);
  partial[t] = most;
  __syncthreads();
  for (int step = width / 2; step > 0; step /= 2) {
    if (t < step) partial[t] = fmaxf(partial[t], partial[t + step]);
    __syncthreads();
  }
  most = partial[0];
  __syncthreads();
  float sum = 0;
  for (int i = t; i < n; i += width) sum += out[row + i] = expf(in[row + i] - most);
  partial[t] = sum;
  __syncthreads();
  for (int step = width / 2; step > 0; step /= 2) {
    if (t < step) partial[t] += partial[t + step];
    __syncthreads();
  }
  for (int i = t; i < n; i += width) out[row + i] /= partial[0];
}

/// `out` is n by n, and `in` twice as wide and as high.
__global__ void max_pool(int n, const float* in, float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n * n) return;
  const int at = i / n * 4 * n + i % n * 2;
  out[i] = fmaxf(fmaxf(in[at], in[at + 1]), fmaxf(in[at + 2 * n], in[at + 2 * n + 1]));
}

__global__ void block_scan(const std::uint32_t* in, std::uint32_t* out) {
  __shared__ std::uint32_t sums[256];
  const unsigned t = threadIdx.x;
  sums[t] = in[blockIdx.x * blockDim.x + t];
  for (unsigned distance = 1; distance < blockDim.x; distance *= 2) {
    __syncthreads();
    const std::uint32_t before = t >= distance ? sums[t - distance] : 0;
    __syncthreads();
    sums[t] += before;
  }
  out[blockIdx.x * blockDim.x + t] = sums[t];
}
