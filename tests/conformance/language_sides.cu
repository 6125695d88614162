// Device code and host code are two programs, and kernels may pun types and leave out a result that nobody uses.
#include <thrust/device_vector.h>
#include <thrust/transform.h>

#include <cub/block/block_reduce.cuh>

#include "report.cuh"

#ifdef __CUDA_ARCH__
constexpr int side = 1;
struct element {
  unsigned halves[2];
  __device__ int low() const { return halves[0]; }
};
#else
constexpr int side = 2;
struct element {
  unsigned long long whole;
  __device__ int low() const { return -1; }
};
#endif

struct defaults {
  int member = side;
  __host__ __device__ int operator()(int unused, int argument = side) const {
    return 0 * unused + 10 * member + argument;
  }
};

__host__ __device__ int chosen_while_compiling() {
  if constexpr (side == 1) return 100;
  return 200;
}

__global__ void show_sides(int* out, element given) {
  out[0] = defaults()(0);
  out[1] = chosen_while_compiling();
  out[2] = given.low();
}

template <class Wide>
__device__ void copy_as(void* to, const void* from) {
  *static_cast<Wide*>(to) = *static_cast<const Wide*>(from);
}

__global__ void pun(int* out, float x) {
  alignas(8) const float pair[] = {x, x + 1};
  alignas(8) float copied[2] = {};
  copy_as<unsigned long long>(copied, pair);
  out[0] = int(copied[0] + copied[1]);
  out[2] = 5, out[3] = 6;
  copy_as<double>(out + 4, out + 2);
  out[2] = 0;
}

struct forgetful {
  int value;
  __device__ forgetful& set(int given) { value = given; }
};

__global__ void forget(forgetful* out) { out[threadIdx.x].set(int(threadIdx.x) + 7); }

/// CUB's own storage fits beside a tile that takes nearly all.
__global__ void crowded(int* out) {
  using reduction = cub::BlockReduce<int, 1024>;
  __shared__ int tile[11 * 1024 + 900];
  __shared__ reduction::TempStorage storage;
  tile[threadIdx.x * 11] = 2;
  __syncthreads();
  const int sum = reduction(storage).Sum(tile[(1023 - threadIdx.x) * 11]);
  if (threadIdx.x == 0) out[0] = sum, out[1] = sizeof storage;
}

int main() {
  const results<int> sides(3), punned(6), set(3), sums(2);
  element given{};
  memset(&given, 1, 1);
  show_sides<<<1, 1>>>(sides.data(), given);
  sides.print("the device's side");
  VALUE(defaults()(0));
  VALUE(chosen_while_compiling());

  thrust::device_vector<int> values(5);
  thrust::transform(values.begin(), values.end(), values.begin(), defaults());
  VALUE(values[4]);

  pun<<<1, 1>>>(punned.data(), 3);
  punned.print("punned");
  forget<<<1, 3>>>(reinterpret_cast<forgetful*>(set.data()));
  set.print("without a return");
  crowded<<<1, 1024>>>(sums.data());
  sums.print("crowded");
}
