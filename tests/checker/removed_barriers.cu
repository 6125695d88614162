// Runs correct kernels without each of their barriers in turn. The checker must notice all but the spare ones.
#include <cstdio>

#include <lockstep/checker.hpp>

#include "cases.cuh"

namespace {

constexpr int most_barriers = 32;

/// The line of each barrier that a kernel has come to. That of a spare one is negative.
__device__ int lines[most_barriers];
__device__ int removed = -1;

__device__ void sync_block() { __syncthreads(); }
__device__ void sync_warp() { __syncwarp(); }
__device__ void fence() { __threadfence(); }

template <int Number, void (*Call)()>
__device__ void removable(int line) {
  static_assert(Number < most_barriers);
  if (removed == -1) atomicExch(&lines[Number], line);
  if (removed != Number) Call();
}

}  // namespace

#define SPARE_BARRIER() removable<__COUNTER__, sync_block>(-__LINE__)
#define __syncthreads() removable<__COUNTER__, sync_block>(__LINE__)
#define __syncwarp() removable<__COUNTER__, sync_warp>(__LINE__)
#define __threadfence() removable<__COUNTER__, fence>(__LINE__)

#include "../../bench/primitive_kernels.cuh"

__global__ void scan(int* values) {
  __shared__ int sums[128];
  const unsigned t = threadIdx.x;
  sums[t] = values[t];
  __syncthreads();
  for (unsigned step = 1; step < 128; step *= 2) {
    const int earlier = t >= step ? sums[t - step] : 0;
    __syncthreads();
    sums[t] += earlier;
    __syncthreads();
  }
  SPARE_BARRIER();
  values[t] = sums[t];
}

__global__ void bitonic_sort(int* values) {
  extern __shared__ int keys[];
  const unsigned t = threadIdx.x;
  keys[t] = static_cast<int>(t * 37 % 128);
  __syncthreads();
  for (unsigned size = 2; size <= 128; size *= 2) {
    for (unsigned step = size / 2; step > 0; step /= 2) {
      if (const unsigned partner = t ^ step; partner > t && (keys[t] > keys[partner]) == ((t & size) == 0)) {
        const int own = keys[t];
        keys[t] = keys[partner];
        keys[partner] = own;
      }
      __syncthreads();
    }
  }
  values[t] = keys[t];
}

__global__ void rotate_in_place(int* values) {
  SPARE_BARRIER();
  const int next = values[(threadIdx.x + 1) % 128];
  __syncthreads();
  values[threadIdx.x] = next;
}

__global__ void warp_scan(int* values) {
  __shared__ int sums[32];
  const unsigned t = threadIdx.x;
  sums[t] = values[t];
  for (unsigned step = 1; step < 32; step *= 2) {
    __syncwarp();
    const int earlier = t >= step ? sums[t - step] : 0;
    __syncwarp();
    sums[t] += earlier;
  }
  values[t] = sums[t];
}

__global__ void sum_in_last_block(int* parts, unsigned* tickets) {
  __shared__ bool last;
  parts[blockIdx.x * 64 + threadIdx.x] = 1;
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) last = atomicInc(tickets, gridDim.x - 1) == gridDim.x - 1;
  __syncthreads();
  for (unsigned other = 1; last && other < gridDim.x; ++other) parts[threadIdx.x] += parts[other * 64 + threadIdx.x];
}

int main() {
  const float* in = zeros<float>(4096);
  const auto* words = zeros<std::uint32_t>(4096);
  auto* out = zeros<float>(4096);
  auto* sums = zeros<std::uint32_t>(4096);
  int* values = zeros(4096);
  const auto reports_without = [&](int number) {
    cudaMemcpyToSymbol(removed, &number, sizeof number);
    tree_reduction<<<2, block_threads>>>(words, sums);
    shuffle_reduction<<<2, block_threads>>>(words, sums);
    tiled_matmul<<<dim3(2, 2), dim3(tile, tile)>>>(2 * tile, in, in, out);
    stencil<<<dim3(2, 2), dim3(tile, tile)>>>(2 * tile, in, out);
    histogram<<<2, block_threads>>>(1024, reinterpret_cast<const std::uint8_t*>(words), sums);
    scan<<<1, 128>>>(values);
    bitonic_sort<<<1, 128, 128 * sizeof(int)>>>(values);
    rotate_in_place<<<1, 128>>>(values);
    warp_scan<<<1, 32>>>(values);
    sum_in_last_block<<<3, 64>>>(values, zeros<unsigned>(1));
    return lockstep::checker::take_reports();
  };

  int wrong = reports_without(-1).empty() ? 0 : 1;
  int found[most_barriers];
  cudaMemcpyFromSymbol(found, lines, sizeof found);
  int count = 0;
  for (int number = 0; number < most_barriers; ++number) {
    if (found[number] == 0) continue;
    ++count;
    bool race = false;
    for (const lockstep::checker::report& made : reports_without(number)) {
      race |=
          made.word == "race" && !made.kernel.empty() && !made.other_place.empty() && !made.allocation_place.empty();
    }
    if (race == (found[number] > 0)) continue;
    std::printf("line %d: %s\n", abs(found[number]), race ? "a false alarm" : "not noticed");
    ++wrong;
  }
  std::printf("%d removed, %d wrong\n", count, wrong);
  return wrong == 0 && count > 20 ? 0 : 1;
}
