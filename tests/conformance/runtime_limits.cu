// What the card allows: occupancy, local memory and the stack, what takes its memory, and what a symbol is.
#include <initializer_list>

#include "report.cuh"

__global__ void plain() {}

__global__ void with_shared(int* out) {
  __shared__ int fixed[1024];
  fixed[threadIdx.x] = 1;
  __syncthreads();
  *out = fixed[1023 - threadIdx.x];
}

__global__ void __launch_bounds__(200) bounded() {}

int multiprocessors() {
  int count = 0;
  MUST(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0));
  return count;
}

template <class Kernel>
void show_occupancy(const char* name, Kernel kernel) {
  for (const size_t bytes : {0, 6272, 6273, 20000, 45056, 49152, 76800, 76801, 115712, 115713, 228352}) {
    printf("%s, %zu bytes:", name, bytes);
    for (const int threads : {1, 64, 65, 200, 512, 673, 1024}) {
      int blocks = -1;
      MUST(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, bytes));
      printf(" %d", blocks);
    }
    printf("; best");
    for (const int most_threads : {0, 50, 100, 700, 1000}) {
      int blocks = -1, threads = -1;
      MUST(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, kernel, bytes, most_threads));
      printf(" %dx%d", blocks / multiprocessors(), threads);
    }
    printf("\n");
  }
}

template <class Kernel>
void show_available(const char* name, Kernel kernel) {
  printf("%s, available:", name);
  for (const int blocks : {1, 2, 3, 5, 7, 16, 32}) {
    size_t bytes = 0;
    MUST(cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, kernel, blocks, 64));
    printf(" %zu", bytes);
  }
  printf("\n");
}

void occupancy() {
  show_occupancy("plain", plain);
  show_occupancy("bounded", bounded);
  show_available("plain", plain);
  MUST(cudaFuncSetAttribute(with_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, 223 * 1024));
  show_occupancy("opted in", with_shared);
  show_available("opted in", with_shared);

  size_t bytes = 0;
  SHOW(cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, plain, 33, 32));
  SHOW(cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, plain, 3, 1024));
  for (const int per_thread : {16, 100, 150, 400}) {
    int blocks = -1, threads = -1;
    const auto bytes_for = [=] __host__ __device__(int size) { return static_cast<size_t>(size * per_thread); };
    MUST(cudaOccupancyMaxPotentialBlockSizeVariableSMem(&blocks, &threads, with_shared, bytes_for));
    printf("%d bytes for each thread: %dx%d\n", per_thread, blocks / multiprocessors(), threads);
  }
}

template <int Kilobytes>
__device__ __forceinline__ int sum_in_array(int step) {
  int values[Kilobytes * 256];
  for (int i = 0; i < Kilobytes * 256; i += step) values[i] = i + 1;
  int sum = 0;
  for (int i = 0; i < Kilobytes * 256; i += 2 * step) sum += values[i] - i;
  return sum;
}

template <int Kilobytes>
__device__ __noinline__ int sum_in_callee(int step) {
  return sum_in_array<Kilobytes>(step);
}

template <int Kilobytes>
__global__ void own_array(int* out, int step) {
  *out = sum_in_array<Kilobytes>(step);
}

template <int Kilobytes>
__global__ void callees_array(int* out, int step) {
  *out = sum_in_callee<Kilobytes>(step);
}

template <int Kilobytes>
__global__ void arrays_in_turn(int* out, int step) {
  *out = sum_in_array<Kilobytes>(step) + sum_in_array<Kilobytes / 2>(step);
}

__global__ void unread_array(int* out, int step) {
  [[maybe_unused]] int values[600 * 256];
  for (int i = 0; i < 600 * 256; i += step) values[i] = i;
  *out = step;
}

size_t stack_limit() {
  size_t bytes = 0;
  MUST(cudaDeviceGetLimit(&bytes, cudaLimitStackSize));
  return bytes;
}

