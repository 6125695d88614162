// What streams, events, copies, sets and frees wait for. A gate holds a stream until the host opens it.
#include <atomic>
#include <chrono>
#include <thread>

#include "gate.cuh"
#include "report.cuh"

__global__ void put(int* to, int value) { *to = value; }
__global__ void copy_word(int* to, const int* from) { *to = *from; }

__global__ void add_one(int* values) {
  __shared__ int old[64];
  old[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = old[threadIdx.x] + 1;
}

struct memories {
  memories() {
    MUST(cudaMalloc(&device, 4096));
    MUST(cudaMalloc(&other, 4096));
    MUST(cudaMallocHost(&pinned, 4096));
    MUST(cudaMallocManaged(&managed, 4096));
    MUST(cudaStreamCreate(&blocking));
    MUST(cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking));
    // A GPU loads a kernel at its first launch, and may then wait for all others.
    put<<<1, 1>>>(device, 0);
    copy_word<<<1, 1>>>(other, device);
    add_one<<<1, 64>>>(device);
    gate(nullptr).open();
    MUST(cudaDeviceSynchronize());
  }

  int *device, *other, *pinned, *managed;
  int pageable[1024] = {};
  cudaStream_t blocking, apart;
};

/// Prints whether `call` returns while `held` is closed. A thread opens it after a while, or when the call has
/// returned.
template <class Call>
void show_wait(const char* text, cudaStream_t held, Call call) {
  gate closed(held);
  std::atomic<bool> has_returned = false;
  std::atomic<bool> was_opened = false;
  std::thread opener([&] {
    for (int turn = 0; turn < 100 && !has_returned; ++turn) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    was_opened = true;
    closed.open();
  });
  const cudaError_t status = call();
  const bool waited = was_opened;
  has_returned = true;
  opener.join();
  MUST(cudaDeviceSynchronize());
  printf("%s: %s, %s\n", text, waited ? "waits" : "returns", cudaGetErrorName(status));
}

#define WAITS(held, ...) show_wait("behind " #held ", " #__VA_ARGS__, held, [&] { return __VA_ARGS__; })

void what_waits(memories& m) {
  const cudaStream_t legacy = cudaStreamLegacy;
  const auto any = cudaMemcpyDefault;
  WAITS(legacy, cudaMemcpy(m.device, m.pageable, 4, any));
  WAITS(legacy, cudaMemcpy(m.device, m.pinned, 4, any));
  WAITS(legacy, cudaMemcpy(m.pinned, m.device, 4, any));
  WAITS(legacy, cudaMemcpy(m.device, m.other, 4, any));
  WAITS(legacy, cudaMemcpy(m.managed, m.device, 4, any));
  WAITS(legacy, cudaMemcpy(m.device, m.managed, 4, any));
  WAITS(legacy, cudaMemcpy(m.pageable, m.pageable + 1, 4, any));
  WAITS(legacy, cudaMemcpyAsync(m.device, m.pageable, 4, any));
  WAITS(legacy, cudaMemcpyAsync(m.pageable, m.device, 4, any));
  WAITS(legacy, cudaMemcpyAsync(m.device, m.pinned, 4, any));
  WAITS(legacy, cudaMemcpyAsync(m.pinned, m.device, 4, any));
  WAITS(legacy, cudaMemcpyAsync(m.pinned, m.pinned + 1, 4, any));
  WAITS(legacy, cudaMemcpyAsync(m.pinned, m.pageable, 4, any));
  WAITS(legacy, cudaMemcpyAsync(m.managed, m.device, 4, any));
  WAITS(legacy, cudaMemcpyAsync(m.managed, m.pageable, 4, any));
  WAITS(legacy, cudaMemcpyAsync(m.pageable, m.managed, 4, any));
  WAITS(legacy, cudaMemcpyPeer(m.device, 0, m.other, 0, 4));
  WAITS(legacy, cudaMemset(m.device, 0, 4));
  WAITS(legacy, cudaMemset(m.pinned, 0, 4));
  WAITS(legacy, cudaMemset(m.managed, 0, 4));
  WAITS(legacy, cudaMemsetAsync(m.pinned, 0, 4));

  WAITS(legacy, cudaStreamSynchronize(m.blocking));
  WAITS(legacy, cudaStreamSynchronize(m.apart));
  WAITS(m.blocking, cudaStreamSynchronize(legacy));
  WAITS(m.apart, cudaStreamSynchronize(legacy));
  WAITS(cudaStreamPerThread, cudaMemcpy(m.pageable, m.device, 4, any));
  WAITS(m.apart, cudaMemcpy(m.pageable, m.device, 4, any));
  WAITS(m.apart, cudaDeviceSynchronize());

  void* memory = nullptr;
  WAITS(m.apart, cudaMalloc(&memory, 256));
  WAITS(m.apart, cudaFree(memory));
  WAITS(m.apart, cudaFree(nullptr));
  MUST(cudaMallocHost(&memory, 256));
  WAITS(m.apart, cudaFreeHost(memory));
  MUST(cudaHostRegister(m.pageable, sizeof m.pageable, 0));
  WAITS(m.apart, cudaHostUnregister(m.pageable));
  MUST(cudaMallocAsync(&memory, 256, m.apart));
  WAITS(m.apart, cudaFreeAsync(memory, m.apart));
  MUST(cudaMallocAsync(&memory, 256, m.apart));
  WAITS(m.apart, cudaFree(memory));
  cudaStream_t passing = nullptr;
  MUST(cudaStreamCreate(&passing));
  WAITS(passing, cudaStreamDestroy(passing));
}

