// Devices, limits, streams, events, callbacks and the last error.
#include <cuda.h>
#include <cuda_profiler_api.h>
#include <device_launch_parameters.h>

#include <thread>

#include "report.cuh"

__global__ void append(int* value, int digit) { *value = *value * 10 + digit; }

int attribute(cudaDeviceAttr which) {
  int value = -1;
  MUST(cudaDeviceGetAttribute(&value, which, 0));
  return value;
}

void devices() {
  int number = -1;
  unsigned flags = 0;
  cudaDeviceProp p;
  SHOW(cudaGetDeviceCount(nullptr));
  SHOW(cudaSetDevice(-1));
  SHOW(cudaSetDevice(99));
  SHOW(cudaSetDevice(0));
  SHOW(cudaInitDevice(99, 0, 0));
  SHOW(cudaInitDevice(0, 0, 0));
  SHOW(cudaGetDeviceProperties(&p, 99));
  SHOW(cudaGetDeviceProperties(&p, 0));
  printf("%zu bytes; %d.%d; warp %d; block %d of %d %d %d; grid %d %d %d; shared %zu, %zu, %zu; constant %zu\n",
         sizeof p, p.major, p.minor, p.warpSize, p.maxThreadsPerBlock, p.maxThreadsDim[0], p.maxThreadsDim[1],
         p.maxThreadsDim[2], p.maxGridSize[0], p.maxGridSize[1], p.maxGridSize[2], p.sharedMemPerBlock,
         p.sharedMemPerBlockOptin, p.sharedMemPerMultiprocessor, p.totalConstMem);
  for (const int which :
       {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 19, 20, 39, 41, 75, 76, 81, 82, 83, 95, 97, 106, 111, 115}) {
    printf(" %d=%d", which, attribute(static_cast<cudaDeviceAttr>(which)));
  }
  printf("\n");
  VALUE(attribute(cudaDevAttrMultiProcessorCount) == p.multiProcessorCount);
  SHOW(cudaDeviceGetAttribute(&number, static_cast<cudaDeviceAttr>(0), 0));
  SHOW(cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, 99));
  SHOW(cudaChooseDevice(&number, &p));
  SHOW(cudaDeviceCanAccessPeer(&number, 0, 0));
  VALUE(number);
  SHOW(cudaDeviceCanAccessPeer(&number, 0, 99));
  SHOW(cudaDeviceEnablePeerAccess(0, 0));
  SHOW(cudaDeviceDisablePeerAccess(0));
  SHOW(cudaDeviceGetP2PAttribute(&number, cudaDevP2PAttrAccessSupported, 0, 0));
  char bus[32];
  SHOW(cudaDeviceGetPCIBusId(bus, 4, 0));
  SHOW(cudaDeviceGetPCIBusId(bus, sizeof bus, 0));
  SHOW(cudaDeviceGetByPCIBusId(&number, bus));
  SHOW(cudaRuntimeGetVersion(&number));
  VALUE(number == CUDART_VERSION && number == CUDA_VERSION);
  SHOW(cudaGetDeviceFlags(&flags));
  VALUE(flags);
  SHOW(cudaSetDeviceFlags(3));
  SHOW(cudaSetDeviceFlags(256));
  SHOW(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
  SHOW(cudaGetDeviceFlags(&flags));
  VALUE(flags);
  SHOW(cudaProfilerStart());
  SHOW(cudaProfilerStop());
}