void show_locals(const char* name, void (*kernel)(int*, int)) {
  const results<int> sum(1);
  cudaFuncAttributes attributes{};
  MUST(cudaFuncGetAttributes(&attributes, kernel));
  kernel<<<1, 32>>>(sum.data(), 64);
  const cudaError_t status = cudaGetLastError();
  printf("%s: %zu KB of locals, %s, sum %d, stack limit %zu KB\n", name, attributes.localSizeBytes / 1024,
         cudaGetErrorName(status), sum.read()[0], stack_limit() / 1024);
}

void local_memory() {
  show_locals("unread", unread_array);
  show_locals("small", own_array<4>);
  show_locals("in a callee", callees_array<8>);
  show_locals("in turn", arrays_in_turn<16>);
  show_locals("too large", own_array<513>);
  show_locals("too large, in a callee", callees_array<600>);
  show_locals("small again", own_array<4>);
  for (const size_t bytes : {0, 1, 1000, 4097, 513 * 1024}) {
    const cudaError_t status = cudaDeviceSetLimit(cudaLimitStackSize, bytes);
    printf("a stack of %zu: %s, then %zu\n", bytes, cudaGetErrorName(status), stack_limit());
  }
  cudaGetLastError();
}

template <class Allocate>
bool takes_device_memory(Allocate allocate) {
  constexpr size_t bytes = size_t{128} << 20;
  size_t before = 0, after = 0, total = 0;
  void* memory = nullptr;
  MUST(cudaMemGetInfo(&before, &total));
  MUST(allocate(&memory, bytes));
  MUST(cudaMemGetInfo(&after, &total));
  return before - after > bytes / 2;
}

void device_memory() {
  VALUE(takes_device_memory([](void** to, size_t bytes) { return cudaMalloc(to, bytes); }));
  VALUE(takes_device_memory([](void** to, size_t bytes) { return cudaMallocHost(to, bytes); }));
  VALUE(takes_device_memory([](void** to, size_t bytes) { return cudaMallocManaged(to, bytes); }));
}

struct settings {
  int count;
  float table[16];
};

__constant__ settings constants;
__device__ float rows[4][4];
settings on_host;

void symbols() {
  size_t bytes = 0;
  void* address = nullptr;
  SHOW(cudaMemcpyToSymbol(constants.count, &on_host, sizeof on_host));
  SHOW(cudaMemcpyToSymbol(constants.table, &on_host, 4));
  SHOW(cudaMemcpyToSymbol(rows[0], &on_host, sizeof rows));
  SHOW(cudaMemcpyFromSymbol(&on_host, rows[1], 4));
  SHOW(cudaGetSymbolSize(&bytes, rows[1]));
  SHOW(cudaMemcpyToSymbol(on_host, &bytes, 4));
  SHOW(cudaGetSymbolAddress(&address, on_host));
  MUST(cudaGetSymbolAddress(&address, rows));
  SHOW(cudaMemcpyToSymbol(static_cast<const void*>(address), &on_host, 4));
  cudaFuncAttributes attributes{};
  MUST(cudaFuncGetAttributes(&attributes, plain));
  VALUE(attributes.constSizeBytes);
}

void after_a_reset() {
  MUST(cudaDeviceReset());
  cudaFuncAttributes attributes{};
  MUST(cudaFuncGetAttributes(&attributes, with_shared));
  VALUE(attributes.maxDynamicSharedSizeBytes);
  VALUE(stack_limit());
}

int main() {
  occupancy();
  local_memory();
  device_memory();
  symbols();
  after_a_reset();
  for (int code = 0; code <= cudaErrorApiFailureBase; ++code) {
    const auto error = static_cast<cudaError_t>(code);
    if (cudaGetErrorName(error)[0] == 'c')
      printf("%d %s: %s\n", code, cudaGetErrorName(error), cudaGetErrorString(error));
  }
}
