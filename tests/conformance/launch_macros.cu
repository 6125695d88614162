// Code that tests nvcc's macros: each function must get the branch for the side that it runs on.
#include <cstdio>

#if __CUDA_ARCH__ >= 700
#include <cstdint>
#include <utility>
__device__ std::uint32_t only_on_device() { return std::tuple_size<std::pair<int, int>>::value; }
#endif

#ifndef __CUDA_ARCH__
#include <numeric>
#include <vector>
int only_on_host() {
  const std::vector<int> values{1, 2, 3};
  return std::accumulate(values.begin(), values.end(), 0);
}
#endif

#include <array>

#if defined(__CUDACC__) && __CUDACC_VER_MAJOR__ >= 9
#define HOST_DEVICE __host__ __device__
#else
#error "not compiled as CUDA"
#endif

#ifdef __CUDA_ARCH__
#define SIDE (1 + 1)
#define TABLE device_table
#else
#define SIDE 1
#define TABLE host_table
#endif

// A common fallback for old GPUs, which would clash with the real function.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
__device__ double atomicAdd(double*, double) { return 0; }
#endif

__constant__ int device_table[] = {10, 20};
[[maybe_unused]] const int host_table[] = {30, 40};

HOST_DEVICE int look_up(int i) { return TABLE[i] + SIDE; }

HOST_DEVICE int threads_in_block() {
#ifdef __CUDA_ARCH__
  return __syncthreads_count(1);
#else
  return -1;
#endif
}

template <class T>
struct sided {
  HOST_DEVICE sided() : value{1} { value += SIDE; }
  HOST_DEVICE auto get() const { return value * SIDE; }
  T value;
};

__managed__ int results[8];

__global__ void kernel() {
#if __CUDA_ARCH__ >= 700
  const int threads = threads_in_block();
  if (threadIdx.x != 0) return;
  results[0] = __CUDA_ARCH__;
  results[1] = look_up(1);
  results[2] = threads;
  results[3] = sided<int>().get();
  results[4] = static_cast<int>(only_on_device());
#endif
}

template <class Function>
__global__ void apply(int at, Function function) {
  results[at] = function();
}

int main() {
  kernel<<<1, 48>>>();
  apply<<<1, 1>>>(5, [] __device__() { return SIDE; });
  const auto either = [] HOST_DEVICE() { return 10 * SIDE; };
  apply<<<1, 1>>>(6, either);
  cudaDeviceSynchronize();
  for (const int result : results) std::printf("%d ", result);

  std::array<int, 6> on_host{look_up(1), threads_in_block(), sided<int>().get(), either(), SIDE, 0};
#ifndef __CUDA_ARCH__
  on_host[5] = only_on_host();
#endif
  for (const int result : on_host) std::printf("\n%d", result);
  std::printf("\n");
}
