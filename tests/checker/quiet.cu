// Correct code that a checker could mistake for faulty, and declarations that its rewriting could break.
#include <cooperative_groups.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

#include <cstdio>
#include <string>
#include <thread>
#include <vector>

#include <lockstep/checker.hpp>

#include "cases.cuh"

namespace outer::inner {
__device__ int first = 1, second[3] = {1, 2, 3};
static __device__ __managed__ char letter;
__device__ const int fixed[] = {4, 5};
struct pair_of_ints {
  int a, b;
} __device__ pair;
template <class T>
__device__ T of_type[2];
__constant__ __align__(16) float weights[4];
__shared__ int at_file_scope[32];
}  // namespace outer::inner

__device__ int twice(int x) { return 2 * x; }
__device__ int (*chosen)(int) = twice;

__device__ int next_number() {
  static int count;
  return atomicAdd(&count, 1);
}

template <int Size>
__global__ void declarations(int* out) {
  using namespace outer::inner;
  __shared__ union {
    int words[Size];
    float floats[Size];
  } either;
  __shared__ struct tagged {
    char tag;
    int value;
  } records[Size], *chosen_record;
  alignas(64) static __shared__ volatile short shorts[2][Size];
  const unsigned t = threadIdx.x;
  either.words[t] = at_file_scope[t] = 1;
  records[t].tag = 1;
  records[t].value = 2;
  shorts[1][t] = 3;
  if (t == 0) chosen_record = records;
  __syncthreads();
  const tagged copy = chosen_record[31 - t];
  const auto sum = [=] { return either.words[31 - t] + at_file_scope[0] + shorts[1][0]; };
  out[t] = sum() + copy.value + first + second[2] + letter + fixed[t % 2] + pair.b + of_type<int>[1] +
           chosen(next_number()) + "text"[t % 4] + static_cast<int>(weights[3]);
}

struct shape {
  __device__ virtual int area() const = 0;
  __device__ virtual ~shape() {}
};
struct square : shape {
  int side = 3;
  __device__ int area() const override { return side * side; }
};

__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

struct flags {
  unsigned low : 3, high : 5;
};

__global__ void language(int* out, float* angles, flags* bits) {
  const shape* own = new square;
  out[threadIdx.x] = own->area() + fibonacci(20);
  delete own;
  sincospif(1, &angles[threadIdx.x], &angles[2 + threadIdx.x]);
  angles[threadIdx.x] += angles[2 + threadIdx.x];
  bits[threadIdx.x].low = 1;
  printf("%s %d\n", "thread", out[threadIdx.x]);
}

/// Each block takes a ticket, and looks back at words that hold both a flag and a sum.
__global__ void chained_scan(unsigned* tickets, volatile unsigned long long* sums, int* out) {
  __shared__ unsigned ticket, before;
  if (threadIdx.x == 0) {
    ticket = atomicAdd(tickets, 1);
    unsigned long long word = 0;
    do {
      word = ticket == 0 ? 1ULL << 32 : sums[ticket - 1];
    } while (word >> 32 == 0);
    before = static_cast<unsigned>(word);
    sums[ticket] = word + 1;
  }
  __syncthreads();
  out[ticket * blockDim.x + threadIdx.x] = static_cast<int>(before);
}

__global__ void own_grid_barrier(unsigned* arrivals, int* data) {
  const unsigned own = blockIdx.x * blockDim.x + threadIdx.x;
  const auto wait_for_all = [&](unsigned round) {
    __syncthreads();
    if (threadIdx.x == 0) {
      __threadfence();
      atomicAdd(arrivals, 1);
      while (*static_cast<volatile unsigned*>(arrivals) < round * gridDim.x) {
      }
      __threadfence();
    }
    __syncthreads();
  };
  for (unsigned round = 1; round < 8; round += 2) {
    const int other = data[(own + blockDim.x) % (gridDim.x * blockDim.x)];
    wait_for_all(round);
    data[own] = other + 1;
    wait_for_all(round + 1);
  }
}

__global__ void between_warps(int* out) {
  __shared__ int message[32];
  __shared__ volatile int ready;
  if (threadIdx.x == 0) ready = 0;
  __syncthreads();
  if (threadIdx.x >= 32) {
    message[threadIdx.x - 32] = 1;
    __syncwarp();
    __threadfence_block();
    if (threadIdx.x == 32) ready = 1;
    return;
  }
  while (__any_sync(~0U, threadIdx.x == 0 && ready == 0) != 0) {
  }
  out[threadIdx.x] = message[31 - threadIdx.x];
}

/// Optimisation copies the barrier between two tests of one condition.
__global__ void first_warp_around_barrier(int* data) {
  const bool is_first = threadIdx.x < 32;
  if (is_first) data[threadIdx.x] = 1;
  __syncthreads();
  if (is_first) data[threadIdx.x] += data[64 + threadIdx.x];
}

__global__ void load_own_matrix(int* out) {
  alignas(16) __shared__ int rows[32];
  rows[threadIdx.x] = 1;
  const auto row = static_cast<unsigned>(__cvta_generic_to_shared(&rows[threadIdx.x % 8 * 4]));
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(out[threadIdx.x]) : "r"(row) : "memory");
  rows[threadIdx.x] = 2;
}

__global__ void step(int* data) { data[threadIdx.x] += 1; }

void host_work() {
  int* managed = nullptr;
  cudaMallocManaged(&managed, 32 * sizeof(int));
  std::FILE* zero = std::fopen("/dev/zero", "rb");
  if (zero == nullptr || std::fread(managed, sizeof(int), 32, zero) != 32) std::abort();
  std::fclose(zero);
  step<<<1, 32>>>(managed);
  thrust::sort(thrust::device, managed, managed + 32);
  step<<<1, 32>>>(managed);
  cudaDeviceSynchronize();

  std::vector<std::thread> threads;
  for (int* part : {managed, managed + 16}) {
    threads.emplace_back([=] {
      for (int round = 0; round < 50; ++round) {
        step<<<1, 16, 0, cudaStreamPerThread>>>(part);
        cudaStreamSynchronize(cudaStreamPerThread);
        part[3] += 1;
      }
    });
  }
  for (std::thread& each : threads) each.join();
  std::printf("%d %d\n", managed[3], managed[20]);
}

template <class T>
T* unwritten(size_t count) {
  T* made = nullptr;
  cudaMalloc(&made, count * sizeof(T));
  return made;
}

int main() {
  declarations<32><<<1, 32>>>(unwritten<int>(32));
  language<<<1, 2>>>(unwritten<int>(2), unwritten<float>(4), unwritten<flags>(2));
  chained_scan<<<300, 32>>>(zeros<unsigned>(1), zeros<unsigned long long>(300), unwritten<int>(9600));
  auto* arrivals = zeros<unsigned>(1);
  int* data = zeros(128);
  void* arguments[] = {&arrivals, &data};
  cudaLaunchCooperativeKernel(own_grid_barrier, 2, 64, arguments);
  between_warps<<<1, 64>>>(data);
  first_warp_around_barrier<<<1, 64>>>(data);
  load_own_matrix<<<1, 32>>>(data);
  host_work();
  const bool quiet = cudaDeviceSynchronize() == cudaSuccess && lockstep::checker::take_reports().empty();
  std::puts(quiet && lockstep::checker::active() ? "quiet" : "not quiet");
}
