// Times a contended lock: each thread of a grid adds to one word under it. Run it with and without `lockstep check`.
#include <cstdio>

#include "timing.hpp"

__global__ void add_under_lock(int* lock, int* total) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
  *total += 1;
  __threadfence();
  atomicExch(lock, 0);
}

int main() {
  constexpr int threads = 256;
  int* words = nullptr;
  if (cudaMallocManaged(&words, 2 * sizeof(int)) != cudaSuccess) return 1;
  for (const int blocks : {4, 64}) {
    bool is_right = true;
    const auto run = [&] {
      words[0] = words[1] = 0;
      add_under_lock<<<blocks, threads>>>(words, words + 1);
      is_right = cudaDeviceSynchronize() == cudaSuccess && words[1] == blocks * threads && is_right;
    };
    const double least = lockstep::program::time_runs(run, std::chrono::milliseconds(200), 3).quantile(0);
    std::printf("%2d blocks of %d: %.3f ms\n", blocks, threads, least);
    if (!is_right) return 1;
  }
}
