// The driver API's devices and contexts, and what they share with the runtime.
// Options: -lcuda -lnvrtc
#include <thread>

#include "driver.cuh"

CUcontext context, other;
CUdevice device;
CUdeviceptr memory;
unsigned flags;
int number;
size_t bytes;

CUcontext current() {
  CUcontext found = nullptr;
  MUST(cuCtxGetCurrent(&found));
  return found;
}

void show_primary() {
  int active = -1;
  MUST(cuDevicePrimaryCtxGetState(0, &flags, &active));
  printf("primary: flags %u, active %d\n", flags, active);
}

void before_init() {
  const char* words = "";
  SHOW(cuDriverGetVersion(&number));
  SHOW(cuDriverGetVersion(nullptr));
  SHOW(cuGetErrorString(CUresult(12345), &words));
  VALUE(words == nullptr);
  SHOW(cuDeviceGetCount(&number));
  SHOW(cuCtxGetCurrent(&context));
  SHOW(cuMemAlloc(&memory, 4));
  SHOW(cuInit(1));
  SHOW(cuInit(0));
  SHOW(cuDeviceGetCount(&number));
  VALUE(number);
  SHOW(cuDeviceGetCount(nullptr));
  SHOW(cuDeviceGet(&device, 1));
  SHOW(cuDeviceGet(nullptr, 0));
  SHOW(cuDeviceGetAttribute(&number, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 0));
  VALUE(number);
  SHOW(cuDeviceGetAttribute(&number, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 1));
  SHOW(cuDeviceGetAttribute(&number, CUdevice_attribute(0), 0));
  char name[8] = "???????";
  SHOW(cuDeviceGetName(name, 4, 0));
  VALUE(strlen(name));
  SHOW(cuDeviceTotalMem(&bytes, 0));
  SHOW(cuDeviceCanAccessPeer(&number, 0, 0));
  VALUE(number);
  show_primary();
}

void without_context() {
  CUstream stream;
  CUevent event;
  void* host;
  MUST(cuInit(0));
  VALUE(current() == nullptr);
  SHOW(cuCtxGetDevice(&device));
  SHOW(cuCtxSynchronize());
  SHOW(cuCtxPopCurrent(&context));
  SHOW(cuCtxPushCurrent(nullptr));
  SHOW(cuCtxSetCurrent(nullptr));
  SHOW(cuCtxDestroy(nullptr));
  SHOW(cuCtxGetApiVersion(nullptr, &flags));
  SHOW(cuMemAlloc(&memory, 4));
  SHOW(cuMemAllocHost(&host, 4));
  SHOW(cuMemGetInfo(&bytes, &bytes));
  SHOW(cuStreamCreate(&stream, 0));
  SHOW(cuStreamSynchronize(nullptr));
  SHOW(cuEventCreate(&event, 0));
  SHOW(cuDevicePrimaryCtxRelease(0));
  use_primary_context();
  MUST(cuMemAlloc(&memory, 4));
  MUST(cuStreamCreate(&stream, 0));
  MUST(cuEventCreate(&event, 0));
  MUST(cuCtxPopCurrent(nullptr));
  SHOW(cuMemsetD8(memory, 0, 4));
  SHOW(cuMemcpyDtoH(&number, memory, 4));
  SHOW(cuMemsetD8Async(memory, 0, 4, stream));
  SHOW(cuMemcpyDtoHAsync(&number, memory, 4, stream));
  SHOW(cuEventRecord(event, stream));
  SHOW(cuEventSynchronize(event));
  SHOW(cuStreamSynchronize(stream));
  SHOW(cuStreamDestroy(stream));
  SHOW(cuEventDestroy(event));
  SHOW(cuPointerGetAttribute(&number, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, memory));
  SHOW(cuMemFree(memory));
  VALUE(current() == nullptr);
}

void primary() {
  MUST(cuInit(0));
  SHOW(cuDevicePrimaryCtxRetain(&context, 1));
  SHOW(cuDevicePrimaryCtxSetFlags(0, CU_CTX_SCHED_BLOCKING_SYNC));
  show_primary();
  SHOW(cuDevicePrimaryCtxRetain(&context, 0));
  SHOW(cuDevicePrimaryCtxRetain(&other, 0));
  VALUE(context == other);
  VALUE(current() == nullptr);
  show_primary();
  SHOW(cuDevicePrimaryCtxSetFlags(0, CU_CTX_SCHED_YIELD));
  SHOW(cuDevicePrimaryCtxSetFlags(0, 0x10000));
  MUST(cuCtxSetCurrent(context));
  SHOW(cuCtxGetFlags(&flags));
  VALUE(flags);
  SHOW(cuCtxGetApiVersion(context, &flags));
  VALUE(flags);
  SHOW(cuCtxDestroy(context));
  MUST(cuMemAlloc(&memory, 4));
  SHOW(cuDevicePrimaryCtxRelease(0));
  SHOW(cuMemsetD8(memory, 0, 4));
  SHOW(cuDevicePrimaryCtxRelease(0));
  show_primary();
  VALUE(current() == context);
  CUdevice device = 0;
  SHOW(cuCtxGetDevice(&device));
  SHOW(cuMemsetD8(memory, 0, 4));
  SHOW(cuDevicePrimaryCtxRetain(&other, 0));
  VALUE(context == other);
  SHOW(cuMemFree(memory));
  SHOW(cuDevicePrimaryCtxReset(0));
  show_primary();
  SHOW(cuMemAlloc(&memory, 4));
  SHOW(cuDevicePrimaryCtxRelease(0));
  SHOW(cuDevicePrimaryCtxRelease(0));
}

