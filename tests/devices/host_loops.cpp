// Host loops have one copy of a variable. Any one device may use it, but not a second.
#include <cuda_runtime.h>

__device__ int variable;

int main() {
  const auto write_on = [](int device) {
    cudaSetDevice(device);
    return cudaMemcpyToSymbol(variable, &device, sizeof device);
  };
  return write_on(1) == cudaSuccess && write_on(0) == cudaErrorNotSupported && variable == 1 ? 0 : 1;
}
