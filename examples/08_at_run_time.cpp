// A kernel that is compiled while the program runs: by NVRTC for a GPU, and by lockstep-cc for a CPU.
#include <lockstep/rtc.hpp>

int main() {
  const lockstep::rtc::cuda_program program({
      .text = "template <class T> __global__ void fill(T* out) { out[threadIdx.x] = threadIdx.x * STEP; }",
      .kernels = {"fill<float>"},
      .options = {"-DSTEP=0.5f"},
  });
  lockstep::buffer<float> out(64);
  lockstep::launch(program.kernel("fill<float>"), {1, 64}, out.data());
  return out.to_host().back() == 31.5F ? 0 : 1;
}
