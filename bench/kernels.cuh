// Everyday CUDA kernels, as they would be written for a GPU. loops.hpp has a plain loop for each job.
#pragma once

#include <cstdint>

constexpr int block_threads = 256;
constexpr int tile = 16;

__host__ __device__ inline std::uint32_t montgomery_product(std::uint32_t a, std::uint32_t b) {
  constexpr std::uint32_t p = 0x7f000001;
  const std::uint64_t product = std::uint64_t{a} * b;
  const std::uint32_t quotient = static_cast<std::uint32_t>(product) * (2 - p);
  const auto difference = static_cast<std::uint32_t>((product - std::uint64_t{quotient} * p) >> 32);
  return difference < difference + p ? difference : difference + p;
}

__global__ void saxpy(int n, float a, const float* x, float* y) {
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < n) y[i] = a * x[i] + y[i];
}

__global__ void saxpy_grid_stride(int n, float a, const float* x, float* y) {
  const int stride = static_cast<int>(gridDim.x * blockDim.x);
  for (int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x); i < n; i += stride) y[i] = a * x[i] + y[i];
}

__global__ void products_unrolled(int n, const std::uint32_t* in, std::uint32_t* out) {
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i >= n) return;
  std::uint32_t value = in[i];
#pragma unroll 32
  for (int k = 0; k < 32; ++k) value = montgomery_product(value, in[i]);
  out[i] = value;
}

__global__ void products_counted(int n, int count, const std::uint32_t* in, std::uint32_t* out) {
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i >= n) return;
  std::uint32_t value = in[i];
  for (int k = 0; k < count; ++k) value = montgomery_product(value, in[i]);
  out[i] = value;
}

__global__ void tree_reduction(const std::uint32_t* in, std::uint32_t* sums) {
  __shared__ std::uint32_t partial[block_threads];
  const unsigned t = threadIdx.x;
  partial[t] = in[blockIdx.x * blockDim.x + t];
  __syncthreads();
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    if (t < half) partial[t] += partial[t + half];
    __syncthreads();
  }
  if (t == 0) sums[blockIdx.x] = partial[0];
}

__global__ void shuffle_reduction(const std::uint32_t* in, std::uint32_t* sums) {
  __shared__ std::uint32_t of_warp[block_threads / 32];
  const unsigned t = threadIdx.x;
  std::uint32_t value = in[blockIdx.x * blockDim.x + t];
  for (unsigned distance = 16; distance > 0; distance /= 2) value += __shfl_down_sync(0xffffffff, value, distance);
  if (t % 32 == 0) of_warp[t / 32] = value;
  __syncthreads();
  if (t >= 32) return;
  value = t < block_threads / 32 ? of_warp[t] : 0;
  for (unsigned distance = 16; distance > 0; distance /= 2) value += __shfl_down_sync(0xffffffff, value, distance);
  if (t == 0) sums[blockIdx.x] = value;
}

__global__ void tiled_matmul(unsigned n, const float* a, const float* b, float* c) {
  __shared__ float a_tile[tile][tile];
  __shared__ float b_tile[tile][tile];
  const unsigned x = threadIdx.x;
  const unsigned y = threadIdx.y;
  const unsigned row = blockIdx.y * tile + y;
  const unsigned column = blockIdx.x * tile + x;
  float sum = 0;
  for (unsigned start = 0; start < n; start += tile) {
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + column];
    __syncthreads();
    for (int k = 0; k < tile; ++k) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

/// `in` has a border of one all round the n by n points.
__global__ void stencil(unsigned n, const float* in, float* out) {
  __shared__ float patch[tile + 2][tile + 2];
  const unsigned x = threadIdx.x + 1;
  const unsigned y = threadIdx.y + 1;
  const unsigned pitch = n + 2;
  const unsigned at = (blockIdx.y * tile + y) * pitch + blockIdx.x * tile + x;
  patch[y][x] = in[at];
  if (x == 1) patch[y][0] = in[at - 1];
  if (x == tile) patch[y][tile + 1] = in[at + 1];
  if (y == 1) patch[0][x] = in[at - pitch];
  if (y == tile) patch[tile + 1][x] = in[at + pitch];
  __syncthreads();
  out[at] = 0.25F * (patch[y][x - 1] + patch[y][x + 1] + patch[y - 1][x] + patch[y + 1][x]) - patch[y][x];
}

__global__ void histogram(unsigned n, const std::uint8_t* bytes, std::uint32_t* counts) {
  __shared__ std::uint32_t own[block_threads];
  own[threadIdx.x] = 0;
  __syncthreads();
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    atomicAdd(&own[bytes[i]], 1U);
  }
  __syncthreads();
  atomicAdd(&counts[threadIdx.x], own[threadIdx.x]);
}
