// A kernel with a race, which gives the right answer on the CPU. The checker finds it all the same:
//   lockstep-cc --check 07_a_race.cu -o racy && ./racy
// 07_a_race_mended.cu mends it, and pins the result.
#include <cstdio>

// Each value less the one before it.
__global__ void differences(const int* in, int* out, unsigned n) {
  __shared__ int tile[256];
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) tile[threadIdx.x] = in[i];
  // Nothing makes this thread wait for its neighbour's store.
  if (i < n) out[i] = tile[threadIdx.x] - (threadIdx.x > 0 ? tile[threadIdx.x - 1] : (i > 0 ? in[i - 1] : 0));
}

int main() {
  constexpr int n = 1000;
  int* in = nullptr;
  int* out = nullptr;
  if (cudaMallocManaged(&in, n * sizeof(int)) != cudaSuccess) return 1;
  if (cudaMallocManaged(&out, n * sizeof(int)) != cudaSuccess) return 1;
  for (int i = 0; i < n; ++i) in[i] = (i + 1) * (i + 1);

  differences<<<4, 256>>>(in, out, n);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;

  int wrong = 0;
  for (int i = 0; i < n; ++i) wrong += out[i] == 2 * i + 1 ? 0 : 1;
  std::printf("%d of %d differences are wrong\n", wrong, n);
  cudaFree(in);
  cudaFree(out);
  return wrong == 0 ? 0 : 1;
}
