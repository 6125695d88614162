// The jobs of simulation_kernels.cuh, as plain loops.
#pragma once

#include <vector>

#include "primitive_loops.hpp"

namespace loops {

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

}  // namespace loops
