// What cuBLASLt's descriptors hold. Each lies in its opaque struct, which programs may own and copy.
#pragma once

#include <lockstep/cpu/cublas/lt_calls.h>

#include "operands.hpp"

namespace lockstep::detail::cpu::blas {

struct layout_description {
  cudaDataType type;
  index rows, columns, ld;
  cublasLtOrder_t order = CUBLASLT_ORDER_COL;
  int count = 1;
  index stride = 0, plane_offset = 0;
  cublasLtBatchMode_t batch_mode = CUBLASLT_BATCH_MODE_STRIDED;
};

/// Stands for the type that goes with D's.
constexpr int usual_type = -1;

struct product_description {
  cublasComputeType_t compute;
  cudaDataType of_factors;
  unsigned pointer_mode = CUBLASLT_POINTER_MODE_HOST;
  cublasOperation_t op_a = CUBLAS_OP_N, op_b = CUBLAS_OP_N, op_c = CUBLAS_OP_N;
  cublasFillMode_t fill = CUBLAS_FILL_MODE_FULL;
  unsigned epilogue = CUBLASLT_EPILOGUE_DEFAULT;
  void *bias = nullptr, *aux = nullptr;
  index bias_stride = 0, aux_ld = 0, aux_stride = 0, alpha_stride = 0;
  int bias_type = usual_type, aux_type = usual_type, multiprocessors = 0;
  const void *a_scale = nullptr, *b_scale = nullptr, *c_scale = nullptr, *d_scale = nullptr, *aux_scale = nullptr;
  void *greatest = nullptr, *aux_greatest = nullptr, *out_scale = nullptr;
  int a_mode = 0, b_mode = 0, c_mode = 0, d_mode = 0, aux_mode = 0, out_mode = 0;
  std::int8_t sums_fast = 0;
};

struct transform_description {
  cudaDataType of_factors;
  unsigned pointer_mode = CUBLASLT_POINTER_MODE_HOST;
  cublasOperation_t op_a = CUBLAS_OP_N, op_b = CUBLAS_OP_N;
};

template <class Description, class Opaque>
Description& inside(Opaque* descriptor) {
  static_assert(sizeof(Description) <= sizeof(Opaque));
  return *reinterpret_cast<Description*>(const_cast<std::remove_const_t<Opaque>*>(descriptor));
}

}  // namespace lockstep::detail::cpu::blas
