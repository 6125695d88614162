// Asynchronous copies and barriers in memory, through each of their interfaces.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline.h>
#include <cuda/barrier>
#include <cuda/pipeline>

#include "report.cuh"

namespace cg = cooperative_groups;

constexpr int threads = 96, stages = 3, tiles = 7;

__device__ unsigned in_shared(const void* pointer) { return static_cast<unsigned>(__cvta_generic_to_shared(pointer)); }

/// Each sums the tiles of `in`, a thread taking what its neighbour has copied, with several tiles on their way.
template <class Copy, class Wait>
__device__ void sum_tiles(const int4* in, int* out, Copy copy, Wait wait) {
  __shared__ int4 tile[stages][threads];
  int sum = 0;
  for (int next = 0; next < tiles + stages - 1; ++next) {
    copy(tile[next % stages], in + next * threads, next < tiles);
    if (next < stages - 1) continue;
    wait();
    __syncthreads();
    const int4 own = tile[(next + 1) % stages][(threadIdx.x + 33) % threads];
    sum = 3 * sum + own.x + 5 * own.w;
    __syncthreads();
  }
  out[blockIdx.x * threads + threadIdx.x] = sum;
}

__global__ void by_ptx(const int4* in, int* out) {
  const auto copy = [](int4* to, const int4* from, bool any) {
    const unsigned bytes = threadIdx.x % 5 == 0 ? 8 : 16;
    if (any)
      asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(in_shared(to + threadIdx.x)),
                   "l"(from + threadIdx.x), "r"(bytes));
    asm volatile("cp.async.commit_group;");
  };
  sum_tiles(in, out, copy, [] { asm volatile("cp.async.wait_group 2;" ::: "memory"); });
}

__global__ void by_primitives(const int4* in, int* out) {
  const auto copy = [](int4* to, const int4* from, bool any) {
    if (any) __pipeline_memcpy_async(to + threadIdx.x, from + threadIdx.x, 16, threadIdx.x % 2 * 4);
    __pipeline_commit();
  };
  sum_tiles(in, out, copy, [] { __pipeline_wait_prior(stages - 1); });
}

__global__ void by_group(const int4* in, int* out) {
  const cg::thread_block block = cg::this_thread_block();
  const auto copy = [&](int4* to, const int4* from, bool any) {
    cg::memcpy_async(block, to, from, any ? threads * sizeof(int4) : 0);
  };
  sum_tiles(in, out, copy, [&] { cg::wait(block); });
}

__global__ void by_pipeline(const int4* in, int* out) {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, stages> state;
  const cg::thread_block block = cg::this_thread_block();
  auto pipeline = cuda::make_pipeline(block, &state);
  const auto copy = [&](int4* to, const int4* from, bool any) {
    pipeline.producer_acquire();
    if (any) cuda::memcpy_async(block, to, from, threads * sizeof(int4), pipeline);
    pipeline.producer_commit();
  };
  sum_tiles(in, out, copy, [&] { pipeline.consumer_wait(), pipeline.consumer_release(); });
}

/// The primitives and PTX share one barrier.
__global__ void by_barrier(const int4* in, int* out) {
  __shared__ __mbarrier_t barrier;
  if (threadIdx.x == 0) __mbarrier_init(&barrier, threads);
  __syncthreads();
  const auto copy = [&](int4* to, const int4* from, bool any) {
    if (any) __pipeline_memcpy_async(to + threadIdx.x, from + threadIdx.x, 16);
    __pipeline_arrive_on(&barrier);
  };
  sum_tiles(in, out, copy, [&] {
    __mbarrier_token_t token;
    asm volatile("mbarrier.arrive.shared.b64 %0, [%1];" : "=l"(token) : "r"(in_shared(&barrier)) : "memory");
    while (!__mbarrier_test_wait(&barrier, token)) {
    }
  });
}

int main() {
  constexpr int count = 4 * threads * (tiles + stages);
  std::vector<int> numbers(count);
  for (int i = 0; i < count; ++i) numbers[i] = static_cast<int>(mixed(i) % 1000);
  const results<int> in(count), out(5 * threads);
  MUST(cudaMemcpy(in.data(), numbers.data(), count * sizeof(int), cudaMemcpyHostToDevice));
#define RUN(kernel) kernel<<<5, threads>>>(reinterpret_cast<int4*>(in.data()), out.data()), out.print_hash(#kernel)
  RUN(by_ptx);
  RUN(by_primitives);
  RUN(by_group);
  RUN(by_pipeline);
  RUN(by_barrier);
}
