// Threads and blocks that wait for each other without a barrier.
#include "report.cuh"

enum pause_kind { atomic_add, atomic_or, atomic_compare, block_fence, device_fence, sleep_call };

__device__ void wait_until(unsigned* flag, unsigned wanted, pause_kind kind) {
  for (;;) {
    if (kind == block_fence) __threadfence_block();
    if (kind == device_fence) __threadfence();
    if (kind == sleep_call) __nanosleep(20);
    const unsigned seen = kind == atomic_add       ? atomicAdd(flag, 0)
                          : kind == atomic_or      ? atomicOr(flag, 0)
                          : kind == atomic_compare ? atomicCAS(flag, wanted, wanted)
                                                   : *static_cast<volatile unsigned*>(flag);
    if (seen == wanted) break;
  }
  __threadfence();
}

/// Each thread waits for the one after it, which on a CPU has not yet started.
__global__ void backwards(unsigned* turn, volatile unsigned* value, pause_kind kind) {
  wait_until(turn + blockIdx.x, blockDim.x - 1 - threadIdx.x, kind);
  value[blockIdx.x] = value[blockIdx.x] * 31 + threadIdx.x;
  __threadfence();
  atomicAdd(turn + blockIdx.x, 1);
}

__global__ void spin_lock(unsigned* lock, volatile unsigned* count) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
  *count = *count + threadIdx.x;
  __threadfence();
  atomicExch(lock, 0);
}

/// A scan in one pass: a block waits for the one that took the ticket before its own.
__global__ void chained_scan(unsigned* tickets, unsigned* ready, volatile unsigned* sums) {
  __shared__ unsigned ticket, sum;
  if (threadIdx.x == 0) {
    ticket = atomicAdd(tickets, 1);
    sum = 0;
  }
  __syncthreads();
  atomicAdd(&sum, static_cast<unsigned>(mixed(ticket * blockDim.x + threadIdx.x)));
  __syncthreads();
  if (threadIdx.x != 0) return;
  if (ticket != 0) wait_until(ready + ticket - 1, 1, atomic_add);
  sums[ticket] = sum + (ticket == 0 ? 0 : sums[ticket - 1]);
  __threadfence();
  atomicExch(ready + ticket, 1);
}

__global__ void waits_for_the_block_before(unsigned* turn, volatile unsigned* value) {
  wait_until(turn, blockIdx.x, device_fence);
  *value = *value * 31 + blockIdx.x;
  __threadfence();
  atomicAdd(turn, 1);
}

/// One warp spins while the other is in a shuffle, and both then meet at a barrier.
__global__ void producer_and_consumer(unsigned* out) {
  __shared__ unsigned round, value;
  if (threadIdx.x == 0) round = 0;
  __syncthreads();
  for (unsigned r = 1; r <= 5; ++r) {
    if (threadIdx.x < 32) {
      wait_until(&round, r, block_fence);
      out[threadIdx.x] += value;
    } else if (__shfl_xor_sync(0xffffffff, threadIdx.x, r) == 40) {
      value = threadIdx.x * r;
      __threadfence_block();
      atomicExch(&round, r);
    }
    __syncthreads();
  }
}

int main() {
  for (const pause_kind kind : {atomic_add, atomic_or, atomic_compare, block_fence, device_fence, sleep_call}) {
    const results<unsigned> turn(2);
    const results<unsigned> value(2);
    backwards<<<2, 40>>>(turn.data(), value.data(), kind);
    value.print("backwards");
  }
  const results<unsigned> locked(2);
  spin_lock<<<6, 70>>>(locked.data(), locked.data() + 1);
  locked.print("spin lock");

  const results<unsigned> tickets(1);
  const results<unsigned> ready(300);
  const results<unsigned> sums(300);
  chained_scan<<<300, 64>>>(tickets.data(), ready.data(), sums.data());
  sums.print_hash("chained scan");

  const results<unsigned> chain(2);
  waits_for_the_block_before<<<100, 1>>>(chain.data(), chain.data() + 1);
  chain.print("waits for the block before");

  const results<unsigned> consumed(32);
  producer_and_consumer<<<1, 64>>>(consumed.data());
  consumed.print_hash("producer and consumer");
}
