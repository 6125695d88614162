// Thrust as CUDA programs use it: with kernels, the runtime API, streams, allocators and CUB.
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/system/cuda/execution_policy.h>
#include <thrust/system/cuda/vector.h>
#include <thrust/tabulate.h>
#include <thrust/universal_vector.h>
#include <cub/cub.cuh>

#include "thread_cases.cuh"

__global__ void sort_rows(unsigned* values, int width) {
  unsigned* const row = values + threadIdx.x * width;
  thrust::sort(thrust::seq, row, row + width);
  row[0] = thrust::reduce(thrust::seq, row, row + width);
}

struct scramble {
  __host__ __device__ unsigned operator()(long long i) const { return static_cast<unsigned>(mixed(i)); }
};

struct counting_allocator {
  using value_type = char;
  int allocations = 0;

  char* allocate(std::ptrdiff_t bytes) {
    ++allocations;
    char* memory = nullptr;
    MUST(cudaMalloc(&memory, bytes));
    return memory;
  }
  void deallocate(char* memory, size_t /*bytes*/) { MUST(cudaFree(memory)); }
};

void show(const char* name, const thrust::host_vector<unsigned>& values) {
  bits hash = 0;
  for (const unsigned value : values) hash = digest(hash, value);
  printf("%s: %016llx\n", name, hash);
}

int memory_type(const void* memory) {
  cudaPointerAttributes attributes{};
  MUST(cudaPointerGetAttributes(&attributes, memory));
  return attributes.type;
}

int main() {
  constexpr int count = 6400;
  thrust::device_vector<unsigned> values(count);
  unsigned* const raw = thrust::raw_pointer_cast(values.data());
  thrust::tabulate(values.begin(), values.end(), scramble());
  sort_rows<<<1, 64>>>(raw, 100);
  thrust::host_vector<unsigned> copy(count);
  SHOW(cudaMemcpy(copy.data(), raw, count * sizeof(unsigned), cudaMemcpyDeviceToHost));
  show("sorted in a kernel", copy);

  cudaStream_t stream;
  MUST(cudaStreamCreate(&stream));
  thrust::inclusive_scan(thrust::cuda::par.on(stream), raw, raw + count, raw);
  VALUE(thrust::reduce(thrust::device.on(stream), raw, raw + count));
  counting_allocator allocator;
  thrust::sort(thrust::cuda::par(allocator).on(stream), raw, raw + count);
  VALUE(allocator.allocations > 0);
  thrust::exclusive_scan(thrust::cuda::par_nosync.on(stream), raw, raw + count, raw);
  MUST(cudaStreamSynchronize(stream));
  MUST(cudaStreamDestroy(stream));
  show("in a stream", values);

  const thrust::device_ptr<unsigned> single = thrust::device_malloc<unsigned>(1);
  thrust::universal_vector<int> shared(3);
  thrust::cuda::vector<int> of_the_system(3);
  VALUE(reinterpret_cast<size_t>(raw) % 256);
  VALUE(memory_type(raw));
  VALUE(memory_type(single.get()));
  VALUE(memory_type(thrust::raw_pointer_cast(shared.data())));
  VALUE(memory_type(thrust::raw_pointer_cast(of_the_system.data())));

  thrust::device_vector<char> storage(1 << 20);
  size_t bytes = storage.size();
  SHOW(cub::DeviceReduce::Sum(storage.data().get(), bytes, values.begin(), single, count));
  VALUE(single[0]);
  SHOW(cub::DeviceScan::InclusiveSum(storage.data().get(), bytes, thrust::counting_iterator<unsigned>(3),
                                     values.begin(), count));
  SHOW(cub::DeviceRunLengthEncode::Encode(storage.data().get(), bytes, values.begin(), thrust::make_discard_iterator(),
                                          shared.begin(), single, 3));
  VALUE(single[0]);
  show("through CUB", values);
  thrust::device_free(single);

  try {
    values.reserve(size_t{1} << 48);
  } catch (const std::bad_alloc&) {
    printf("too large, and then %s\n", cudaGetErrorName(cudaGetLastError()));
  }
}
