#pragma once

constexpr int scale = 10;

/// Reverses the values, and makes each `scale * value + OFFSET`. False if CUDA fails.
bool reverse(int* values, int count);

#ifdef __CUDACC__
extern __device__ int offset;
__device__ int transform(int value);
#endif
