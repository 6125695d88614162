// The toolkit's __nvcc_device_query: prints the device's compute capability, for builds that choose `native`.
#include <cuda_runtime_api.h>

#include <cstdio>

int main() {
  cudaDeviceProp device{};
  if (cudaGetDeviceProperties(&device, 0) != cudaSuccess) return 1;
  std::printf("%d%d", device.major, device.minor);
  return 0;
}