void limits() {
  size_t value = 0;
  for (const int limit : {0, 2, 3, 4, 5}) {
    value = 0;
    const cudaError_t status = cudaDeviceGetLimit(&value, static_cast<cudaLimit>(limit));
    printf("limit %d: %zu, %s\n", limit, value, cudaGetErrorName(status));
  }
  cudaGetLastError();
  SHOW(cudaDeviceSetLimit(cudaLimitStackSize, 1 << 20));
  SHOW(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
  SHOW(cudaDeviceGetLimit(&value, cudaLimitStackSize));
  VALUE(value);
  cudaFuncCache cache;
  SHOW(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
  SHOW(cudaDeviceGetCacheConfig(&cache));
  VALUE(cache);
}

void streams() {
  cudaStream_t stream, other;
  int least = 1, greatest = 1, priority = 1;
  unsigned flags = 9;
  SHOW(cudaDeviceGetStreamPriorityRange(&least, &greatest));
  printf("priorities from %d to %d\n", least, greatest);
  SHOW(cudaStreamCreateWithFlags(&stream, 2));
  SHOW(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, -100));
  SHOW(cudaStreamCreateWithPriority(&other, cudaStreamDefault, 100));
  for (const cudaStream_t s : {stream, other, cudaStream_t(), cudaStreamLegacy, cudaStreamPerThread}) {
    MUST(cudaStreamGetPriority(s, &priority));
    MUST(cudaStreamGetFlags(s, &flags));
    MUST(cudaStreamSynchronize(s));
    printf("priority %d, flags %u, %s\n", priority, flags, cudaGetErrorName(cudaStreamQuery(s)));
  }
  unsigned long long ids[4];
  MUST(cudaStreamGetId(stream, ids));
  MUST(cudaStreamGetId(other, ids + 1));
  MUST(cudaStreamGetId(nullptr, ids + 2));
  MUST(cudaStreamGetId(cudaStreamLegacy, ids + 3));
  VALUE(ids[0] != ids[1] && ids[1] != ids[2] && ids[2] == ids[3]);

  cudaStreamAttrValue value = {};
  value.syncPolicy = cudaSyncPolicyYield;
  SHOW(cudaStreamSetAttribute(stream, cudaStreamAttributeSynchronizationPolicy, &value));
  SHOW(cudaStreamSetAttribute(stream, cudaLaunchAttributeCooperative, &value));
  SHOW(cudaStreamCopyAttributes(other, stream));
  value = {};
  SHOW(cudaStreamGetAttribute(other, cudaStreamAttributeSynchronizationPolicy, &value));
  VALUE(value.syncPolicy);
  cudaStreamCaptureStatus capture;
  SHOW(cudaStreamIsCapturing(stream, &capture));
  VALUE(capture);
  SHOW(cudaStreamDestroy(nullptr));
  SHOW(cudaStreamDestroy(stream));
  SHOW(cudaStreamDestroy(other));
}

void events_and_callbacks() {
  cudaStream_t first, second;
  cudaEvent_t start, end, untimed;
  float milliseconds = -1;
  int* value = nullptr;
  MUST(cudaStreamCreate(&first));
  MUST(cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking));
  MUST(cudaMallocHost(&value, sizeof *value));
  SHOW(cudaEventCreateWithFlags(&start, 64));
  SHOW(cudaEventCreateWithFlags(&start, cudaEventInterprocess));
  SHOW(cudaEventCreate(&start));
  SHOW(cudaEventCreate(&end, cudaEventBlockingSync));
  SHOW(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
  SHOW(cudaEventQuery(start));
  SHOW(cudaEventSynchronize(start));
  SHOW(cudaStreamWaitEvent(first, start));
  SHOW(cudaEventElapsedTime(&milliseconds, start, end));
  SHOW(cudaEventRecord(nullptr));
  SHOW(cudaEventQuery(nullptr));
  SHOW(cudaEventDestroy(nullptr));
  SHOW(cudaStreamWaitEvent(first, nullptr));
  SHOW(cudaStreamWaitEvent(first, start, 8));
  SHOW(cudaStreamWaitEvent(first, start, cudaEventWaitExternal));
  SHOW(cudaEventRecordWithFlags(start, first, 8));
  SHOW(cudaEventRecordWithFlags(start, first, cudaEventRecordExternal));

  *value = 0;
  const auto host_step = [](void* data) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    *static_cast<int*>(data) = *static_cast<int*>(data) * 10 + 2;
  };
  const auto callback = [](cudaStream_t, cudaError_t status, void* data) {
    *static_cast<int*>(data) = *static_cast<int*>(data) * 10 + (status == cudaSuccess ? 4 : 9);
  };
  MUST(cudaEventRecord(start, first));
  append<<<1, 1, 0, first>>>(value, 1);
  MUST(cudaLaunchHostFunc(first, host_step, value));
  MUST(cudaEventRecord(untimed, first));
  MUST(cudaStreamWaitEvent(second, untimed));
  append<<<1, 1, 0, second>>>(value, 3);
  MUST(cudaStreamAddCallback(second, callback, value, 0));
  MUST(cudaEventRecord(end, second));
  MUST(cudaEventSynchronize(end));
  VALUE(*value);
  MUST(cudaLaunchHostFunc(first, [](void* event) { SHOW(cudaEventQuery(static_cast<cudaEvent_t>(event))); }, end));
  MUST(cudaStreamSynchronize(first));
  SHOW(cudaEventElapsedTime(&milliseconds, start, end));
  VALUE(milliseconds > 15 && milliseconds < 15000);
  SHOW(cudaEventElapsedTime(&milliseconds, end, start));
  VALUE(milliseconds < 0);
  SHOW(cudaEventElapsedTime(&milliseconds, start, untimed));
  SHOW(cudaEventElapsedTime(nullptr, start, end));
  SHOW(cudaStreamAddCallback(second, callback, value, 1));
  SHOW(cudaStreamAddCallback(second, nullptr, value, 0));
  SHOW(cudaEventDestroy(start));
}

void last_error() {
  void* memory = nullptr;
  cudaSetDevice(99);
  cudaMalloc(&memory, size_t{1} << 46);
  MUST(cudaDeviceSynchronize());
  std::thread([] { VALUE(cudaGetLastError()); }).join();
  VALUE(cudaPeekAtLastError());
  VALUE(cudaGetLastError());
  VALUE(cudaGetLastError());

  MUST(cudaMalloc(&memory, 16));
  cudaSetDevice(99);
  SHOW(cudaDeviceReset());
  SHOW(cudaFree(memory));
  size_t stack = 0;
  SHOW(cudaDeviceGetLimit(&stack, cudaLimitStackSize));
  VALUE(stack);
}

int main() {
  devices();
  limits();
  streams();
  events_and_callbacks();
  last_error();
  for (const int code : {0,   1,   2,   9,   12,  13,  52,  98,  101, 215, 217, 400, 401,
                         600, 700, 701, 705, 710, 712, 713, 719, 720, 801, 912, 999, 1000}) {
    const auto error = static_cast<cudaError_t>(code);
    printf("%d %s: %s\n", code, cudaGetErrorName(error), cudaGetErrorString(error));
  }
}
