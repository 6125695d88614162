// nvcuda::wmma, as far as a program needs it to build. The CPU lacks its calls.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <type_traits>

#include <lockstep/cpu/unsupported.hpp>

namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;

namespace precision {
struct tf32;
}  // namespace precision

enum layout_t { mem_row_major, mem_col_major };

template <class Use, int M, int N, int K, class T, class Layout = void>
struct fragment {
  using element_type = typename std::conditional<std::is_same<T, precision::tf32>::value, float, T>::type;
  enum {
    num_elements = (std::is_same<Use, matrix_b>::value ? K : M) * (std::is_same<Use, matrix_a>::value ? K : N) / 32
  };

  element_type x[num_elements];
};

#define LOCKSTEP_LACKING(name) LOCKSTEP_NO_FUNCTION("tensor cores", name, void, void())
LOCKSTEP_LACKING(fill_fragment)
LOCKSTEP_LACKING(load_matrix_sync)
LOCKSTEP_LACKING(store_matrix_sync)
LOCKSTEP_LACKING(mma_sync)
LOCKSTEP_LACKING(bmma_sync)
#undef LOCKSTEP_LACKING

LOCKSTEP_NO_FUNCTION("tensor cores", __float_to_tf32, float, 0)

}  // namespace wmma
}  // namespace nvcuda
