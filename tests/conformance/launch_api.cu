// Launches by address, a kernel's attributes, occupancy, and the limits that a launch must keep to.
#include <cstdio>
#include <initializer_list>

__managed__ int total;

/// Prints a call's status, the last error, and what the kernels added up.
void show(const char* what, cudaError_t status = cudaPeekAtLastError()) {
  const cudaError_t last = cudaGetLastError();
  cudaDeviceSynchronize();
  std::printf("%s: %s, %s, %d\n", what, cudaGetErrorName(status), cudaGetErrorName(last), total);
  total = 0;
}

struct wide {
  double values[40];
};

__global__ void mixed(char a, wide b, float c, const int* d, long long e, short f, int g, int h, int i, int j) {
  atomicAdd(&total, static_cast<int>(a + b.values[39] + c + (d == nullptr ? 1 : 0) + e + f + g + h + i + j));
}

template <class T>
__global__ void add(T n) {
  atomicAdd(&total, static_cast<int>(n));
}

__global__ void count() { atomicAdd(&total, 1); }

template <int Threads>
__global__ void __launch_bounds__(Threads) bounded() {
  atomicAdd(&total, 1);
}

__global__ void fill_shared(unsigned bytes) {
  extern __shared__ unsigned char dynamic[];
  __shared__ int fixed[1000], more[24];
  for (unsigned i = threadIdx.x; i < bytes; i += blockDim.x) dynamic[i] = 1;
  fixed[threadIdx.x] = 2;
  if (threadIdx.x < 24) more[threadIdx.x] = 2;
  __syncthreads();
  atomicAdd(&total, dynamic[bytes - 1] + fixed[31 - threadIdx.x] + more[threadIdx.x / 2]);
}

/// No block ends before all have started.
__global__ void meet(unsigned* arrived) {
  if (threadIdx.x != 0) return;
  atomicAdd(arrived, 1);
  while (atomicAdd(arrived, 0) < gridDim.x) __nanosleep(100);
  if (blockIdx.x == 0) total = 1;
}

void by_address() {
  char a = 1;
  wide b{};
  b.values[39] = 2;
  float c = 4;
  const int* d = nullptr;
  long long e = 8;
  short f = 16;
  int g = 32;
  void* arguments[] = {&a, &b, &c, static_cast<void*>(&d), &e, &f, &g, &g, &g, &g};
  show("void*", cudaLaunchKernel(reinterpret_cast<void*>(mixed), 2, 3, arguments, 0, nullptr));
  show("typed", cudaLaunchKernel(add<char>, dim3(2, 2), 2, arguments));
  show("no parameters", cudaLaunchKernel(count, 1, 5, nullptr));
  show("null kernel", cudaLaunchKernel(static_cast<void*>(nullptr), 1, 1, arguments, 0, nullptr));
  show("bad shape", cudaLaunchKernel(count, 1, 1025, nullptr));

  cudaLaunchAttribute attribute{};
  attribute.id = cudaLaunchAttributeCooperative;
  attribute.val.cooperative = 1;
  cudaLaunchConfig_t config{2, 4, 0, nullptr, &attribute, 1};
  show("extended", cudaLaunchKernelEx(&config, add<double>, 3));
  show("extended, by address", cudaLaunchKernelExC(&config, reinterpret_cast<void*>(add<char>), arguments));
  config.gridDim = 100000;
  show("extended, too many blocks", cudaLaunchKernelEx(&config, count));

  void (*volatile pointer)() = count;
  pointer();
  show("no configuration");
}

void show_attributes(const char* what, const void* kernel) {
  cudaFuncAttributes found{};
  const cudaError_t status = cudaFuncGetAttributes(&found, kernel);
  std::printf("%s: %s, %d threads, %zu static, %d dynamic, carveout %d\n", what, cudaGetErrorName(status),
              found.maxThreadsPerBlock, found.sharedSizeBytes, found.maxDynamicSharedSizeBytes,
              found.preferredShmemCarveout);
}

void limits() {
  show_attributes("plain", reinterpret_cast<void*>(count));
  show_attributes("bounded", reinterpret_cast<void*>(bounded<96>));
  show_attributes("shared", reinterpret_cast<void*>(fill_shared));
  bounded<96><<<1, dim3(32, 3)>>>();
  show("at the bound");
  bounded<96><<<1, 97>>>();
  show("over the bound");
  count<<<0, 1>>>();
  show("no blocks");

  const auto fill = [](unsigned bytes) {
    fill_shared<<<1, 32, bytes>>>(bytes);
    std::printf("  %u", bytes);
    show(" bytes");
  };
  fill(44 * 1024);
  fill(44 * 1024 + 1);
  for (const int bytes : {223 * 1024 + 1, -2, 223 * 1024, 100}) {
    std::printf("%d", bytes);
    show(" allowed", cudaFuncSetAttribute(fill_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    for (const unsigned asked : {100, 101, 223 * 1024}) fill(asked);
  }
  for (const int percent : {101, -2, -1, 50}) {
    show("carveout", cudaFuncSetAttribute(fill_shared, cudaFuncAttributePreferredSharedMemoryCarveout, percent));
  }
  show_attributes("changed", reinterpret_cast<void*>(fill_shared));
  show("cache", cudaFuncSetCacheConfig(count, cudaFuncCachePreferL1));
  show("attributes to null", cudaFuncGetAttributes(nullptr, count));
}

void occupancy() {
  int each = -1;
  for (const int threads : {0, 96, 128, 1025}) {
    each = -1;
    show("occupancy", cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, bounded<96>, threads, 0));
    std::printf("  %d threads: %s\n", threads, each > 0 ? "some" : each == 0 ? "none" : "unset");
  }
  show("occupancy", cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, count, 32, 50000));
  std::printf("  too much shared memory: %d\n", each);

  int blocks = 0;
  int threads = 0;
  show("best size", cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, bounded<256>));
  std::printf("  %d\n", threads);
  show("best size, limited", cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, count, 0, 128));
  std::printf("  %d\n", threads);
  const auto bytes_for = [] __host__ __device__(int size) { return size > 512 ? size_t{1} << 20 : 0; };
  show("best size, variable", cudaOccupancyMaxPotentialBlockSizeVariableSMem(&blocks, &threads, count, bytes_for));
  std::printf("  %d\n", threads);
  size_t bytes = 0;
  show("available", cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, count, 1, 32));
  std::printf("  %zu\n", bytes);

  int processors = 0;
  cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, meet, 64, 0);
  unsigned* arrived = nullptr;
  cudaMalloc(&arrived, sizeof(unsigned));
  cudaMemset(arrived, 0, sizeof(unsigned));
  void* arguments[] = {static_cast<void*>(&arrived)};
  show("all that fit", cudaLaunchCooperativeKernel(reinterpret_cast<void*>(meet), each * processors, 64, arguments));
  show("one more", cudaLaunchCooperativeKernel(meet, each * processors + 1, 64, arguments));
  cudaFree(arrived);
}

int main() {
  by_address();
  limits();
  occupancy();
}
