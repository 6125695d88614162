/* A program that is linked to the shared CUDA runtime, and gives Lockstep memory and streams from there. */
#include <cuda_runtime_api.h>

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
