// Prints what a program learns of its devices, a line for each topic.
#include <cstdio>
#include <initializer_list>

__global__ void kernel() {}

int main() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  printf("devices: %d, %s, %s\n", count, cudaGetErrorName(status), cudaGetErrorName(cudaFree(nullptr)));
  if (status != cudaSuccess) return 0;

  cudaDeviceProp p{};
  printf("buses:");
  for (int device = 0; device < count && cudaGetDeviceProperties(&p, device) == cudaSuccess; ++device)
    printf(" %d", p.pciBusID);
  printf("\nmultiprocessors: %d\n", p.multiProcessorCount);
  printf("card: %d.%d, %d threads, %d blocks, %zu KB, %zu KB for a block\n", p.major, p.minor,
         p.maxThreadsPerMultiProcessor, p.maxBlocksPerMultiProcessor, p.sharedMemPerMultiprocessor / 1024,
         p.sharedMemPerBlockOptin / 1024);

  printf("opting in:");
  for (const size_t bytes : {p.sharedMemPerBlockOptin + 1, p.sharedMemPerBlockOptin}) {
    cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(bytes));
    cudaGetLastError();
    kernel<<<1, 1, bytes>>>();
    printf(" %s", cudaGetErrorName(cudaGetLastError()));
  }

  const auto occupancy = [](int threads, size_t shared_bytes) {
    int blocks = -1;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, shared_bytes);
    return blocks;
  };
  int blocks = 0, threads = 0;
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, kernel);
  printf("\noccupancy: %d, %d, %d; best %d x %d\n", occupancy(32, 0), occupancy(256, 0), occupancy(32, 20 << 10),
         blocks, threads);

  cudaFuncAttributes attributes{};
  cudaFuncGetAttributes(&attributes, kernel);
  printf("versions: %d %d\n", attributes.ptxVersion, attributes.binaryVersion);
}
