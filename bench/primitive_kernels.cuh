// Everyday CUDA kernels, as they would be written for a GPU. primitive_loops.hpp has a plain loop for each job.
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

__global__ void plain_matmul(int n, const float* a, const float* b, float* c) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= n || column >= n) return;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}

/// Each block's part of a dot product.
__global__ void dot_product(int n, const float* a, const float* b, float* out) {
  __shared__ float cache[128];
  float sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) sum += a[i] * b[i];
  cache[threadIdx.x] = sum;
  __syncthreads();
  for (unsigned step = blockDim.x / 2; step > 0; step >>= 1) {
    if (threadIdx.x < step) cache[threadIdx.x] += cache[threadIdx.x + step];
    __syncthreads();
  }
  if (threadIdx.x == 0) out[blockIdx.x] = cache[0];
}

/// A sparse matrix with `width` entries in each row, stored entry by entry.
__global__ void sparse_product(int n, int width, const std::uint32_t* columns, const float* entries,
                               const float* vector, float* out) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= n) return;
  float sum = 0;
  for (int k = 0; k < width; ++k) sum += entries[k * n + row] * vector[columns[k * n + row] & (n - 1)];
  out[row] = sum;
}
