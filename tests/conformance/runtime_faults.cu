// A kernel's fault is sticky, so each happens in a process of its own.
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "report.cuh"

__global__ void nothing() {}

#define NDEBUG
#include <assert.h>

__global__ void asserts_under_ndebug(int* data) { assert(data == nullptr); }

#undef NDEBUG
#include <assert.h>

__global__ void asserts(int* data) {
  if (threadIdx.x == 0) printf("before the assertion\n");
  __syncthreads();
  assert(threadIdx.x != 37 || data == nullptr);
  __syncthreads();
}

__global__ void traps(int*) {
  if (threadIdx.x == 5) __trap();
  __syncthreads();
}

__global__ void breaks(int*) { __brkpt(); }

__global__ void writes_wildly(int* data) { data[size_t{threadIdx.x / 40} << 44] = 1; }

__global__ void reads_null(int* data) {
  __syncthreads();
  *data = **reinterpret_cast<int**>(data + 2);
}

void every_call_after_a_fault() {
  int number = 0, host = 0;
  int *data = nullptr, *more = nullptr;
  size_t bytes = 0;
  unsigned flags = 0;
  float milliseconds = 0;
  cudaStream_t stream, other;
  cudaEvent_t event, another;
  cudaDeviceProp properties;
  cudaPointerAttributes attributes;
  cudaMemPool_t pool;
  MUST(cudaMalloc(&data, 16));
  MUST(cudaStreamCreate(&stream));
  MUST(cudaEventCreate(&event));
  MUST(cudaEventRecord(event));
  traps<<<1, 64>>>(data);
  VALUE(cudaDeviceSynchronize());
  VALUE(cudaPeekAtLastError());
  VALUE(cudaGetLastError());
  VALUE(cudaGetLastError());
  std::thread([] {
    VALUE(cudaGetLastError());
    SHOW(cudaDeviceSynchronize());
  }).join();
  nothing<<<1, 1>>>();
  VALUE(cudaGetLastError());
  SHOW(cudaGetDeviceCount(&number));
  SHOW(cudaGetDevice(&number));
  SHOW(cudaSetDevice(0));
  SHOW(cudaSetDevice(99));
  SHOW(cudaGetDeviceProperties(&properties, 0));
  SHOW(cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, 0));
  SHOW(cudaGetDeviceFlags(&flags));
  SHOW(cudaSetDeviceFlags(0));
  SHOW(cudaDeviceGetLimit(&bytes, cudaLimitStackSize));
  SHOW(cudaDeviceGetStreamPriorityRange(&number, &number));
  SHOW(cudaDeviceGetDefaultMemPool(&pool, 0));
  SHOW(cudaMemGetInfo(&bytes, &bytes));
  SHOW(cudaPointerGetAttributes(&attributes, data));
  SHOW(cudaMalloc(&more, 16));
  SHOW(cudaMallocHost(&more, 16));
  SHOW(cudaMallocAsync(&more, 16, stream));
  SHOW(cudaMemcpy(&host, data, 4, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy(&host, data, 0, cudaMemcpyDeviceToHost));
  SHOW(cudaMemset(data, 0, 4));
  SHOW(cudaStreamCreate(&other));
  SHOW(cudaStreamQuery(stream));
  SHOW(cudaStreamGetFlags(stream, &flags));
  SHOW(cudaLaunchHostFunc(stream, [](void*) {}, nullptr));
  SHOW(cudaStreamAddCallback(stream, [](cudaStream_t, cudaError_t, void*) {}, nullptr, 0));
  SHOW(cudaEventCreate(&another));
  SHOW(cudaEventQuery(event));
  SHOW(cudaEventElapsedTime(&milliseconds, event, event));
  SHOW(cudaEventDestroy(event));
  SHOW(cudaStreamDestroy(stream));
  SHOW(cudaFree(nullptr));
  SHOW(cudaFree(data));
  SHOW(cudaDeviceReset());
  SHOW(cudaGetDeviceCount(&number));
  SHOW(cudaMalloc(&more, 16));
  SHOW(cudaSetDevice(0));
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaDeviceReset());
  SHOW(cudaMalloc(&more, 16));
}

template <class Action>
void in_own_process(Action action) {
  fflush(stdout);
  if (fork() == 0) {
    action();
    fflush(stdout);
    _exit(0);
  }
  int status = 0;
  wait(&status);
  if (status != 0) printf("the process ended with status %d\n", status);
}

void show_fault(const char* name, void (*kernel)(int*)) {
  in_own_process([=] {
    const results<int> data(4);
    asserts_under_ndebug<<<1, 1>>>(data.data());
    MUST(cudaDeviceSynchronize());
    kernel<<<1, 64>>>(data.data());
    const cudaError_t first = cudaDeviceSynchronize();
    printf("%s: %s, then %s\n", name, cudaGetErrorName(first), cudaGetErrorName(cudaDeviceSynchronize()));
  });
}

int main() {
  show_fault("assert", asserts);
  show_fault("breakpoint", breaks);
  show_fault("wild write", writes_wildly);
  show_fault("null read", reads_null);
  in_own_process(every_call_after_a_fault);
}
