// Plain CUDA, with nothing of Lockstep's in it. Besides CMake, either of these builds it:
//
//   nvcc        05_unmodified_cuda.cu -o dot     for a GPU
//   lockstep-cc 05_unmodified_cuda.cu -o dot     for a CPU, with no toolkit
#include <cuda_fp16.h>

#include <cstdio>
#include <cstdlib>

template <class T>
__global__ void dot(const T* a, const T* b, int n, float* result) {
  extern __shared__ float partial[];
  float sum = 0;
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < unsigned(n); i += gridDim.x * blockDim.x) {
    sum += float(a[i]) * float(b[i]);
  }
  partial[threadIdx.x] = sum;
  for (unsigned stride = blockDim.x / 2; stride > 0; stride /= 2) {
    __syncthreads();
    if (threadIdx.x < stride) partial[threadIdx.x] += partial[threadIdx.x + stride];
  }
  if (threadIdx.x == 0) atomicAdd(result, partial[0]);
}

static void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

int main() {
  const int n = 4096, threads = 128;
  half* values = nullptr;
  float* result = nullptr;
  check(cudaMallocManaged(&values, n * sizeof(half)));
  check(cudaMallocManaged(&result, sizeof(float)));
  for (int i = 0; i < n; ++i) values[i] = i % 4;
  *result = 0;

  dot<<<8, threads, threads * sizeof(float)>>>(values, values, n, result);
  check(cudaGetLastError());
  check(cudaDeviceSynchronize());

  const float found = *result;
  std::printf("the dot product is %g\n", found);
  check(cudaFree(values));
  check(cudaFree(result));
  return found == 1024 * (1 + 4 + 9) ? 0 : 1;
}
