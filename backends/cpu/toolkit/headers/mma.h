// A program may include this, and keep its use of tensor cores behind a test of `__CUDA_ARCH__`.
#pragma once

#include <cuda_fp16.h>

#include <lockstep/cpu/unsupported.hpp>

namespace nvcuda::wmma {

LOCKSTEP_NO_TYPE("tensor cores", matrix_a)
LOCKSTEP_NO_TYPE("tensor cores", matrix_b)
LOCKSTEP_NO_TYPE("tensor cores", accumulator)
LOCKSTEP_NO_TYPE("tensor cores", row_major)
LOCKSTEP_NO_TYPE("tensor cores", col_major)

template <class Use, int M, int N, int K, class T, class Layout = void>
struct LOCKSTEP_LACKS("tensor cores") fragment {};

LOCKSTEP_NO_FUNCTION("tensor cores", fill_fragment)
LOCKSTEP_NO_FUNCTION("tensor cores", load_matrix_sync)
LOCKSTEP_NO_FUNCTION("tensor cores", store_matrix_sync)
LOCKSTEP_NO_FUNCTION("tensor cores", mma_sync)
LOCKSTEP_NO_FUNCTION("tensor cores", bmma_sync)

}  // namespace nvcuda::wmma
