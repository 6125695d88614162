#include <cooperative_groups.h>

#include "cases.cuh"

__global__ void branches(int* out, unsigned split) {
  if (threadIdx.x < split) {
    out[threadIdx.x] = 1;
    __syncthreads();  // barrier_in_each_branch
  } else {
    out[threadIdx.x] = 2;
    __syncthreads();  // barrier_in_each_branch
  }
}
CASE(barrier_in_each_branch, "barrier") { branches<<<1, 64>>>(zeros(64), faulty ? 16 : 64); }

__global__ void rounds(int* out, unsigned divisor) {
  for (unsigned round = 0; round <= threadIdx.x / divisor; ++round) {
    out[threadIdx.x] += 1;
    __syncthreads();  // uneven_rounds
  }
  __syncthreads();  // uneven_rounds
}
CASE(uneven_rounds, "barrier") { rounds<<<1, 64>>>(zeros(64), faulty ? 32 : 64); }

__global__ void leave_early(int* out, unsigned count) {
  if (threadIdx.x >= count) return;
  __syncthreads();  // return_before_a_barrier
  out[threadIdx.x] = 1;
}
CASE(return_before_a_barrier, "warning: skipped barrier") { leave_early<<<1, 64>>>(zeros(64), faulty ? 48 : 64); }

__global__ void group_branches(int* out, unsigned split) {
  const auto block = cooperative_groups::this_thread_block();
  if (threadIdx.x < split) {
    block.sync();  // group_sync_in_each_branch
    out[threadIdx.x] = 1;
  } else {
    block.sync();  // group_sync_in_each_branch
  }
}
CASE(group_sync_in_each_branch, "barrier") { group_branches<<<1, 64>>>(zeros(64), faulty ? 32 : 0); }

__global__ void vote(unsigned* out, unsigned mask) {
  out[threadIdx.x] = __ballot_sync(mask, 1);  // caller_left_out
}
CASE(caller_left_out, "mask") { vote<<<1, 32>>>(zeros<unsigned>(32), faulty ? 0xffff : ~0U); }

__global__ void some_lanes(int* out, unsigned mask) {
  if (threadIdx.x < 16) out[threadIdx.x] = __shfl_sync(mask, 1, 0);  // lane_at_a_barrier
  __syncthreads();                                                   // lane_at_a_barrier
  out[threadIdx.x] += 1;
}
CASE(lane_at_a_barrier, "mask") { some_lanes<<<1, 32>>>(zeros(32), faulty ? ~0U : 0xffff); }

__global__ void other_call(int* out, unsigned mask) {
  if (threadIdx.x < 16) out[threadIdx.x] = __any_sync(mask, 1);  // lane_at_another_call
  __syncwarp();                                                  // lane_at_another_call
}
CASE(lane_at_another_call, "mask") { other_call<<<1, 32>>>(zeros(32), faulty ? ~0U : 0xffff); }

__global__ void take(int* out, int width) {
  if (threadIdx.x < 16) out[threadIdx.x] = __shfl_down_sync(0xffff, out[threadIdx.x], 8, width);  // source_left_out
}
CASE(source_left_out, "mask") { take<<<1, 32>>>(zeros(32), faulty ? 32 : 16); }
