// The products as they were before cuBLAS 11, with a type of data for the type of computation.
#pragma once

#include <lockstep/cpu/cublas/calls.h>

namespace lockstep {
namespace detail {

/// For any other type it gives what the library refuses.
inline cublasComputeType_t compute_type_of(cudaDataType type) {
  if (type == CUDA_R_16F) return CUBLAS_COMPUTE_16F;
  if (type == CUDA_R_32F || type == CUDA_C_32F) return CUBLAS_COMPUTE_32F;
  if (type == CUDA_R_64F || type == CUDA_C_64F) return CUBLAS_COMPUTE_64F;
  return type == CUDA_R_32I ? CUBLAS_COMPUTE_32I : cublasComputeType_t();
}

}  // namespace detail
}  // namespace lockstep

inline cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n,
                                   int k, const void* alpha, const void* a, cudaDataType a_type, int lda, const void* b,
                                   cudaDataType b_type, int ldb, const void* beta, void* c, cudaDataType c_type,
                                   int ldc, cudaDataType compute, cublasGemmAlgo_t algorithm) {
  return cublasGemmEx(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, ldc,
                      lockstep::detail::compute_type_of(compute), algorithm);
}

inline cublasStatus_t cublasGemmBatchedEx(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m,
                                          int n, int k, const void* alpha, const void* const* a, cudaDataType a_type,
                                          int lda, const void* const* b, cudaDataType b_type, int ldb, const void* beta,
                                          void* const* c, cudaDataType c_type, int ldc, int count, cudaDataType compute,
                                          cublasGemmAlgo_t algorithm) {
  return cublasGemmBatchedEx(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, ldc,
                             count, lockstep::detail::compute_type_of(compute), algorithm);
}

inline cublasStatus_t cublasGemmStridedBatchedEx(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,
                                                 int m, int n, int k, const void* alpha, const void* a,
                                                 cudaDataType a_type, int lda, long long step_a, const void* b,
                                                 cudaDataType b_type, int ldb, long long step_b, const void* beta,
                                                 void* c, cudaDataType c_type, int ldc, long long step_c, int count,
                                                 cudaDataType compute, cublasGemmAlgo_t algorithm) {
  return cublasGemmStridedBatchedEx(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, step_a, b, b_type, ldb, step_b,
                                    beta, c, c_type, ldc, step_c, count, lockstep::detail::compute_type_of(compute),
                                    algorithm);
}
