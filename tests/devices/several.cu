// Three devices, held to what CUDA documents: what each has for itself, and what they share.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <thread>

#define EXPECT(...) expect(__VA_ARGS__, #__VA_ARGS__, __LINE__)
#define MUST(...) EXPECT((__VA_ARGS__) == cudaSuccess)
#define FAILS(error, ...) EXPECT((__VA_ARGS__) == (error) && cudaGetLastError() == (error))

/// What a call writes through its first argument.
#define RESULT(Type, call, ...)                    \
  [&] {                                            \
    Type value{};                                  \
    MUST(call(&value __VA_OPT__(, ) __VA_ARGS__)); \
    return value;                                  \
  }()

namespace {

constexpr int devices = 3;

void expect(bool holds, const char* what, int line) {
  if (holds) return;
  printf("line %d: %s (last error %s)\n", line, what, cudaGetErrorName(cudaGetLastError()));
  exit(1);
}

__constant__ int factor;
__device__ int total = 5;
__device__ int* own_total = &total;
__managed__ int launches = 100;

__global__ void accumulate() {
  atomicAdd(own_total, factor);
  if (blockIdx.x == 0 && threadIdx.x == 0) atomicAdd_system(&launches, 1);
}

__global__ void add_one(const int* from, int* to) { *to = *from + 1; }

__global__ void take_from_heap(size_t bytes, void** taken) { taken[blockIdx.x] = malloc(bytes); }

int total_on(int device) {
  int value = 0;
  MUST(cudaSetDevice(device));
  MUST(cudaMemcpyFromSymbol(&value, total, sizeof value));
  return value;
}

size_t free_bytes_on(int device) {
  size_t bytes = 0, all = 0;
  MUST(cudaSetDevice(device));
  MUST(cudaMemGetInfo(&bytes, &all));
  return bytes;
}

cudaPointerAttributes attributes_of(const void* pointer) {
  return RESULT(cudaPointerAttributes, cudaPointerGetAttributes, pointer);
}

void identities() {
  EXPECT(RESULT(int, cudaGetDeviceCount) == devices);
  MUST(cudaSetDevice(2));
  FAILS(cudaErrorInvalidDevice, cudaSetDevice(devices));
  std::thread([] {
    EXPECT(RESULT(int, cudaGetDevice) == 0);
    int preferred[] = {1, 0};
    MUST(cudaSetValidDevices(preferred, 2));
    EXPECT(RESULT(int, cudaGetDevice) == 1);
  }).join();
  EXPECT(RESULT(int, cudaGetDevice) == 2);

  for (int device = 0; device < devices; ++device) {
    char bus[16];
    MUST(cudaDeviceGetPCIBusId(bus, sizeof bus, device));
    EXPECT(RESULT(int, cudaDeviceGetByPCIBusId, bus) == device &&
           RESULT(int, cudaDeviceGetByPCIBusId, bus + 5) == device);
    const cudaUUID_t own = RESULT(cudaDeviceProp, cudaGetDeviceProperties, device).uuid;
    const cudaUUID_t next = RESULT(cudaDeviceProp, cudaGetDeviceProperties, (device + 1) % devices).uuid;
    EXPECT(memcmp(&own, &next, sizeof own) != 0);
  }
}

void variables() {
  std::thread threads[devices];
  for (int device = 0; device < devices; ++device) {
    threads[device] = std::thread([device] {
      const int own_factor = device + 1;
      MUST(cudaSetDevice(device));
      MUST(cudaMemcpyToSymbol(factor, &own_factor, sizeof own_factor));
      for (int round = 0; round < 10; ++round) accumulate<<<8, 64>>>();
      MUST(cudaDeviceSynchronize());
    });
  }
  for (std::thread& each : threads) each.join();
  for (int device = 0; device < devices; ++device) {
    EXPECT(total_on(device) == 5 + 10 * 8 * 64 * (device + 1));
    void* address = nullptr;
    MUST(cudaGetSymbolAddress(&address, total));
    EXPECT(attributes_of(address).device == device);
  }
  EXPECT(launches == 100 + 10 * devices);
}

void settings() {
  MUST(cudaSetDevice(1));
  MUST(cudaInitDevice(2, cudaDeviceScheduleYield, cudaInitDeviceFlagsAreValid));
  MUST(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 64 << 20));
  MUST(cudaFuncSetAttribute(accumulate, cudaFuncAttributeMaxDynamicSharedMemorySize, 100'000));
  void** taken = nullptr;
  MUST(cudaMallocManaged(&taken, 4 * sizeof(void*)));
  for (int device = 0; device < devices; ++device) {
    MUST(cudaSetDevice(device));
    EXPECT(((RESULT(unsigned, cudaGetDeviceFlags) & cudaDeviceScheduleYield) != 0) == (device == 2));
    accumulate<<<1, 1, 100'000>>>();
    EXPECT(cudaGetLastError() == (device == 1 ? cudaSuccess : cudaErrorInvalidValue));
    take_from_heap<<<4, 1>>>(10 << 20, taken);
    MUST(cudaDeviceSynchronize());
    for (int block = 0; block < 4; ++block) EXPECT((taken[block] != nullptr) == (device == 1));
  }
  MUST(cudaFree(taken));
}

void memory_and_peers() {
  const size_t before[] = {free_bytes_on(0), free_bytes_on(1)};
  void *memory = nullptr, *more = nullptr;
  MUST(cudaMalloc(&memory, 1 << 20));
  FAILS(cudaErrorMemoryAllocation, cudaMalloc(&more, before[1]));
  EXPECT(free_bytes_on(1) == before[1] - (1 << 20) && free_bytes_on(0) == before[0]);

  EXPECT(RESULT(int, cudaDeviceCanAccessPeer, 0, 1) == 1 && RESULT(int, cudaDeviceCanAccessPeer, 1, 1) == 0);
  EXPECT(RESULT(int, cudaDeviceGetP2PAttribute, cudaDevP2PAttrAccessSupported, 2, 0) == 1);
  EXPECT(attributes_of(memory).device == 1 && attributes_of(memory).devicePointer == nullptr);
  FAILS(cudaErrorPeerAccessNotEnabled, cudaDeviceDisablePeerAccess(1));
  FAILS(cudaErrorInvalidValue, cudaDeviceEnablePeerAccess(1, 1));
  FAILS(cudaErrorInvalidDevice, cudaDeviceEnablePeerAccess(devices, 0));
  MUST(cudaDeviceEnablePeerAccess(1, 0));
  FAILS(cudaErrorPeerAccessAlreadyEnabled, cudaDeviceEnablePeerAccess(1, 0));
  EXPECT(attributes_of(memory).devicePointer == memory);
  MUST(cudaSetDevice(1));
  FAILS(cudaErrorPeerAccessNotEnabled, cudaDeviceDisablePeerAccess(0));  // Access goes one way.

  MUST(cudaSetDevice(2));
  MUST(cudaFree(memory));
  EXPECT(free_bytes_on(1) == before[1]);
}

/// A number goes round the devices: each adds one, and copies it to the next, which waits for an event.
void streams_and_copies() {
  cudaStream_t streams[devices];
  cudaEvent_t sent[devices];
  int* values[devices];
  for (int device = 0; device < devices; ++device) {
    MUST(cudaSetDevice(device));
    MUST(cudaStreamCreateWithFlags(&streams[device], cudaStreamNonBlocking));
    MUST(cudaEventCreate(&sent[device]));
    MUST(cudaMallocAsync(&values[device], 2 * sizeof(int), streams[device]));
    MUST(cudaMemsetAsync(values[device], 0, sizeof(int), streams[device]));
    MUST(cudaDeviceSynchronize());
    EXPECT(attributes_of(values[device]).device == device);
  }
  constexpr int steps = 20 * devices;
  for (int step = 0; step < steps; ++step) {
    const int own = step % devices, next = (step + 1) % devices;
    MUST(cudaSetDevice(own));
    add_one<<<1, 1, 0, streams[own]>>>(values[own], values[own] + 1);
    MUST(cudaMemcpyPeerAsync(values[next], next, values[own] + 1, own, sizeof(int), streams[own]));
    MUST(cudaEventRecord(sent[own], streams[own]));
    MUST(cudaStreamWaitEvent(streams[next], sent[own]));
  }
  int value = 0;
  MUST(cudaStreamSynchronize(streams[0]));
  MUST(cudaMemcpy(&value, values[0], sizeof value, cudaMemcpyDeviceToHost));
  EXPECT(value == steps);

  float milliseconds = 0;
  add_one<<<1, 1, 0, streams[0]>>>(values[0], values[0]);
  EXPECT(cudaGetLastError() == cudaErrorInvalidResourceHandle);
  FAILS(cudaErrorInvalidResourceHandle, cudaEventRecord(sent[0], streams[1]));
  FAILS(cudaErrorInvalidResourceHandle, cudaEventElapsedTime(&milliseconds, sent[0], sent[1]));
  FAILS(cudaErrorInvalidDevice, cudaMemcpyPeer(values[0], 0, values[1], devices, sizeof(int)));
}

void advice() {
  constexpr size_t page = 4096;
  char* memory = nullptr;
  MUST(cudaMallocManaged(&memory, 2 * page));
  const auto on = [](int device) { return cudaMemLocation{cudaMemLocationTypeDevice, device}; };
  MUST(cudaMemAdvise(memory, page, cudaMemAdviseSetPreferredLocation, on(2)));
  MUST(cudaMemAdvise(memory + page, page, cudaMemAdviseSetPreferredLocation, on(1)));
  MUST(cudaMemAdvise(memory, 2 * page, cudaMemAdviseSetAccessedBy, on(2)));
  MUST(cudaMemAdvise(memory, page, cudaMemAdviseSetAccessedBy, on(0)));
  MUST(cudaMemPrefetchAsync(memory, 2 * page, on(1), 0));
  FAILS(cudaErrorInvalidDevice, cudaMemPrefetchAsync(memory, page, on(devices), 0));
  MUST(cudaDeviceSynchronize());

  int found[3];
  const auto first = [&](cudaMemRangeAttribute attribute, size_t bytes, size_t count = 1) {
    MUST(cudaMemRangeGetAttribute(found, count * sizeof(int), attribute, memory, bytes));
    return found[0];
  };
  EXPECT(first(cudaMemRangeAttributePreferredLocation, page) == 2);
  EXPECT(first(cudaMemRangeAttributePreferredLocation, 2 * page) == cudaInvalidDeviceId);
  EXPECT(first(cudaMemRangeAttributeLastPrefetchLocation, 2 * page) == 1);
  EXPECT(first(cudaMemRangeAttributeAccessedBy, page, 3) == 0 && found[1] == 2 && found[2] == cudaInvalidDeviceId);
  EXPECT(first(cudaMemRangeAttributeAccessedBy, 2 * page, 3) == 2 && found[1] == cudaInvalidDeviceId);
  MUST(cudaFree(memory));
}

void reset_of_one() {
  void* memory[devices];
  int totals[devices];
  cudaStream_t streams[devices];
  for (int device = 0; device < devices; ++device) {
    totals[device] = total_on(device);
    MUST(cudaMalloc(&memory[device], 16));
    MUST(cudaStreamCreate(&streams[device]));
  }
  const int launches_before = launches;
  MUST(cudaSetDevice(1));
  MUST(cudaDeviceReset());
  EXPECT(RESULT(int, cudaGetDevice) == 1 && RESULT(size_t, cudaDeviceGetLimit, cudaLimitMallocHeapSize) == 8 << 20);
  EXPECT(launches == launches_before);
  for (int device = 0; device < devices; ++device) {
    EXPECT(total_on(device) == (device == 1 ? 5 : totals[device]));
    EXPECT(attributes_of(memory[device]).type == (device == 1 ? cudaMemoryTypeUnregistered : cudaMemoryTypeDevice));
    if (device != 1) MUST(cudaStreamQuery(streams[device]));
  }
  EXPECT((RESULT(unsigned, cudaGetDeviceFlags) & cudaDeviceScheduleYield) != 0);
  MUST(cudaSetDevice(0));
  FAILS(cudaErrorPeerAccessNotEnabled, cudaDeviceDisablePeerAccess(1));
}

}  // namespace

int main() {
  identities();
  variables();
  settings();
  memory_and_peers();
  streams_and_copies();
  advice();
  reset_of_one();
}
