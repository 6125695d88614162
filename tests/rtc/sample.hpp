// One source with much of the language, since each compilation for the CPU takes a second or two.
#pragma once

#include <lockstep/rtc.hpp>

inline lockstep::rtc::cuda_source sample() {
  return {.text =
              "\xef\xbb\xbf"
              R"(
#include <cassert>
#include <cmath>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <lockstep/lockstep.hpp>
#include "parts/twice.h"

template <class T> __global__ void k(T* out, T value) { *out = twice(value) + OFFSET; }

namespace sums {
__global__ void by_blocks(const std::uint32_t* in, std::uint32_t* total) {
  __shared__ std::uint32_t of_warps[32];
  extern __shared__ std::uint32_t reversed[];
  reversed[blockDim.x - 1 - threadIdx.x] = in[blockIdx.x * blockDim.x + threadIdx.x];
  __syncthreads();
  std::uint32_t sum = lockstep::dynamic_shared<std::uint32_t>()[threadIdx.x] * threadIdx.x;
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0U, sum, step);
  if (threadIdx.x % 32 == 0) of_warps[threadIdx.x / 32] = sum;
  __syncthreads();
  if (threadIdx.x < blockDim.x / 32) atomicAdd(total, of_warps[threadIdx.x]);
}
}

extern "C" __global__ void squares(lockstep::koala_bear* values, std::size_t count) {
  for (const std::size_t i : lockstep::grid_items(count)) values[i] = values[i] * values[i];
}

struct span { int begin, end; };
static __global__ void mixed(int* out, span range, char small, const void* unused) {
  *out = range.end - range.begin + small + (unused == nullptr);
}

__global__ void width(unsigned* out) { *out = lockstep::pack_width; }
__global__ void stops(int value) { assert(value == 0); }
)",
          .kernels = {"k<float>", "k<std::int64_t>", "sums::by_blocks", "squares", "mixed", "width", "stops"},
          .name = "sample.cu",
          .headers = {{"parts/twice.h", "template <class T> __device__ T twice(T x) { return x + x; }"}},
          .options = {"-DOFFSET=1"}};
}