void queries(memories& m) {
  cudaEvent_t before, after;
  MUST(cudaEventCreate(&before));
  MUST(cudaEventCreate(&after));
  MUST(cudaEventRecord(before, m.blocking));
  MUST(cudaEventSynchronize(before));
  float milliseconds = 0;
  {
    const gate closed(m.blocking);
    MUST(cudaEventRecord(after, m.blocking));
    SHOW(cudaStreamQuery(m.blocking));
    SHOW(cudaStreamQuery(cudaStreamLegacy));
    SHOW(cudaStreamQuery(m.apart));
    SHOW(cudaEventQuery(before));
    SHOW(cudaEventQuery(after));
    SHOW(cudaEventElapsedTime(&milliseconds, before, after));
    MUST(cudaStreamWaitEvent(m.apart, after));
    MUST(cudaEventRecord(after, cudaStreamPerThread));  // The wait is for the earlier recording.
    MUST(cudaEventSynchronize(after));
    put<<<1, 1, 0, m.apart>>>(m.device, 1);
    SHOW(cudaStreamQuery(m.apart));
  }
  while (cudaStreamQuery(m.apart) == cudaErrorNotReady) {
  }
  SHOW(cudaEventElapsedTime(&milliseconds, before, after));
  const gate closed(cudaStreamLegacy);
  SHOW(cudaStreamQuery(m.blocking));
}

void missing_waits(memories& m) {
  *m.managed = m.pinned[0] = 0;
  m.pinned[1] = m.pageable[0] = 3;
  MUST(cudaMemset(m.device, 0, 16));
  MUST(cudaDeviceSynchronize());
  gate closed(m.blocking);
  put<<<1, 1, 0, m.blocking>>>(m.managed, 1);
  put<<<1, 1, 0, m.blocking>>>(m.device, 2);
  MUST(cudaMemcpyAsync(m.pinned, m.device, 4, cudaMemcpyDefault, m.blocking));
  MUST(cudaMemcpyAsync(m.device + 1, m.pinned + 1, 4, cudaMemcpyDefault, m.blocking));
  MUST(cudaMemcpyAsync(m.device + 2, m.pageable, 4, cudaMemcpyDefault, m.blocking));
  m.pinned[1] = m.pageable[0] = 4;
  copy_word<<<1, 1, 0, m.apart>>>(m.device + 3, m.device);
  MUST(cudaStreamSynchronize(m.apart));
  printf("too early: managed %d, pinned %d\n", *m.managed, m.pinned[0]);
  closed.open();
  MUST(cudaMemcpy(m.pageable, m.device, 16, cudaMemcpyDefault));
  printf("in time: managed %d, pinned %d\n", *m.managed, m.pinned[0]);
  printf("from a changed pinned source %d, a pageable one %d, another stream %d\n", m.pageable[1], m.pageable[2],
         m.pageable[3]);
}

void pools(memories& m) {
  cudaMemPool_t pool = nullptr;
  MUST(cudaDeviceGetDefaultMemPool(&pool, 0));
  int *keep, *first, *second, *third;
  MUST(cudaMallocAsync(&keep, 512, m.apart));
  MUST(cudaMallocAsync(&first, 512, m.apart));
  MUST(cudaStreamSynchronize(m.apart));
  {
    const gate closed(m.apart);
    MUST(cudaFreeAsync(first, m.apart));
    unsigned long long used = 0;
    MUST(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used));
    VALUE(used < 1024);
    MUST(cudaMallocAsync(&second, 512, m.apart));
    VALUE(second == first);
    put<<<1, 1, 0, m.apart>>>(second, 5);
    MUST(cudaMallocAsync(&third, 512, m.apart));
    VALUE(third == first);
  }
  MUST(cudaMemcpyAsync(m.pageable, second, 4, cudaMemcpyDefault, m.apart));
  VALUE(m.pageable[0]);
}

void host_threads(memories& m) {
  for (const cudaStream_t stream : {cudaStream_t{}, m.apart}) {
    const results<int> values(64);
    MUST(cudaDeviceSynchronize());
    std::vector<std::thread> threads(4);
    for (std::thread& each : threads) {
      each = std::thread([&] {
        for (int turn = 1; turn <= 5000; ++turn) {
          add_one<<<1, 64, 0, stream>>>(values.data());
          if (turn % 1000 == 0) MUST(cudaStreamSynchronize(stream));
        }
      });
    }
    for (std::thread& each : threads) each.join();
    VALUE(values.read()[63]);
  }
}

void host_functions(memories& m) {
  static std::atomic<int> stage = 0;
  static std::thread::id where;
  const auto wait_for_caller = [](void* seen) {
    while (stage == 0) std::this_thread::yield();
    where = std::this_thread::get_id();
    stage = *static_cast<int*>(seen);
  };
  put<<<1, 1, 0, m.apart>>>(m.pinned, 7);
  MUST(cudaLaunchHostFunc(m.apart, wait_for_caller, m.pinned));
  put<<<1, 1, 0, m.apart>>>(m.pinned, 8);
  put<<<1, 1, 0, m.blocking>>>(m.device, 0);
  MUST(cudaStreamSynchronize(m.blocking));
  stage = 1;
  while (stage == 1) std::this_thread::yield();
  MUST(cudaStreamSynchronize(m.apart));
  VALUE(stage.load());
  VALUE(where == std::this_thread::get_id());
}

int main() {
  static memories m;
  what_waits(m);
  queries(m);
  missing_waits(m);
  pools(m);
  host_threads(m);
  host_functions(m);
}
