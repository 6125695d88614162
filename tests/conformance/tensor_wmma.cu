// nvcuda::wmma in each shape and type: which elements each lane holds, and the products.
#include <cuda_bf16.h>
#include <mma.h>

#include <cstring>

#include "number_cases.cuh"

using namespace nvcuda::wmma;
namespace narrow = experimental::precision;

/// Of a matrix's rows or columns, in bytes.
constexpr int pitch = 256;

struct matrices {
  alignas(256) unsigned char a[32 * pitch], b[32 * pitch], c[32 * pitch], d[32 * pitch];
  unsigned char held[3][32][64];  ///< By each lane, of A, B and D.
  int counts[3];
};

template <class Fragment>
__device__ void keep(matrices& all, int which, const Fragment& held) {
  static_assert(sizeof held.x <= sizeof all.held[0][0]);
  memcpy(all.held[which][threadIdx.x], held.x, sizeof held.x);
  all.counts[which] = 100 * held.num_elements + held.num_storage_elements;
}

template <int M, int N, int K, class In, class Stored, int Bits, class Sum, class Out, class OfA, class OfB>
__global__ void multiply(matrices* cases, layout_t order, bool variant) {
  matrices& all = cases[blockIdx.x];
  fragment<matrix_a, M, N, K, In, OfA> a;
  fragment<matrix_b, M, N, K, In, OfB> b;
  fragment<accumulator, M, N, K, Sum> c;
  fragment<accumulator, M, N, K, Out> d;
  load_matrix_sync(a, reinterpret_cast<const Stored*>(all.a), 8 * pitch / Bits);
  load_matrix_sync(b, reinterpret_cast<const Stored*>(all.b), 8 * pitch / Bits);
  load_matrix_sync(c, reinterpret_cast<const Sum*>(all.c), pitch / sizeof(Sum), order);
  if (blockIdx.x == spread) fill_fragment(c, 3);
  if constexpr (std::is_same_v<In, precision::tf32>) {
    for (int i = 0; variant && i < a.num_elements; ++i) a.x[i] = __float_to_tf32(a.x[i]);
  }
  if constexpr (Bits == 1) {
    bmma_sync(d, a, b, c, variant ? experimental::bmmaBitOpAND : experimental::bmmaBitOpXOR);
  } else if constexpr (std::is_same_v<Sum, int>) {
    mma_sync(d, a, b, c, variant);
  } else {
    mma_sync(d, a, b, c);
  }
  store_matrix_sync(reinterpret_cast<Out*>(all.d), d, pitch / sizeof(Out), order);
  if (threadIdx.x == 0) keep(all, 0, a), keep(all, 1, b), keep(all, 2, d);
  memcpy(all.held[0][threadIdx.x], a.x, sizeof a.x);
  memcpy(all.held[1][threadIdx.x], b.x, sizeof b.x);
  memcpy(all.held[2][threadIdx.x], d.x, sizeof d.x);
}

FILE* every_case;

void test(const char* name, void (*kernel)(matrices*, layout_t, bool), number_format in, number_format sum) {
  constexpr character kinds[] = {similar, spread, huge};
  matrices* all = nullptr;
  MUST(cudaMallocManaged(&all, sizeof *all * 3));
  printf("%s:", name);
  for (const layout_t order : {mem_row_major, mem_col_major}) {
    for (int i = 0; i < 3; ++i) {
      all[i] = {};
      const character kind = sum.bits == 64 ? similar : kinds[i];
      draw_numbers(all[i].a, sizeof all->a, in, kind, false, 3 * i);
      draw_numbers(all[i].b, sizeof all->b, in, kind, false, 3 * i + 1);
      draw_numbers(all[i].c, sizeof all->c, sum, kind, true, 3 * i + 2);
    }
    kernel<<<3, 32>>>(all, order, order == mem_col_major);
    MUST(cudaDeviceSynchronize());
    if (every_case != nullptr) fwrite(all, sizeof *all, 3, every_case);
    if (order == mem_row_major) {
      for (int which = 0; which < 3; ++which)
        printf(" %d %04x", all->counts[which], hash_of(all->held[which], sizeof all->held[0]) >> 16);
    }
    printf(";");
    for (int i = 0; i < 3; ++i) printf(" %04x", hash_of(all[i].d, sizeof all->d) >> 16);
  }
  printf("\n");
  MUST(cudaFree(all));
}

#define TEST(m, n, k, In, Stored, in, Sum, sum, Out, a, b)       \
  test(#m " " #n " " #k " " #In " " #Sum " " #Out " " #a " " #b, \
       multiply<m, n, k, In, Stored, in.bits, Sum, Out, a##_major, b##_major>, in, sum)
#define SHAPES(...) TEST(16, 16, 16, __VA_ARGS__), TEST(32, 8, 16, __VA_ARGS__), TEST(8, 32, 16, __VA_ARGS__)

int main(int argc, char** argv) {
  if (argc > 1) every_case = fopen(argv[1], "wb");
  SHAPES(__half, __half, f16, float, f32, float, row, col);
  SHAPES(__half, __half, f16, __half, f16, __half, col, row);
  TEST(16, 16, 16, __half, __half, f16, __half, f16, float, row, row);
  TEST(16, 16, 16, __half, __half, f16, float, f32, __half, col, col);
  SHAPES(__nv_bfloat16, __nv_bfloat16, bf16, float, f32, float, col, col);
  SHAPES(signed char, signed char, s8, int, s32, int, row, col);
  SHAPES(unsigned char, unsigned char, u8, int, s32, int, col, row);
  TEST(16, 16, 8, precision::tf32, float, tf32, float, f32, float, row, col);
  TEST(16, 16, 8, precision::tf32, float, tf32, float, f32, float, col, row);
  TEST(8, 8, 4, double, double, f64, double, f64, double, row, row);
  TEST(8, 8, 4, double, double, f64, double, f64, double, col, col);
  TEST(8, 8, 32, narrow::s4, void, s4, int, s32, int, row, col);
  TEST(8, 8, 32, narrow::u4, void, u4, int, s32, int, row, col);
  TEST(8, 8, 128, narrow::b1, void, b1, int, s32, int, row, col);
}
