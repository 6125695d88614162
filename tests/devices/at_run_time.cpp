// Prints the architecture that run-time compilation builds for.
#include <cstdio>

#include <lockstep/rtc.hpp>

int main() {
  const lockstep::rtc::cuda_program program(
      {.text = "__global__ void tell(int* out) { *out = __CUDA_ARCH__; }", .kernels = {"tell"}});
  lockstep::buffer<int> out(1);
  lockstep::launch(program.kernel("tell"), {1, 1}, out.data());
  std::printf("%d\n", out.to_host()[0]);
}