void stack() {
  CUcontext popped;
  CUstream stream;
  MUST(cuInit(0));
  SHOW(cuCtxCreate(&context, nullptr, 0, 1));
  SHOW(cuCtxCreate(&context, nullptr, 0x10000, 0));
  SHOW(cuCtxCreate(&context, nullptr, CU_CTX_SCHED_SPIN, 0));
  MUST(cuMemAlloc(&memory, 4));
  MUST(cuStreamCreate(&stream, 0));
  SHOW(cuCtxGetFlags(&flags));
  VALUE(flags);
  show_primary();
  SHOW(cuCtxCreate(&other, nullptr, 0, 0));
  VALUE(current() == other);
  unsigned long long ids[2];
  MUST(cuCtxGetId(context, &ids[0]));
  MUST(cuCtxGetId(nullptr, &ids[1]));
  VALUE(ids[0] != ids[1]);
  SHOW(cuStreamGetCtx(stream, &popped));
  VALUE(popped == context);
  SHOW(cuStreamGetCtx(nullptr, &popped));
  VALUE(popped == other);
  SHOW(cuPointerGetAttribute(&popped, CU_POINTER_ATTRIBUTE_CONTEXT, memory));
  VALUE(popped == context);
  std::thread([] { VALUE(current() == nullptr); }).join();
  SHOW(cuCtxPushCurrent(context));
  SHOW(cuCtxPopCurrent(&popped));
  VALUE(popped == context && current() == other);
  SHOW(cuCtxSetCurrent(nullptr));
  VALUE(current() == context);
  SHOW(cuCtxPushCurrent(other));
  CUdeviceptr second;
  MUST(cuMemAlloc(&second, 4));
  SHOW(cuCtxDestroy(other));
  VALUE(current() == context);
  SHOW(cuMemFree(second));
  SHOW(cuMemsetD8(memory, 1, 4));
  std::thread([] { SHOW(cuCtxDestroy(context)); }).join();
  VALUE(current() == context);
  SHOW(cuMemAlloc(&memory, 4));
  SHOW(cuCtxPopCurrent(&popped));
  VALUE(current() == nullptr);
}

__global__ void store(unsigned* to) { *to = 7; }
__global__ void trap() { __trap(); }

void with_runtime() {
  unsigned* word;
  MUST(cudaGetDeviceCount(&number));
  SHOW(cuDeviceGetCount(&number));
  VALUE(current() == nullptr);
  show_primary();
  MUST(cudaMalloc(&word, 4));
  show_primary();
  MUST(cuDevicePrimaryCtxRetain(&context, 0));
  VALUE(current() == context);
  std::thread([] {
    MUST(cudaSetDevice(0));
    VALUE(current() == context);
  }).join();
  MUST(cuDevicePrimaryCtxRelease(0));
  store<<<1, 1>>>(word);
  print_words("stored", CUdeviceptr(word), 1);
  SHOW(cuMemFree(4));
  SHOW(cudaGetLastError());
  SHOW(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 4096));
  MUST(cudaDeviceGetLimit(&bytes, cudaLimitStackSize));
  VALUE(bytes);
  SHOW(cuCtxGetLimit(&bytes, CUlimit(99)));
  MUST(cuCtxPopCurrent(nullptr));
  VALUE(current() == nullptr);
  MUST(cudaFree(nullptr));
  VALUE(current() == context);
  MUST(cuCtxCreate(&other, nullptr, 0, 0));
  MUST(cudaMalloc(&word, 4));
  VALUE(current() == other);
  MUST(cudaSetDevice(0));
  VALUE(current() == context);
  SHOW(cuCtxDestroy(other));
  SHOW(cudaFree(word));
  MUST(cudaDeviceReset());
  show_primary();
  VALUE(current() == context);
  SHOW(cuMemAlloc(&memory, 4));
  MUST(cudaFree(nullptr));
  SHOW(cuMemAlloc(&memory, 4));
}

void after_fault() {
  MUST(cuInit(0));
  MUST(cuCtxCreate(&context, nullptr, 0, 0));
  trap<<<1, 1>>>();
  SHOW(cuCtxSynchronize());
  SHOW(cuMemAlloc(&memory, 4));
  SHOW(cuCtxGetDevice(&device));
  SHOW(cuDeviceGetAttribute(&number, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 0));
  SHOW(cuCtxDestroy(context));
}

int main() {
  apart("before cuInit", before_init);
  apart("without a context", without_context);
  apart("the primary context", primary);
  apart("the stack", stack);
  apart("with the runtime", with_runtime);
  apart("after a fault", after_fault);
}
