// Waits for a later block, another stream and the host, in launches that are not cooperative.
#include <sys/wait.h>
#include <unistd.h>

#include "report.cuh"

enum wait_kind { by_atomic, by_volatile, by_sleep, with_barrier, with_deadline, through_call, counting_turns };

__device__ __noinline__ unsigned peek(const volatile unsigned* word) { return *word; }

/// Each block adds its number, waits until all have, and keeps the sum. `cells` has the arrivals, a count, the sum.
__global__ void all_meet(unsigned* cells, unsigned* sums, wait_kind kind) {
  __shared__ unsigned seen;
  const volatile unsigned* const arrived = cells;
  if (threadIdx.x == 0) {
    atomicAdd(cells + 2, blockIdx.x + 1);
    __threadfence();
    atomicAdd(cells, 1);
  }
  if (kind == with_barrier) {
    do {
      __syncthreads();
      if (threadIdx.x == 0) seen = *arrived;
      __syncthreads();
    } while (seen < gridDim.x);
  }
  while (kind == by_volatile && *arrived < gridDim.x) {
  }
  if (threadIdx.x != 0) return;
  while (kind == by_atomic && atomicAdd(cells, 0) < gridDim.x) {
  }
  while (kind == by_sleep && *arrived < gridDim.x) __nanosleep(200);
  for (const long long start = clock64(); kind == with_deadline && *arrived < gridDim.x;) {
    if (clock64() - start > 100'000'000'000) __trap();
  }
  while (kind == through_call && peek(arrived) < gridDim.x) {
  }
  while (kind == counting_turns && *arrived < gridDim.x) atomicAdd(cells + 1, 1);
  __threadfence();
  sums[blockIdx.x] = atomicAdd(cells + 2, 0);
}

void meet(const char* name, unsigned blocks, unsigned threads, wait_kind kind) {
  const results<unsigned> cells(3);
  const results<unsigned> sums(blocks);
  all_meet<<<blocks, threads>>>(cells.data(), sums.data(), kind);
  sums.print_hash(name);
}

/// Some blocks in the middle of a long grid wait for their neighbours, and the first waits for the last.
__global__ void wait_for_later(volatile unsigned* done) {
  const unsigned awaited = blockIdx.x == 0 ? gridDim.x - 1 : blockIdx.x + 1;
  while ((blockIdx.x == 0 || blockIdx.x % 1000 == 500) && done[awaited] == 0) {
  }
  done[blockIdx.x] = 1;
}

/// Takes the turns from `first` on, `step` apart.
__global__ void take_turns(volatile unsigned* turn, unsigned first, unsigned step, unsigned end) {
  for (unsigned own = first; own < end; own += step) {
    while (*turn != own) {
    }
    *turn = own + 1;
    __threadfence_system();
  }
}

void streams_and_host() {
  unsigned* memory = nullptr;
  MUST(cudaMallocHost(&memory, sizeof *memory));
  volatile unsigned* const turn = memory;
  *turn = 0;
  constexpr unsigned streams = 4;
  constexpr unsigned turns = 10 * (streams + 1);
  for (unsigned number = streams; number != 0; --number) {
    cudaStream_t stream = nullptr;
    MUST(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    take_turns<<<1, 1, 0, stream>>>(turn, number, streams + 1, turns);
  }
  for (unsigned own = 0; own < turns; own += streams + 1) {
    while (*turn != own) usleep(10);
    *turn = own + 1;
  }
  MUST(cudaDeviceSynchronize());
  VALUE(*turn);
}

void after_fork() {
  fflush(stdout);
  if (fork() == 0) {
    void* memory = nullptr;
    wait_for_later<<<4, 1>>>(nullptr);
    SHOW(cudaGetLastError() == cudaSuccess ? cudaSuccess : cudaDeviceSynchronize());
    SHOW(cudaMalloc(&memory, 4));
    fflush(stdout);
    _exit(0);
  }
  wait(nullptr);
}

int main() {
  meet("by an atomic", 8, 32, by_atomic);
  meet("by a volatile, in all threads", 12, 64, by_volatile);
  meet("with a sleep", 8, 32, by_sleep);
  meet("with a barrier", 8, 64, with_barrier);
  meet("with a deadline", 8, 1, with_deadline);
  meet("through a call", 6, 32, through_call);
  meet("counting its turns", 3, 1, counting_turns);
  meet("a block for each multiprocessor of an H100", 132, 128, by_atomic);
  const results<unsigned> done(5000);
  wait_for_later<<<5000, 1>>>(done.data());
  done.print_hash("later blocks");
  streams_and_host();
  after_fork();
}
