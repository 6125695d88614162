// The time of a launch and a wait, in a program that is alone and in each of several that share the cores.
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

namespace {

__global__ void touch(int* values) { values[blockIdx.x * blockDim.x + threadIdx.x] += 1; }

/// The mean over a second, in microseconds.
double launch_and_wait(unsigned blocks) {
  constexpr unsigned threads = 128;
  int* values = nullptr;
  cudaMalloc(&values, sizeof(int) * blocks * threads);
  touch<<<blocks, threads>>>(values);
  const auto start = std::chrono::steady_clock::now();
  for (unsigned turns = 1; cudaDeviceSynchronize() == cudaSuccess; ++turns) {
    const std::chrono::duration<double, std::micro> spent = std::chrono::steady_clock::now() - start;
    if (spent.count() > 1e6) return spent.count() / turns;
    touch<<<blocks, threads>>>(values);
  }
  _exit(1);
}

}  // namespace

int main() {
  std::puts("programs  blocks  microseconds for a launch and a wait, in each program");
  for (const int programs : {1, 8}) {
    for (const unsigned blocks : {1U, 64U, 1024U}) {
      std::printf("%8d  %6u ", programs, blocks);
      std::fflush(stdout);
      for (int started = 0; started < programs; ++started) {
        if (fork() != 0) continue;
        std::printf(" %.1f", launch_and_wait(blocks));
        return 0;
      }
      for (int status = 0; wait(&status) > 0;) {
        if (status != 0) return 1;
      }
      std::puts("");
    }
  }
}
