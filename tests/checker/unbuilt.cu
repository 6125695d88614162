// A program that is not built for the checker, for `lockstep check` to run: unbuilt WHAT
#include <nvtx3/nvToolsExtMem.h>

#include <cstring>
#include <string>
#include <thread>

#include <lockstep/pools.h>

#include "cases.cuh"

template <int Step>
__global__ void count(int* total) {
  *total += Step;  // racy
}

__global__ void fill(char* part, int last) {
  if (static_cast<int>(threadIdx.x) <= last) {  // forks
    part[threadIdx.x] = 1;                      // fills
  }
}

__global__ void never_launched(int* out) {
  *out = 1;  // unreached
}

__global__ void wait_for_host(const volatile int* flag, int* out) {
  while (*flag == 0) {
  }
  *out = 1;
}

__global__ void stop() { __trap(); }

__global__ void stray(int* out, int* other) { *(threadIdx.x == 37 ? other : out + threadIdx.x) = 1; }

template <int Words>
__global__ void copy_alike(int* words) {
  struct record {
    int words[Words];
  };
  for (int i = 0; i < Words; ++i) words[(threadIdx.x + 1) * Words + i] = 1;
  __syncthreads();
  *reinterpret_cast<record*>(words) = reinterpret_cast<record*>(words)[threadIdx.x + 1];
}

__global__ void race_once_split(int* total) {
  if (lockstep::detail::cpu::lockstep_device_is_split() != 0) *total += 1;  // late
}

/// A graph binds its kernel once, when that has yet to run.
void replay_until_split(int* total) {
  cudaStream_t stream = nullptr;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t ready = nullptr;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  race_once_split<<<64, 256, 0, stream>>>(total);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&ready, graph);
  for (int found = 0; found == 0 && cudaGraphLaunch(ready, stream) == cudaSuccess;)
    cudaMemcpy(&found, total, sizeof found, cudaMemcpyDeviceToHost);
}

/// Another thread learns that a copy has ended, while later work of its stream overwrites the source.
void reuse_a_source(char* to) {
  constexpr size_t long_to_set = 64 << 20;
  char* from = nullptr;
  cudaEvent_t copied = nullptr;
  cudaMallocHost(&from, long_to_set);
  cudaEventCreate(&copied);
  std::memset(from, 0, 4096);
  cudaMemcpyAsync(to, from, 4096, cudaMemcpyHostToDevice);
  cudaEventRecord(copied);
  std::thread other([&] {
    while (*static_cast<volatile char*>(from) == 0) continue;
    cudaEventSynchronize(copied);
  });
  cudaMemsetAsync(from, 1, long_to_set);
  other.join();
  cudaFreeHost(from);
}

int main(int /*count*/, char** words) {
  const std::string what = words[1];
  char* const memory = zeros<char>(4096);
  auto* const total = reinterpret_cast<int*>(memory);
  if (what == "race") count<1><<<1, 2>>>(total), count<2><<<1, 2>>>(total);
  if (what == "fine") fill<<<1, 32>>>(memory, 31);
  if (what == "host") *static_cast<volatile char*>(memory) = 1;
  if (what == "reuse") reuse_a_source(memory);
  if (what == "stray") stray<<<1, 64>>>(total, nullptr);
  if (what == "alike") copy_alike<4><<<1, 8>>>(total), copy_alike<40><<<1, 8>>>(total + 512);
  if (what == "replay") replay_until_split(total);
  if (what == "trap") return stop<<<1, 1>>>(), 0;
  if (what == "wait") {
    int* flag = nullptr;
    cudaMallocHost(&flag, sizeof *flag);
    *flag = 0;
    wait_for_host<<<1, 1>>>(flag, total);
    *static_cast<volatile int*>(flag) = 1;
    cudaFreeHost(flag);
  }
  if (what == "part" || what == "overrun" || what == "freed") {
    lockstep_add_pool(memory, 4096);
    lockstep_add_part(memory + 64, 16);
    lockstep_name_memory(memory + 64, "weights");
    if (what == "freed") lockstep_remove_part(memory + 64);
    fill<<<1, 32>>>(memory + 64, what == "overrun" ? 16 : 15);
  }
  if (what == "nvtx") {
    const nvtxMemVirtualRangeDesc_t whole{4096, memory};
    const nvtxMemVirtualRangeDesc_t part{8, memory};
    nvtxMemHeapDesc_t heap{};
    heap.usage = NVTX_MEM_HEAP_USAGE_TYPE_SUB_ALLOCATOR;
    heap.type = NVTX_MEM_TYPE_VIRTUAL_ADDRESS;
    heap.typeSpecificDesc = &whole;
    nvtxMemRegionsRegisterBatch_t batch{};
    batch.heap = nvtxMemHeapRegister(nullptr, &heap);
    batch.regionCount = 1;
    batch.regionDescElements = &part;
    nvtxMemRegionsRegister(nullptr, &batch);
    fill<<<1, 32>>>(memory, 8);
  }
  return what == "leak" ? cudaDeviceSynchronize() : cudaFree(memory);
}
