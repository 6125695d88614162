// Faults between streams, and between the host and the device.
#include <cublas_v2.h>

#include <cstdio>
#include <cstring>
#include <vector>

#include "cases.cuh"

namespace {

cudaStream_t new_stream(unsigned flags = cudaStreamNonBlocking) {
  cudaStream_t made = nullptr;
  cudaStreamCreateWithFlags(&made, flags);
  return made;
}

void make_wait(cudaStream_t later, cudaStream_t earlier) {
  cudaEvent_t event = nullptr;
  cudaEventCreate(&event);
  cudaEventRecord(event, earlier);
  cudaStreamWaitEvent(later, event);
}

constexpr int count = 256;
constexpr size_t bytes = count * sizeof(int);

int* ready() {
  int* const made = zeros(count);
  cudaDeviceSynchronize();
  return made;
}

__global__ void bump(int* data) { data[threadIdx.x] += 1; }
__global__ void put(int* data, int value) { data[threadIdx.x] = value; }
__global__ void take(const int* data, int* out) { out[threadIdx.x] = data[threadIdx.x]; }

}  // namespace

CASE(set_has_not_run, "race") {
  int* data = ready();
  cudaMemset(data, 1, bytes);                                                   // set_has_not_run
  bump<<<1, count, 0, new_stream(faulty ? cudaStreamNonBlocking : 0)>>>(data);  // set_has_not_run
}

CASE(copy_is_only_staged, "race") {
  int* data = ready();
  const std::vector<int> values(count);
  cudaMemcpy(data, values.data(), bytes, cudaMemcpyHostToDevice);  // copy_is_only_staged
  if (!faulty) cudaStreamSynchronize(nullptr);
  bump<<<1, count, 0, new_stream()>>>(data);  // copy_is_only_staged
}

CASE(copy_within_the_device, "race") {
  int* from = ready();
  cudaMemcpy(ready(), from, bytes, cudaMemcpyDeviceToDevice);                   // copy_within_the_device
  bump<<<1, count, 0, new_stream(faulty ? cudaStreamNonBlocking : 0)>>>(from);  // copy_within_the_device
}

CASE(per_thread_stream, "race") {
  int* data = ready();
  put<<<1, count, 0, faulty ? cudaStreamPerThread : cudaStreamLegacy>>>(data, 1);  // per_thread_stream
  put<<<1, count, 0, new_stream(0)>>>(data, 2);                                    // per_thread_stream
}

CASE(one_of_three_streams, "race") {
  int* data = ready();
  int* outputs[] = {ready(), ready(), ready(), ready()};
  cudaStream_t writer = new_stream();
  for (int i = 0; i < 4; ++i) {
    cudaStream_t reader = new_stream();
    take<<<1, count, 0, reader>>>(data, outputs[i]);  // one_of_three_streams
    if (i != 2 || !faulty) make_wait(writer, reader);
  }
  put<<<1, count, 0, writer>>>(data, 1);  // one_of_three_streams
}

CASE(branches_of_a_graph, "race") {
  int* data = ready();
  cudaStream_t first = new_stream();
  cudaStream_t second = new_stream();
  cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
  make_wait(second, first);
  put<<<1, count, 0, first>>>(data, 1);
  if (!faulty) make_wait(second, first);
  bump<<<1, count, 0, second>>>(data);
  make_wait(first, second);
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  cudaStreamEndCapture(first, &graph);
  cudaGraphInstantiate(&executable, graph);
  cudaGraphLaunch(executable, first);  // branches_of_a_graph
}

CASE(blas_in_another_stream, "race") {
  int* data = ready();
  cudaStream_t stream = new_stream();
  cublasHandle_t blas = nullptr;
  cublasCreate(&blas);
  if (!faulty) cublasSetStream(blas, stream);
  put<<<1, count, 0, stream>>>(data, 0);  // blas_in_another_stream
  const float factor = 2;
  cublasSscal(blas, count, &factor, reinterpret_cast<float*>(data), 1);  // blas_in_another_stream
}

