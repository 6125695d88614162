// Times CUDA kernels on the CPU backend, each beside its plain loop. The loops run on one core, so set
// OMP_NUM_THREADS=1 to compare like with like. An argument picks kernels by name.
#include "primitive_kernels.cuh"

#include "comparison.cuh"
#include "image_kernels.cuh"
#include "image_loops.hpp"
#include "primitive_loops.hpp"
#include "simulation_kernels.cuh"
#include "simulation_loops.hpp"

namespace {

using std::uint32_t;
using std::uint8_t;

constexpr int small = 1 << 16;
constexpr int medium = 1 << 20;
constexpr int large = 1 << 24;
constexpr int threads = block_threads;

/// Hides a size from the loops' compiler, as it is hidden from the kernels'.
int at_run_time(int value) {
  const volatile int hidden = value;
  return hidden;
}

void primitives(bench::table&& rows, const float* x, const uint32_t* words, const uint8_t* bytes) {
  constexpr int strided_blocks = 256;
  const dim3 square(tile, tile);
  const auto small_saxpy = [&](float* y) { loops::saxpy(small, 2, x, y); };
  const auto large_saxpy = [&](float* y) { loops::saxpy(large, 2, x, y); };
  rows.compare<float>("saxpy, 64K", small, BENCH_LAUNCH(saxpy, small / threads, threads), small_saxpy, small, 2.0F, x);
  rows.compare<float>("saxpy, 16M", large, BENCH_LAUNCH(saxpy, large / threads, threads), large_saxpy, large, 2.0F, x);
  rows.compare<float>("saxpy, 16M, grid-stride", large, BENCH_LAUNCH(saxpy_grid_stride, strided_blocks, threads),
                      large_saxpy, large, 2.0F, x);

  const int count = at_run_time(32);
  const auto products = [&](uint32_t* out) { loops::products(small, count, words, out); };
  rows.compare<uint32_t>("32 products, unrolled", small, BENCH_LAUNCH(products_unrolled, small / threads, threads),
                         products, small, words);
  rows.compare<uint32_t>("32 products, counted", small, BENCH_LAUNCH(products_counted, small / threads, threads),
                         products, small, count, words);

  const auto block_sums = [&](uint32_t* sums) { loops::block_sums(medium, words, sums); };
  rows.compare<uint32_t>("tree reduction", medium / threads, BENCH_LAUNCH(tree_reduction, medium / threads, threads),
                         block_sums, words);
  rows.compare<float>(
      "tiled matmul", small, BENCH_LAUNCH(tiled_matmul, dim3(256 / tile, 256 / tile), square),
      [&](float* c) { loops::matmul(256, x, x + small, c); }, 256U, x, x + small);
  rows.compare<float>(
      "stencil", medium, BENCH_LAUNCH(stencil, dim3(1008 / tile, 1008 / tile), square),
      [&](float* out) { loops::stencil(1008, x, out); }, 1008U, x);
  rows.compare<uint32_t>("shuffle reduction", medium / threads,
                         BENCH_LAUNCH(shuffle_reduction, medium / threads, threads), block_sums, words);
  rows.compare<uint32_t>(
      "histogram", threads, BENCH_LAUNCH(histogram, strided_blocks, threads),
      [&](uint32_t* counts) { loops::histogram(medium, bytes, counts); }, unsigned{medium}, bytes);

  const int n = at_run_time(1024);
  const float* const y = x + 4 * medium;
  rows.compare<float>(
      "transpose", medium, BENCH_LAUNCH(transpose, dim3(n / 32, n / 32), dim3(32, 8)),
      [&](float* out) { loops::transpose(n, x, out); }, n, x);
  rows.compare<float>(
      "matrix by vector", n, BENCH_LAUNCH(matrix_vector, n / 4, 128),
      [&](float* out) { loops::matrix_vector(n, x, y, out); }, n, x, y);
  rows.compare<uint32_t>(
      "block scan", medium, BENCH_LAUNCH(block_scan, medium / threads, threads),
      [&](uint32_t* out) { loops::block_scan(n * n, words, out); }, words);
  rows.compare<float>(
      "plain matmul", small, BENCH_LAUNCH(plain_matmul, dim3(16, 16), square),
      [&](float* c) { loops::matmul(256, x, y, c); }, 256, x, y);
  rows.compare<float>(
      "dot product", 64, BENCH_LAUNCH(dot_product, 64, 128),
      [&](float* out) { loops::dot_product(n * n, 64, x, y, out); }, medium, x, y);
  rows.compare<float>(
      "sparse product", small, BENCH_LAUNCH(sparse_product, small / 128, 128),
      [&](float* out) { loops::sparse_product(64 * n, n / 64, words, x, y, out); }, small, 16, words, x, y);
}

void images(bench::table&& rows, const float* x, const uint8_t* bytes) {
  const int n = at_run_time(1024);
  const float* const y = x + 4 * medium;
  const dim3 square(16, 16);
  rows.compare<uint8_t>(
      "RGB to grey", medium, BENCH_LAUNCH(grey, medium / threads, threads),
      [&](uint8_t* out) { loops::grey(n * n, bytes, out); }, medium, bytes);
  rows.compare<float>(
      "3x3 convolution", medium, BENCH_LAUNCH(convolve_3x3, dim3(n / 16, n / 16), dim3(16, 16)),
      [&](float* out) { loops::convolve_3x3(n, y, x, out); }, n, y, x);
  const int radius = at_run_time(8);
  rows.compare<float>(
      "17-tap filter", medium,
      BENCH_LAUNCH(filter_1d, medium / threads, threads, (threads + 2 * radius) * sizeof(float)),
      [&](float* out) { loops::filter_1d(n * n, radius, y, x, out); }, radius, y, x);
  rows.compare<uint8_t>(
      "Sobel filter", medium, BENCH_LAUNCH(sobel, dim3(n / 16, n / 16), square),
      [&](uint8_t* out) { loops::sobel(n, bytes, out); }, n, bytes);
  const int reach = at_run_time(4);
  rows.compare<float>(
      "column blur", medium,
      BENCH_LAUNCH(blur_columns, dim3(n / 32, n / 16), dim3(32, 16), 32 * (16 + 2 * reach) * sizeof(float)),
      [&](float* out) { loops::blur_columns(n, reach, x, out); }, n, reach, x);
  rows.compare<float>(
      "softmax", medium, BENCH_LAUNCH(softmax, n, threads, threads * sizeof(float)),
      [&](float* out) { loops::softmax(n, x, out); }, n, x);
  rows.compare<float>(
      "max pooling", medium / 4, BENCH_LAUNCH(max_pool, medium / 4 / threads, threads),
      [&](float* out) { loops::max_pool(n / 2, x, out); }, n / 2, x);
  rows.compare<float>(
      "RMS norm", medium, BENCH_LAUNCH(rms_norm, n, threads), [&](float* out) { loops::rms_norm(n, y, x, out); }, n, y,
      x);
  rows.compare<float>(
      "convolution layer", 16 * 64 * 64, BENCH_LAUNCH(convolution_layer, dim3(4, 4, 16), square),
      [&](float* out) { loops::convolution_layer(n / 16, n / 64, y, x, out); }, 64, 16, y, x);
  rows.compare<uint32_t>(
      "nearest centre", small, BENCH_LAUNCH(nearest_centre, small / threads, threads),
      [&](uint32_t* out) { loops::nearest_centre(64 * n, y, x, out); }, small, y, x);
}

void simulations(bench::table&& rows, const float* x, const uint8_t* bytes) {
  const int n = at_run_time(1024);
  rows.compare<float>(
      "gravity", 3 * n, BENCH_LAUNCH(gravity, n / 128, 128), [&](float* out) { loops::gravity(n, x, out); }, n, x);
  rows.compare<float>(
      "heat in 3D", 2 * medium, BENCH_LAUNCH(heat_3d, dim3(4, 16), dim3(32, 8)),
      [&](float* out) { loops::heat_3d(n / 8, x, out); }, n / 8, x);
  rows.compare<uint8_t>(
      "game of life", medium, BENCH_LAUNCH(life, dim3(n / 32, n / 8), dim3(32, 8)),
      [&](uint8_t* out) { loops::life(n, bytes, out); }, n, bytes);
  rows.compare<float>(
      "springs", 2 * small, BENCH_LAUNCH(springs, small / 512, 512),
      [&](float* out) { loops::springs(64 * n, n / 16, x, out); }, small, 64, x);
}

}  // namespace

int main(int argc, char** argv) {
  const char* const wanted = argc > 1 ? argv[1] : "";
  const float* const x = bench::random_array<float>(large, 16);
  const uint32_t* const words = bench::random_array<uint32_t>(medium, 0x7f000001);
  const uint8_t* const bytes = bench::random_array<uint8_t>(3 * medium, 256);
  primitives(bench::table(wanted), x, words, bytes);
  images(bench::table(wanted), x, bytes);
  simulations(bench::table(wanted), x, bytes);
}
