// Times the kernels of kernels.cuh on the CPU backend, each beside its plain loop, after checking that they agree.
// The loops run on one core, so set OMP_NUM_THREADS=1 to compare like with like. An argument picks kernels by name.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <span>
#include <string_view>

#include "kernels.cuh"
#include "loops.hpp"
#include "timing.hpp"

namespace {

using namespace std::chrono_literals;

std::string_view wanted;

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "failed: %s\n", what);
  std::exit(1);
}

/// Small whole numbers, so that sums of floats are exact in any order.
template <class T>
std::span<T> random_array(std::size_t size, unsigned limit) {
  static std::minstd_rand random;
  T* values = nullptr;
  require(cudaMallocManaged(&values, size * sizeof(T)) == cudaSuccess, "allocation");
  std::generate_n(values, size, [&] { return static_cast<T>(random() % limit); });
  return {values, size};
}

template <class Work>
double least_microseconds(Work work) {
  return 1000 * lockstep::program::time_runs(work, 200ms, 5).quantile(0);
}

/// Both take the output array, of `size` elements.
template <class T, class Kernel, class Loop>
void compare(const char* name, std::size_t size, Kernel kernel, Loop loop) {
  if (std::strstr(name, wanted.data()) == nullptr) return;
  const std::span<T> by_kernel = random_array<T>(size, 1);
  const std::span<T> by_loop = random_array<T>(size, 1);
  kernel(by_kernel.data());
  loop(by_loop.data());
  require(cudaDeviceSynchronize() == cudaSuccess && std::ranges::equal(by_kernel, by_loop), name);

  const double kernel_time = least_microseconds([&] { kernel(by_kernel.data()); });
  require(cudaDeviceSynchronize() == cudaSuccess, name);
  const double loop_time = least_microseconds([&] { loop(by_loop.data()); });
  std::printf("%-28s %10.1f %10.1f %8.1f\n", name, kernel_time, loop_time, kernel_time / loop_time);
  require(cudaFree(by_kernel.data()) == cudaSuccess && cudaFree(by_loop.data()) == cudaSuccess, "freeing");
}

}  // namespace

int main(int argc, char** argv) {
  wanted = argc > 1 ? argv[1] : "";
  constexpr int small = 1 << 16;
  constexpr int medium = 1 << 20;
  constexpr int large = 1 << 24;
  constexpr int threads = block_threads;
  constexpr int strided_blocks = 256;
  const dim3 square(tile, tile);
  const float* x = random_array<float>(large, 16).data();
  const std::uint32_t* words = random_array<std::uint32_t>(medium, 0x7f000001).data();
  const std::uint8_t* bytes = random_array<std::uint8_t>(medium, 256).data();
  const volatile int count = 32;

  std::printf("%-28s %10s %10s %8s\n", "", "kernel us", "loop us", "ratio");
  compare<float>(
      "saxpy, 64K", small, [&](float* y) { saxpy<<<small / threads, threads>>>(small, 2, x, y); },
      [&](float* y) { loops::saxpy(small, 2, x, y); });
  compare<float>(
      "saxpy, 16M", large, [&](float* y) { saxpy<<<large / threads, threads>>>(large, 2, x, y); },
      [&](float* y) { loops::saxpy(large, 2, x, y); });
  compare<float>(
      "saxpy, 16M, grid-stride", large,
      [&](float* y) { saxpy_grid_stride<<<strided_blocks, threads>>>(large, 2, x, y); },
      [&](float* y) { loops::saxpy(large, 2, x, y); });

  const auto products = [&](std::uint32_t* out) { loops::products(small, count, words, out); };
  compare<std::uint32_t>(
      "32 products, unrolled", small,
      [&](std::uint32_t* out) { products_unrolled<<<small / threads, threads>>>(small, words, out); }, products);
  compare<std::uint32_t>(
      "32 products, counted", small,
      [&](std::uint32_t* out) { products_counted<<<small / threads, threads>>>(small, count, words, out); }, products);

  const auto block_sums = [&](std::uint32_t* sums) { loops::block_sums(medium, words, sums); };
  compare<std::uint32_t>(
      "tree reduction", medium / threads,
      [&](std::uint32_t* sums) { tree_reduction<<<medium / threads, threads>>>(words, sums); }, block_sums);
  compare<float>(
      "tiled matmul", small,
      [&](float* c) { tiled_matmul<<<dim3(256 / tile, 256 / tile), square>>>(256, x, x + small, c); },
      [&](float* c) { loops::matmul(256, x, x + small, c); });
  compare<float>(
      "stencil", medium, [&](float* out) { stencil<<<dim3(1008 / tile, 1008 / tile), square>>>(1008, x, out); },
      [&](float* out) { loops::stencil(1008, x, out); });
  compare<std::uint32_t>(
      "shuffle reduction", medium / threads,
      [&](std::uint32_t* sums) { shuffle_reduction<<<medium / threads, threads>>>(words, sums); }, block_sums);
  compare<std::uint32_t>(
      "histogram", threads,
      [&](std::uint32_t* counts) { histogram<<<strided_blocks, threads>>>(medium, bytes, counts); },
      [&](std::uint32_t* counts) { loops::histogram(medium, bytes, counts); });

  const double thousand_launches = least_microseconds([] {
    for (int i = 0; i < 1000; ++i) empty<<<1, 1>>>();
  });
  std::printf("%-28s %10.3f\n", "empty launch", thousand_launches / 1000);
}