CASE(used_before_its_allocation, "race") {
  cudaStream_t owner = new_stream();
  cudaStream_t user = new_stream();
  int* data = nullptr;
  cudaMallocAsync(&data, bytes, owner);  // used_before_its_allocation
  if (!faulty) make_wait(user, owner);
  put<<<1, count, 0, user>>>(data, 1);  // used_before_its_allocation
}

CASE(freed_in_another_stream, "race") {
  cudaStream_t owner = new_stream();
  cudaStream_t user = new_stream();
  int* data = nullptr;
  cudaMallocAsync(&data, bytes, owner);
  make_wait(user, owner);
  put<<<1, count, 0, user>>>(data, 1);  // freed_in_another_stream
  if (!faulty) make_wait(owner, user);
  cudaFreeAsync(data, owner);  // freed_in_another_stream
}

CASE(plain_free_does_not_wait, "race") {
  cudaStream_t owner = new_stream();
  int* data = nullptr;
  cudaMallocAsync(&data, bytes, owner);
  cudaStreamSynchronize(owner);
  put<<<1, count, 0, owner>>>(data, 1);  // plain_free_does_not_wait
  if (!faulty) cudaStreamSynchronize(owner);
  cudaFree(data);  // plain_free_does_not_wait
}

CASE(source_dies_before_its_copy, "race") {
  cudaStream_t stream = new_stream();
  void* to = ready();
  {
    const std::vector<int> values(count, 7);
    const void* from = values.data();
    size_t first = 0;
    cudaMemcpyAttributes how{};
    how.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
    cudaMemcpyBatchAsync(&to, &from, &bytes, 1, &how, &first, 1, stream);  // source_dies_before_its_copy
    if (!faulty) cudaStreamSynchronize(stream);
  }
}

CASE(source_changes_before_its_copy, "race") {
  char* from = nullptr;
  cudaMallocHost(&from, bytes);
  std::memset(from, 0, bytes);
  cudaMemcpyAsync(ready(), from, bytes, cudaMemcpyHostToDevice);  // source_changes_before_its_copy
  if (!faulty) cudaStreamSynchronize(nullptr);
  std::snprintf(from, bytes, "%p", from);  // The checker does not see the C library's accesses.
}

CASE(host_reads_device_memory, "device pointer") {
  int* data = ready();
  int value = 0;
  if (faulty) value = data[3];  // host_reads_device_memory
  cudaMemset(data, value, bytes);
}

CASE(library_writes_device_memory, "device pointer") {
  char own[32];
  char* data = zeros<char>(sizeof own);
  std::snprintf(faulty ? data : own, sizeof own, "%p", data);  // library_writes_device_memory
}

__device__ int counter;
CASE(host_reads_device_variable, "device pointer") {
  int value = 0;
  if (faulty) value = counter;  // host_reads_device_variable
  cudaMemcpyToSymbol(counter, &value, sizeof value);
}

CASE(device_variable_as_argument, "host pointer") {
  int* address = &counter;
  if (!faulty) cudaGetSymbolAddress(reinterpret_cast<void**>(&address), counter);
  put<<<1, 1>>>(address, 1);
}

struct shape {
  __host__ __device__ virtual int sides() const { return 4; }
};
__global__ void make_shape(shape* room) { new (room) shape; }
__global__ void count_sides(const shape* given, int* out) {
  *out = given->sides();  // table_of_the_host
}
CASE(table_of_the_host, "host pointer") {
  const shape own;
  shape* copy = zeros<shape>(1);
  cudaMemcpy(copy, &own, sizeof own, cudaMemcpyHostToDevice);
  if (!faulty) make_shape<<<1, 1>>>(copy);
  count_sides<<<1, 1>>>(copy, zeros(1));
}

CASE(result_never_written, "uninitialized") {
  int* data = nullptr;
  int results[count];
  cudaMalloc(&data, bytes);
  put<<<1, faulty ? count - 1 : count>>>(data, 1);
  cudaMemcpy(results, data, bytes, cudaMemcpyDeviceToHost);  // result_never_written
}

CASE(error_never_read, "refused launch") {
  put<<<1, 2048>>>(ready(), 1);  // error_never_read
  if (!faulty) cudaGetLastError();
}
