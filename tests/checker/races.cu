#include <cooperative_groups.h>

#include <cuda/atomic>

#include "cases.cuh"

__global__ void reverse(int* out, bool faulty) {
  __shared__ int tile[64];          // shared_read_after_write
  tile[threadIdx.x] = threadIdx.x;  // shared_read_after_write
  if (!faulty) __syncthreads();
  out[threadIdx.x] = tile[63 - threadIdx.x];  // shared_read_after_write
}
CASE(shared_read_after_write, "race") { reverse<<<1, 64>>>(zeros(64), faulty); }

__global__ void reuse(int* out, bool faulty) {
  extern __shared__ int tile[];
  for (int round = 0; round < 2; ++round) {
    tile[threadIdx.x] = round;  // shared_write_after_read
    __syncthreads();
    out[threadIdx.x] += tile[(threadIdx.x + 32) % 64];  // shared_write_after_read
    if (!faulty) __syncthreads();
  }
}
CASE(shared_write_after_read, "race") { reuse<<<1, 64, 64 * sizeof(int)>>>(zeros(64), faulty); }

__global__ void warp_sum(int* out, bool faulty) {
  __shared__ volatile int sums[64];
  sums[threadIdx.x] = 1;
  sums[threadIdx.x + 32] = 1;
  __syncwarp();
  for (int step = 16; step > 0; step /= 2) {
    const int other = sums[threadIdx.x + step];  // volatile_warp_sum
    if (!faulty) __syncwarp();
    sums[threadIdx.x] = sums[threadIdx.x] + other;  // volatile_warp_sum
    if (!faulty) __syncwarp();
  }
  out[threadIdx.x] = sums[threadIdx.x];
}
CASE(volatile_warp_sum, "race") { warp_sum<<<1, 32>>>(zeros(32), faulty); }

__global__ void half_warps(int* out, bool faulty) {
  __shared__ int tile[32];
  tile[threadIdx.x] = 1;  // half_warp_sync
  __syncwarp(threadIdx.x < 16 ? 0xffff : 0xffff0000);
  out[threadIdx.x] = tile[threadIdx.x ^ (faulty ? 16 : 8)];  // half_warp_sync
}
CASE(half_warp_sync, "race") { half_warps<<<1, 32>>>(zeros(32), faulty); }

__global__ void shuffle_between(int* out, bool faulty) {
  __shared__ int tile[32];
  tile[threadIdx.x] = 1;  // shuffle_is_no_sync
  const int first = __shfl_sync(~0U, out[threadIdx.x], 0);
  if (!faulty) __syncwarp();
  out[threadIdx.x] = first + tile[31 - threadIdx.x];  // shuffle_is_no_sync
}
CASE(shuffle_is_no_sync, "race") { shuffle_between<<<1, 32>>>(zeros(32), faulty); }

__global__ void count(int* total, bool faulty) {
  faulty ? * total += 1 : atomicAdd(total, 1);  // lost_update
}
CASE(lost_update, "race") { count<<<4, 1>>>(zeros(1), faulty); }

__global__ void shift(const int* in, int* out) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const int value = in[i + 1];  // in_place_across_blocks
  __syncthreads();
  out[i] = value;  // in_place_across_blocks
}
CASE(in_place_across_blocks, "race") {
  int* in = zeros(129);
  shift<<<2, 64>>>(in, faulty ? in : zeros(128));
}

__global__ void clear_and_count(int* total, bool clear) {
  if (clear && blockIdx.x == 0 && threadIdx.x == 0) *total = 0;  // cleared_by_one_block
  __syncthreads();
  atomicAdd(total, 1);  // cleared_by_one_block
}
CASE(cleared_by_one_block, "race") { clear_and_count<<<2, 32>>>(zeros(1), faulty); }

__global__ void read_histogram(int* out, bool faulty) {
  __shared__ int bin;
  if (threadIdx.x == 0) bin = 0;
  __syncthreads();
  atomicAdd(&bin, 1);  // read_among_atomics
  if (!faulty) __syncthreads();
  if (threadIdx.x == 63) *out = bin;  // read_among_atomics
}
CASE(read_among_atomics, "race") { read_histogram<<<1, 64>>>(zeros(1), faulty); }

__global__ void write_bytes(char* out, int step) {
  out[threadIdx.x * step] = 1;      // neighbouring_bytes
  out[threadIdx.x * step + 1] = 2;  // neighbouring_bytes
}
CASE(neighbouring_bytes, "race") { write_bytes<<<1, 2>>>(zeros<char>(4), faulty ? 1 : 2); }

