// Kernels that simulate. simulation_loops.hpp has a plain loop for each job.
#pragma once

#include <cstdint>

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

/// The game of life on a torus. A cell lives if its byte is odd.
__global__ void life(int n, const std::uint8_t* in, std::uint8_t* out) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  int around = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) around += in[(y + dy + n) % n * n + (x + dx + n) % n] & 1;
  }
  out[y * n + x] = around == 3 || (around == 4 && (in[y * n + x] & 1) != 0);
}

/// `state` holds all positions and then all speeds, and so does `out`.
__global__ void springs(int n, int steps, const float* state, float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float position = state[i];
  float speed = state[n + i];
  for (int step = 0; step < steps; ++step) {
    speed -= position * 0.0625F;
    position += speed * 0.0625F;
    if (position < -4) speed = fabsf(speed);
  }
  out[i] = position;
  out[n + i] = speed;
}
