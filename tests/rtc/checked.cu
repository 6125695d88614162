// In a program that was built for the checker, it watches the kernels that are compiled at run time too.
#include <cstdio>

#include <lockstep/checker.hpp>
#include <lockstep/rtc.hpp>

namespace {

__global__ void overrun(int* out) { out[1000] = 1; }

void print_reports(const char* step) {
  lockstep::synchronize();
  std::printf("%s:", step);
  for (const auto& report : lockstep::checker::take_reports()) {
    const std::string place = report.place.substr(report.place.rfind('/') + 1);
    std::printf(" %s in %s at %s", report.word.c_str(), report.kernel.c_str(), place.c_str());
  }
  std::printf("\n");
}

}  // namespace

int main() try {
  lockstep::buffer<int> out(64);
  overrun<<<1, 1>>>(out.data());  // The checker reads the program's debug information before the library is there.
  print_reports("built in");
  const lockstep::rtc::cuda_program program({.text = R"(__device__ int table[4];
template <bool Wait> __global__ void reverse(int* out) {
  __shared__ int values[64];
  values[threadIdx.x] = __shfl_xor_sync(~0U, table[threadIdx.x % 4], 1);
  if (Wait) __syncthreads();
  out[threadIdx.x] = values[63 - threadIdx.x];
}
__global__ void beyond(int* out) { out[64] = 1; }
)",
                                             .kernels = {"reverse<true>", "reverse<false>", "beyond"},
                                             .name = "mine.cu"});
  for (const char* name : {"reverse<true>", "beyond", "reverse<false>"}) {
    lockstep::launch(program.kernel(name), {1, *name == 'b' ? 1U : 64U}, out.data());
    print_reports(name);
  }
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
