#include "ported.hpp"

template <class T>
__global__ void reverse_block(T* values) {
  extern __shared__ T staged[];
  staged[threadIdx.x] = transform(values[threadIdx.x]) + offset;
  __syncthreads();
  values[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
}

bool reverse(int* values, int count) {
  const size_t bytes = count * sizeof(int);
  int* on_device = nullptr;
  cudaMalloc(&on_device, bytes);
  cudaMemcpy(on_device, values, bytes, cudaMemcpyHostToDevice);
  reverse_block<<<1, count, bytes>>>(on_device);
  cudaMemcpy(values, on_device, bytes, cudaMemcpyDeviceToHost);
  cudaFree(on_device);
  return cudaGetLastError() == cudaSuccess;
}
