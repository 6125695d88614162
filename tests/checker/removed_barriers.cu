// Runs correct kernels without each of their barriers in turn. The checker must notice all but the spare ones.
#include <cstdio>
#include <functional>
#include <map>
#include <string>

#include <lockstep/checker.hpp>

#include "cases.cuh"

namespace {

struct barrier {
  std::string place;
  bool matters;
};

std::map<int, barrier>& barriers() {
  static std::map<int, barrier> all;
  return all;
}

template <int Number, class Describe>
const bool listed = barriers().emplace(Number, Describe()()).second;

__device__ int removed = -1;

}  // namespace

#define REMOVABLE_AS(number, matters, call)                                                                    \
  do {                                                                                                         \
    struct describe {                                                                                          \
      barrier operator()() const { return {std::string(__FILE__) + ':' + std::to_string(__LINE__), matters}; } \
    };                                                                                                         \
    static_cast<void>(&listed<number, describe>);                                                              \
    if (removed != (number)) (call)();                                                                         \
  } while (false)

#define SPARE_BARRIER() REMOVABLE_AS(__LINE__, false, sync_block)
__device__ inline void sync_block() { __syncthreads(); }
__device__ inline void sync_warp() { __syncwarp(); }
__device__ inline void fence() { __threadfence(); }
#define REMOVABLE(number, call) REMOVABLE_AS(number, true, call)
#define __syncthreads() REMOVABLE(1000 + __COUNTER__, sync_block)
#define __syncwarp() REMOVABLE(1000 + __COUNTER__, sync_warp)
#define __threadfence() REMOVABLE(1000 + __COUNTER__, fence)

#include "../../bench/kernels.cuh"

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
  for (const auto& [number, each] : barriers()) {
    bool race = false;
    for (const lockstep::checker::report& made : reports_without(number)) {
      race |=
          made.word == "race" && !made.kernel.empty() && !made.other_place.empty() && !made.allocation_place.empty();
    }
    if (race == each.matters) continue;
    std::printf("%s: %s\n", each.place.c_str(), race ? "a false alarm" : "not noticed");
    ++wrong;
  }
  std::printf("%zu removed, %d wrong\n", barriers().size(), wrong);
  return wrong == 0 && barriers().size() > 20 ? 0 : 1;
}
