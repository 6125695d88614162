// Kernels on images, and the layers of neural networks. image_loops.hpp has a plain loop for each job.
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

/// `in` has a border of one all round the n by n points.
__global__ void sobel(int n, const std::uint8_t* in, std::uint8_t* out) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= n || y >= n) return;
  const int top = y * (n + 2) + x;
  const int middle = top + n + 2;
  const int bottom = middle + n + 2;
  const int across = in[top + 2] + 2 * in[middle + 2] + in[bottom + 2] - in[top] - 2 * in[middle] - in[bottom];
  const int down = in[bottom] + 2 * in[bottom + 1] + in[bottom + 2] - in[top] - 2 * in[top + 1] - in[top + 2];
  out[y * n + x] = min(max(across, -across) + max(down, -down), 255);
}

/// A mean over `2 * radius + 1` rows. `in` has that many more, less one.
__global__ void blur_columns(int n, int radius, const float* in, float* out) {
  extern __shared__ float strip[];
  const int tx = threadIdx.x;
  const int ty = threadIdx.y;
  const int width = blockDim.x;
  const int height = blockDim.y;
  const int x = blockIdx.x * width + tx;
  const int top = blockIdx.y * height;
  for (int row = ty; row < height + 2 * radius; row += height) strip[row * width + tx] = in[(top + row) * n + x];
  __syncthreads();
  float sum = 0;
  for (int k = 0; k <= 2 * radius; ++k) sum += strip[(ty + k) * width + tx];
  out[(top + ty) * n + x] = sum / (2 * radius + 1);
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

/// A block for each row.
__global__ void rms_norm(int n, const float* weights, const float* in, float* out) {
  __shared__ float of_warp[32];
  const int t = threadIdx.x;
  const int row = blockIdx.x * n;
  float sum = 0;
  for (int i = t; i < n; i += blockDim.x) sum += in[row + i] * in[row + i];
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_down_sync(0xffffffff, sum, distance);
  if (t % 32 == 0) of_warp[t / 32] = sum;
  __syncthreads();
  sum = 0;
  for (unsigned warp = 0; warp < blockDim.x / 32; ++warp) sum += of_warp[warp];
  const float scale = 1 / sqrtf(sum / n + 1e-5F);
  for (int i = t; i < n; i += blockDim.x) out[row + i] = in[row + i] * scale * weights[i];
}

/// A 3x3 layer with a bias and ReLU, from `channels` planes with borders to as many without. A block's z is its plane.
__global__ void convolution_layer(int n, int channels, const float* weights, const float* in, float* out) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int plane = blockIdx.z;
  float sum = -8000;
  for (int from = 0; from < channels; ++from) {
    for (int k = 0; k < 9; ++k) {
      sum += weights[(plane * channels + from) * 9 + k] * in[(from * (n + 2) + y + k / 3) * (n + 2) + x + k % 3];
    }
  }
  out[(plane * n + y) * n + x] = fmaxf(sum, 0.0F);
}

/// The nearest of 16 centres to each point. Both hold all first coordinates, then all second ones, up to the fourth.
__global__ void nearest_centre(int n, const float* centres, const float* points, std::uint32_t* out) {
  __shared__ float near[64];
  if (threadIdx.x < 64) near[threadIdx.x] = centres[threadIdx.x];
  __syncthreads();
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float least = 1e30F;
  std::uint32_t best = 0;
  for (int centre = 0; centre < 16; ++centre) {
    float distance = 0;
    for (int axis = 0; axis < 4; ++axis) {
      const float difference = points[axis * n + i] - near[axis * 16 + centre];
      distance += difference * difference;
    }
    if (distance < least) {
      least = distance;
      best = centre;
    }
  }
  out[i] = best;
}
