// Times contended locks: threads add to a word under each. Run it with and without `lockstep check`.
#include <algorithm>
#include <cstdio>

#include "timing.hpp"

constexpr int most_locks = 32;

struct guarded_sums {
  int locks[most_locks];
  int sums[most_locks];
};

__global__ void add_under_lock(guarded_sums* words, int locks, int turns) {
  const unsigned own = threadIdx.x & (locks - 1);
  for (int turn = 0; turn < turns; ++turn) {
    while (atomicCAS(&words->locks[own], 0, 1) != 0) {
    }
    __threadfence();
    ++words->sums[own];
    __threadfence();
    atomicExch(&words->locks[own], 0);
    if (turn % 8 == 7) __syncthreads();
  }
}

int main() {
  struct contest {
    int blocks, threads, locks, turns;
  };
  guarded_sums* words = nullptr;
  if (cudaMallocManaged(&words, sizeof *words) != cudaSuccess) return 1;
  for (const contest each : {contest{64, 256, 1, 1}, contest{4, 128, most_locks, 64}}) {
    bool is_right = true;
    const auto run = [&] {
      *words = {};
      add_under_lock<<<each.blocks, each.threads>>>(words, each.locks, each.turns);
      const int turns_of_lock = each.blocks * each.threads * each.turns / each.locks;
      is_right = cudaDeviceSynchronize() == cudaSuccess && is_right &&
                 std::count(words->sums, words->sums + each.locks, turns_of_lock) == each.locks;
    };
    const double least = lockstep::program::time_runs(run, std::chrono::milliseconds(500), 3).quantile(0);
    std::printf("blocks %2d, threads %d, locks %2d, turns %2d: %.3f ms\n", each.blocks, each.threads, each.locks,
                each.turns, least);
    if (!is_right) return 1;
  }
}
