// A host compiler takes this, so the build system must find the toolkit's headers and its library.
#include <cuda_runtime.h>
#include <stdio.h>

#include "sum.h"

int main(void) {
  int* memory = NULL;
  int total = 0;
  if (cudaMalloc((void**)&memory, sizeof total) != cudaSuccess) return 1;
  cudaMemset(memory, 0, sizeof total);
  add_on_device(memory);
  cudaMemcpy(&total, memory, sizeof total, cudaMemcpyDeviceToHost);
  printf("%d\n", total);
  return cudaFree(memory) != cudaSuccess;
}
