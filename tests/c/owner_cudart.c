/* A program that is linked to the shared CUDA runtime, and gives Lockstep memory and streams from there. */
#include <cuda_runtime_api.h>
#include <semaphore.h>

#include "support.h"

lockstep_stream make_stream(void) {
  cudaStream_t stream = NULL;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) == cudaSuccess);
  return stream;
}

void drop_stream(lockstep_stream stream) { CHECK(cudaStreamDestroy(stream) == cudaSuccess); }

void* make_memory(size_t bytes) {
  void* memory = NULL;
  CHECK(cudaMalloc(&memory, bytes) == cudaSuccess);
  return memory;
}

void drop_memory(void* memory) { CHECK(cudaFree(memory) == cudaSuccess); }

void copy(void* to, const void* from, size_t bytes, lockstep_stream stream) {
  CHECK(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream) == cudaSuccess);
  CHECK(cudaStreamSynchronize(stream) == cudaSuccess);
}

void launch(void* kernel, lockstep_dim3 grid, lockstep_dim3 block, void** arguments, lockstep_stream stream) {
  const dim3 blocks = {grid.x, grid.y, grid.z};
  const dim3 threads = {block.x, block.y, block.z};
  CHECK(cudaLaunchKernel(kernel, blocks, threads, arguments, 0, stream) == cudaSuccess);
}

static void wait_for(void* gate) { CHECK(sem_wait(gate) == 0); }

void with_busy_stream(void (*look)(lockstep_stream)) {
  lockstep_stream stream = make_stream();
  sem_t gate;
  CHECK(sem_init(&gate, 0, 0) == 0 && cudaLaunchHostFunc(stream, wait_for, &gate) == cudaSuccess);
  look(stream);
  CHECK(sem_post(&gate) == 0);
  OK(lockstep_stream_synchronize(stream));
  drop_stream(stream);
}
