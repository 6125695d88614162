// Diffusion on a ring, written with OpenFPM's launch macros. Porting it took one line: the include.
#define CUDA_CHECK_LAUNCH  // Each launch waits for its kernel, and throws if it failed.
#include <lockstep/cudify.hpp>

#include <iostream>
#include <utility>

constexpr unsigned cells = 256;

/// Any type with these two members describes a launch.
struct ite_gpu {
  dim3 wthr;
  dim3 thr;
};

template <class T>
__global__ void diffuse(const T* from, T* to) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  to[i] = (from[(i + cells - 1) % cells] + 2 * from[i] + from[(i + 1) % cells]) / 4;
}

int main() {
  init_wrappers();
  const ite_gpu ite{cells / 64, 64};
  float* now = nullptr;
  float* next = nullptr;
  CUDA_SAFE_CALL(cudaMalloc(&now, cells * sizeof(float)));
  CUDA_SAFE_CALL(cudaMalloc(&next, cells * sizeof(float)));

  CUDA_LAUNCH_LAMBDA(ite, [=] __device__(dim3 & block, dim3 & thread) {
    now[block.x * blockDim.x + thread.x] = block.x == 0 && thread.x == 0 ? 256.0F : 0.0F;
  });
  for (int step = 0; step < 4; ++step) {
    CUDA_LAUNCH(diffuse, ite, now, next);
    std::swap(now, next);
  }

  float peak = 0;
  CUDA_UNWRAP(cudaMemcpy(&peak, now, sizeof peak, cudaMemcpyDeviceToHost));
  std::cout << "after 4 steps the peak is " << peak << '\n';

  // No backend takes blocks this large. The error names the kernel, the file and the line.
  bool refused = false;
  try {
    CUDA_LAUNCH_DIM3(diffuse, 1, 2 * default_kernel_wg_threads_, now, next);
  } catch (const lockstep::error& failure) {
    std::cout << failure.what() << '\n';
    refused = true;
  }

  CUDA_SAFE_CALL(cudaFree(now));
  CUDA_SAFE_CALL(cudaFree(next));
  return peak == 70 && refused ? 0 : 1;
}
