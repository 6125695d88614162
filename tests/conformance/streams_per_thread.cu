// Options: --default-stream=per-thread
// Each host thread's default stream is its own.
#include <thread>

#include "gate.cuh"

__device__ int variable;
__global__ void put(int* to, int value) { *to = value; }

int main() {
  const results<int> values(4);
  cudaStream_t other = nullptr;
  MUST(cudaStreamCreate(&other));
  put<<<1, 1>>>(values.data(), 0);
  gate(nullptr).open();
  MUST(cudaDeviceSynchronize());
  unsigned long long ids[3] = {};
  MUST(cudaStreamGetId(nullptr, &ids[0]));
  MUST(cudaStreamGetId(cudaStreamPerThread, &ids[1]));
  MUST(cudaStreamGetId(cudaStreamLegacy, &ids[2]));
  VALUE(ids[0] == ids[1]);
  VALUE(ids[0] == ids[2]);

  const gate closed(nullptr);
  put<<<1, 1>>>(values.data(), 1);
  SHOW(cudaStreamQuery(nullptr));
  SHOW(cudaStreamQuery(cudaStreamPerThread));
  put<<<1, 1, 0, other>>>(values.data() + 1, 2);
  SHOW(cudaStreamSynchronize(other));
  std::thread([&] {
    int* to = values.data() + 2;
    int value = 3;
    void* arguments[] = {&to, &value};
    MUST(cudaLaunchKernel(put, 1, 1, arguments));
    MUST(cudaMemset(values.data() + 3, 1, 1));
    MUST(cudaMemcpyToSymbol(variable, &value, sizeof value));
    values.print("another thread sees");
    put<<<1, 1>>>(values.data() + 3, 4);  // It outlives its thread.
  }).join();
  put<<<1, 1, 0, cudaStreamLegacy>>>(values.data() + 1, 5);
  SHOW(cudaStreamQuery(cudaStreamLegacy));
  closed.open();
  MUST(cudaStreamSynchronize(cudaStreamLegacy));
  values.print("in the end");
}
