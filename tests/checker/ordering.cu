// Faults of the memory model: scopes, fences, locks and many readers.
#include <cuda/atomic>

#include "cases.cuh"

__global__ void count_in_scope(int* total, bool faulty) {
  faulty ? atomicAdd_block(total, 1) : atomicAdd(total, 1);  // block_atomic_across_blocks
}
CASE(block_atomic_across_blocks, "race") { count_in_scope<<<2, 32>>>(zeros(1), faulty); }

template <cuda::thread_scope Scope>
__global__ void pass_in_scope(int* data, int* flag) {
  if (blockIdx.x == 0) {
    data[0] = 1;  // acquire_for_the_block
    cuda::atomic_ref<int, cuda::thread_scope_device>(*flag).store(1, cuda::memory_order_release);
    return;
  }
  while (cuda::atomic_ref<int, Scope>(*flag).load(cuda::memory_order_acquire) == 0) {
  }
  data[1] = data[0];  // acquire_for_the_block
}
CASE(acquire_for_the_block, "race") {
  (faulty ? pass_in_scope<cuda::thread_scope_block> : pass_in_scope<cuda::thread_scope_device>)<<<2, 1>>>(zeros(2),
                                                                                                          zeros(1));
}

enum class fence_kind { none, block, device };

__device__ void fence_as(fence_kind kind) {
  if (kind == fence_kind::block) __threadfence_block();
  if (kind == fence_kind::device) __threadfence();
}

/// Only the first block, which nobody comes before, has the fence that may be wrong.
__global__ void add_under_lock(int* lock, volatile int* total, fence_kind after_taking, fence_kind before_giving) {
  while (atomicCAS(lock, 0, 1) != 0) {  // no_fence_after_lock narrow_fence_after_lock
  }
  fence_as(blockIdx.x == 0 ? after_taking : fence_kind::device);
  *total = *total + 1;  // no_fence_after_lock narrow_fence_after_lock no_fence_before_unlock
  fence_as(before_giving);
  atomicExch(lock, 0);
}
CASE(no_fence_after_lock, "race") {
  add_under_lock<<<2, 1>>>(zeros(1), zeros(1), faulty ? fence_kind::none : fence_kind::device, fence_kind::device);
}
CASE(narrow_fence_after_lock, "race") {
  add_under_lock<<<faulty ? 2 : 1, 40>>>(zeros(1), zeros(1), fence_kind::block, fence_kind::device);
}
CASE(no_fence_before_unlock, "race") {
  add_under_lock<<<2, 1>>>(zeros(1), zeros(1), fence_kind::device, faulty ? fence_kind::none : fence_kind::device);
}

__global__ void sum_in_last_block(volatile int* parts, unsigned* done, int* total, bool faulty) {
  __threadfence();
  parts[blockIdx.x] = 1;  // fence_too_early
  if (!faulty) __threadfence();
  if (atomicAdd(done, 1) != gridDim.x - 1) return;
  for (unsigned i = 0; i < gridDim.x; ++i) *total += parts[i];  // fence_too_early
}
CASE(fence_too_early, "race") { sum_in_last_block<<<4, 1>>>(zeros(4), zeros<unsigned>(1), zeros(1), faulty); }

__global__ void clear_while_counting(int* total, bool faulty) {
  if (faulty && blockIdx.x == 0) *static_cast<volatile int*>(total) = 0;  // volatile_store_among_atomics
  atomicAdd(total, 1);                                                    // volatile_store_among_atomics
}
CASE(volatile_store_among_atomics, "race") { clear_while_counting<<<8, 1>>>(zeros(1), faulty); }

__global__ void overwrite_when_all_have_read(int* word, unsigned* done, int* out, unsigned careless) {
  const unsigned own = blockIdx.x * blockDim.x + threadIdx.x;
  out[own] = *word;  // one_of_many_readers
  if (own != careless) __threadfence();
  if (atomicAdd(done, 1) == gridDim.x * blockDim.x - 1) *word = 1;  // one_of_many_readers
}
CASE(one_of_many_readers, "race") {
  overwrite_when_all_have_read<<<32, 128>>>(zeros(1), zeros<unsigned>(1), zeros(4096), faulty ? 2000 : ~0U);
}

__global__ void overwrite_after_some_lanes(int* word, int* out, unsigned mask) {
  out[threadIdx.x] = *word;  // one_lane_left_out
  if ((mask >> threadIdx.x & 1) != 0) __syncwarp(mask);
  if (threadIdx.x == 0) *word = 1;  // one_lane_left_out
}
CASE(one_lane_left_out, "race") {
  overwrite_after_some_lanes<<<1, 32>>>(zeros(1), zeros(32), faulty ? ~(1U << 13) : ~0U);
}

__global__ void swap_in_place(int* data, int* out, bool faulty) {
  if (faulty) out[threadIdx.x] = data[32 + threadIdx.x];  // read_that_no_shuffle_takes
  const int theirs = __shfl_xor_sync(~0U, data[threadIdx.x], 1);
  data[threadIdx.x ^ 1] = theirs + 1;
  data[32 + (threadIdx.x ^ 1)] = theirs;  // read_that_no_shuffle_takes
}
CASE(read_that_no_shuffle_takes, "race") { swap_in_place<<<1, 32>>>(zeros(64), zeros(32), faulty); }

__global__ void mark(int* found, unsigned stride) {
  found[threadIdx.x * stride] = 1;  // all_store_one_value
}
CASE(all_store_one_value, "warning: same value") { mark<<<1, 32>>>(zeros(32), faulty ? 0 : 1); }

__global__ void store_own_number(unsigned* found, unsigned stride) {
  found[threadIdx.x * stride] = threadIdx.x;  // all_store_their_own
}
CASE(all_store_their_own, "race") { store_own_number<<<1, 32>>>(zeros<unsigned>(32), faulty ? 0 : 1); }