__global__ void maximum(int* best, bool faulty) {
  const int own = threadIdx.x;
  int old = *best;                       // guess_for_compare
  if (faulty && old < own) *best = own;  // guess_for_compare
  for (int seen = -1; !faulty && old < own && old != seen;) old = atomicCAS(best, seen = old, own);
}
CASE(guess_for_compare, "race") { maximum<<<2, 64>>>(zeros(1), faulty); }

__global__ void last_block(volatile int* parts, unsigned* tickets, int* total, bool faulty) {
  __shared__ bool last;
  parts[blockIdx.x * 32 + threadIdx.x] = 1;  // last_block_without_fence
  if (!faulty) __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) last = atomicInc(tickets, gridDim.x) == gridDim.x - 1;
  __syncthreads();
  if (!last) return;
  for (unsigned i = threadIdx.x; i < gridDim.x * 32; i += 32) atomicAdd(total, parts[i]);  // last_block_without_fence
  if (threadIdx.x == 5 && !faulty) *tickets = 0;
}
CASE(last_block_without_fence, "race") { last_block<<<40, 32>>>(zeros(1280), zeros<unsigned>(1), zeros(1), faulty); }

__global__ void locked(int* lock, int* total, bool faulty) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
  if (faulty) atomicExch(lock, 0);
  *total += 1;  // unlocked_too_soon
  __threadfence();
  if (!faulty) atomicExch(lock, 0);
}
CASE(unlocked_too_soon, "race") { locked<<<3, 40>>>(zeros(1), zeros(1), faulty); }

__global__ void chain(int* sums, volatile int* flags, bool faulty) {
  const unsigned own = blockIdx.x + 1;
  while (own > 1 && flags[own - 1] == 0) {
  }
  sums[own] = sums[own - 1] + 1;  // fence_for_the_block_only
  faulty ? __threadfence_block() : __threadfence();
  flags[own] = 1;
}
CASE(fence_for_the_block_only, "race") { chain<<<20, 1>>>(zeros(21), zeros(21), faulty); }

__global__ void hand_over(int* data, int* flag, cuda::memory_order order) {
  const cuda::atomic_ref<int, cuda::thread_scope_device> ready(*flag);
  if (blockIdx.x == 1) {
    data[0] = 1;  // relaxed_flag
    ready.store(1, order);
    return;
  }
  while (ready.load(cuda::memory_order_acquire) == 0) {
  }
  data[1] = data[0];  // relaxed_flag
}
CASE(relaxed_flag, "race") {
  hand_over<<<2, 1>>>(zeros(2), zeros(1), faulty ? cuda::memory_order_relaxed : cuda::memory_order_release);
}

__global__ void swap_blocks(int* data, bool faulty) {
  data[blockIdx.x * 32 + threadIdx.x] = 1;  // block_sync_for_grid_sync
  faulty ? __syncthreads() : cooperative_groups::this_grid().sync();
  data[64 + blockIdx.x * 32 + threadIdx.x] = data[(1 - blockIdx.x) * 32 + threadIdx.x];  // block_sync_for_grid_sync
}
CASE(block_sync_for_grid_sync, "race") {
  int* data = zeros(128);
  void* arguments[] = {&data, &faulty};
  cudaLaunchCooperativeKernel(swap_blocks, 2, 32, arguments);
}

__global__ void produce(int* data) {
  data[threadIdx.x] = 1;  // two_streams copy_in_another_stream host_does_not_wait
}
__global__ void consume(const int* data, int* out) {
  out[threadIdx.x] = data[threadIdx.x];  // two_streams
}

CASE(two_streams, "race") {
  int* data = zeros(32);
  int* out = zeros(32);
  cudaStream_t first = nullptr;
  cudaStream_t second = nullptr;
  cudaEvent_t produced = nullptr;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaEventCreate(&produced);
  produce<<<1, 32, 0, first>>>(data);
  cudaEventRecord(produced, first);
  if (!faulty) cudaStreamWaitEvent(second, produced);
  consume<<<1, 32, 0, second>>>(data, out);
}

CASE(copy_in_another_stream, "race") {
  int* data = zeros(32);
  int copy[32];
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, faulty ? cudaStreamNonBlocking : cudaStreamDefault);
  produce<<<1, 32, 0, stream>>>(data);
  cudaMemcpy(copy, data, sizeof copy, cudaMemcpyDeviceToHost);  // copy_in_another_stream
}

CASE(host_does_not_wait, "race") {
  int* data = nullptr;
  cudaMallocManaged(&data, 32 * sizeof(int));  // host_does_not_wait
  produce<<<1, 32>>>(data);
  if (!faulty) cudaStreamSynchronize(nullptr);
  data[0] += 1;  // host_does_not_wait
}
