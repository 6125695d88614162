// The table of cuBLAS's routines, from which the headers declare them and the library defines them.
//
// A row is `V1(name, W, routine, type, parameters after the handle)`, or `V2` if its symbol has "_v2". `W` is "_64" or
// nothing, and `I` the integer that goes with it. `T` is the element, and `R` its real part. `routine` names the
// library's function, which takes `type` for `T`.
#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
// clang-format off

#define LOCKSTEP_BLAS_GEMMS(V1, W, I, P, type, T)                                                                      \
  V1(P##Batched, W, gemm_batched, type, cublasOperation_t op_a, cublasOperation_t op_b, I m, I n, I k,                 \
     const T* alpha, const T* const* a, I lda, const T* const* b, I ldb, const T* beta, T* const* c, I ldc, I count)   \
  V1(P##StridedBatched, W, gemm_strided_batched, type, cublasOperation_t op_a, cublasOperation_t op_b, I m, I n, I k,  \
     const T* alpha, const T* a, I lda, long long step_a, const T* b, I ldb, long long step_b, const T* beta, T* c,    \
     I ldc, long long step_c, I count)

#define LOCKSTEP_BLAS_GEMVS(V1, W, I, P, routine, type, T, Factor, Out)                                                \
  V1(P##gemvBatched, W, routine##_batched, type, cublasOperation_t op, I m, I n, const Factor* alpha,                  \
     const T* const* a, I lda, const T* const* x, I incx, const Factor* beta, Out* const* y, I incy, I count)          \
  V1(P##gemvStridedBatched, W, routine##_strided_batched, type, cublasOperation_t op, I m, I n, const Factor* alpha,   \
     const T* a, I lda, long long step_a, const T* x, I incx, long long step_x, const Factor* beta, Out* y, I incy,    \
     long long step_y, I count)

#define LOCKSTEP_BLAS_ANY(V1, V2, W, I, P, type, T, R, Norm, Index)                                                    \
  V2(P##axpy, W, axpy, type, I n, const T* alpha, const T* x, I incx, T* y, I incy)                                    \
  V2(P##copy, W, copy, type, I n, const T* x, I incx, T* y, I incy)                                                    \
  V2(P##swap, W, swap, type, I n, T* x, I incx, T* y, I incy)                                                          \
  V2(P##scal, W, scal, type, I n, const T* alpha, T* x, I incx)                                                        \
  V2(P##rot, W, rot, type, I n, T* x, I incx, T* y, I incy, const R* c, const T* s)                                    \
  V2(Norm##nrm2, W, nrm2, type, I n, const T* x, I incx, R* result)                                                    \
  V2(Norm##asum, W, asum, type, I n, const T* x, I incx, R* result)                                                    \
  V2(Index##amax, W, amax, type, I n, const T* x, I incx, I* result)                                                   \
  V2(Index##amin, W, amin, type, I n, const T* x, I incx, I* result)                                                   \
  V2(P##gemv, W, gemv, type, cublasOperation_t op, I m, I n, const T* alpha, const T* a, I lda, const T* x, I incx,    \
     const T* beta, T* y, I incy)                                                                                      \
  V2(P##gbmv, W, gbmv, type, cublasOperation_t op, I m, I n, I kl, I ku, const T* alpha, const T* a, I lda,            \
     const T* x, I incx, const T* beta, T* y, I incy)                                                                  \
  V2(P##symv, W, symv, type, cublasFillMode_t fill, I n, const T* alpha, const T* a, I lda, const T* x, I incx,        \
     const T* beta, T* y, I incy)                                                                                      \
  V2(P##syr, W, syr, type, cublasFillMode_t fill, I n, const T* alpha, const T* x, I incx, T* a, I lda)                \
  V2(P##syr2, W, syr2, type, cublasFillMode_t fill, I n, const T* alpha, const T* x, I incx, const T* y, I incy,       \
     T* a, I lda)                                                                                                      \
  V2(P##trmv, W, trmv, type, cublasFillMode_t fill, cublasOperation_t op, cublasDiagType_t diagonal, I n, const T* a,  \
     I lda, T* x, I incx)                                                                                              \
  V2(P##tbmv, W, tbmv, type, cublasFillMode_t fill, cublasOperation_t op, cublasDiagType_t diagonal, I n, I k,         \
     const T* a, I lda, T* x, I incx)                                                                                  \
  V2(P##tpmv, W, tpmv, type, cublasFillMode_t fill, cublasOperation_t op, cublasDiagType_t diagonal, I n, const T* a,  \
     T* x, I incx)                                                                                                     \
  V2(P##trsv, W, trsv, type, cublasFillMode_t fill, cublasOperation_t op, cublasDiagType_t diagonal, I n, const T* a,  \
     I lda, T* x, I incx)                                                                                              \
  V2(P##tbsv, W, tbsv, type, cublasFillMode_t fill, cublasOperation_t op, cublasDiagType_t diagonal, I n, I k,         \
     const T* a, I lda, T* x, I incx)                                                                                  \
  V2(P##tpsv, W, tpsv, type, cublasFillMode_t fill, cublasOperation_t op, cublasDiagType_t diagonal, I n, const T* a,  \
     T* x, I incx)                                                                                                     \
  V2(P##gemm, W, gemm, type, cublasOperation_t op_a, cublasOperation_t op_b, I m, I n, I k, const T* alpha,            \
     const T* a, I lda, const T* b, I ldb, const T* beta, T* c, I ldc)                                                 \
  V2(P##symm, W, symm, type, cublasSideMode_t side, cublasFillMode_t fill, I m, I n, const T* alpha, const T* a,       \
     I lda, const T* b, I ldb, const T* beta, T* c, I ldc)                                                             \
  V2(P##syrk, W, syrk, type, cublasFillMode_t fill, cublasOperation_t op, I n, I k, const T* alpha, const T* a,        \
     I lda, const T* beta, T* c, I ldc)                                                                                \
  V2(P##syr2k, W, syr2k, type, cublasFillMode_t fill, cublasOperation_t op, I n, I k, const T* alpha, const T* a,      \
     I lda, const T* b, I ldb, const T* beta, T* c, I ldc)                                                             \
  V1(P##syrkx, W, syrkx, type, cublasFillMode_t fill, cublasOperation_t op, I n, I k, const T* alpha, const T* a,      \
     I lda, const T* b, I ldb, const T* beta, T* c, I ldc)                                                             \
  V2(P##trmm, W, trmm, type, cublasSideMode_t side, cublasFillMode_t fill, cublasOperation_t op,                       \
     cublasDiagType_t diagonal, I m, I n, const T* alpha, const T* a, I lda, const T* b, I ldb, T* c, I ldc)           \
  V2(P##trsm, W, trsm, type, cublasSideMode_t side, cublasFillMode_t fill, cublasOperation_t op,                       \
     cublasDiagType_t diagonal, I m, I n, const T* alpha, const T* a, I lda, T* b, I ldb)                              \
  V1(P##trsmBatched, W, trsm_batched, type, cublasSideMode_t side, cublasFillMode_t fill, cublasOperation_t op,        \
     cublasDiagType_t diagonal, I m, I n, const T* alpha, const T* const* a, I lda, T* const* b, I ldb, I count)       \
  V1(P##geam, W, geam, type, cublasOperation_t op_a, cublasOperation_t op_b, I m, I n, const T* alpha, const T* a,     \
     I lda, const T* beta, const T* b, I ldb, T* c, I ldc)                                                             \
  V1(P##dgmm, W, dgmm, type, cublasSideMode_t side, I m, I n, const T* a, I lda, const T* x, I incx, T* c, I ldc)      \
  LOCKSTEP_BLAS_GEMMS(V1, W, I, P##gemm, type, T)                                                                      \
  LOCKSTEP_BLAS_GEMVS(V1, W, I, P, gemv, type, T, T, T)

#define LOCKSTEP_BLAS_REAL(V2, W, I, P, type, T)                                                                       \
  V2(P##dot, W, dot, type, I n, const T* x, I incx, const T* y, I incy, T* result)                                     \
  V2(P##rotm, W, rotm, type, I n, T* x, I incx, T* y, I incy, const T* parameters)                                     \
  V2(P##ger, W, ger, type, I m, I n, const T* alpha, const T* x, I incx, const T* y, I incy, T* a, I lda)              \
  V2(P##sbmv, W, sbmv, type, cublasFillMode_t fill, I n, I k, const T* alpha, const T* a, I lda, const T* x, I incx,   \
     const T* beta, T* y, I incy)                                                                                      \
  V2(P##spmv, W, spmv, type, cublasFillMode_t fill, I n, const T* alpha, const T* a, const T* x, I incx,               \
     const T* beta, T* y, I incy)                                                                                      \
  V2(P##spr, W, spr, type, cublasFillMode_t fill, I n, const T* alpha, const T* x, I incx, T* a)                       \
  V2(P##spr2, W, spr2, type, cublasFillMode_t fill, I n, const T* alpha, const T* x, I incx, const T* y, I incy,       \
     T* a)

#define LOCKSTEP_BLAS_COMPLEX(V1, V2, W, I, P, type, T, R, ByReal)                                                     \
  V2(P##dotu, W, dot, type, I n, const T* x, I incx, const T* y, I incy, T* result)                                    \
  V2(P##dotc, W, dotc, type, I n, const T* x, I incx, const T* y, I incy, T* result)                                   \
  V2(ByReal##scal, W, scal_by_real, type, I n, const R* alpha, T* x, I incx)                                           \
  V2(ByReal##rot, W, rot_by_real, type, I n, T* x, I incx, T* y, I incy, const R* c, const R* s)                       \
  V2(P##geru, W, ger, type, I m, I n, const T* alpha, const T* x, I incx, const T* y, I incy, T* a, I lda)             \
  V2(P##gerc, W, gerc, type, I m, I n, const T* alpha, const T* x, I incx, const T* y, I incy, T* a, I lda)            \
  V2(P##hemv, W, hemv, type, cublasFillMode_t fill, I n, const T* alpha, const T* a, I lda, const T* x, I incx,        \
     const T* beta, T* y, I incy)                                                                                      \
  V2(P##hbmv, W, sbmv, type, cublasFillMode_t fill, I n, I k, const T* alpha, const T* a, I lda, const T* x, I incx,   \
     const T* beta, T* y, I incy)                                                                                      \
  V2(P##hpmv, W, spmv, type, cublasFillMode_t fill, I n, const T* alpha, const T* a, const T* x, I incx,               \
     const T* beta, T* y, I incy)                                                                                      \
  V2(P##her, W, her, type, cublasFillMode_t fill, I n, const R* alpha, const T* x, I incx, T* a, I lda)                \
  V2(P##her2, W, her2, type, cublasFillMode_t fill, I n, const T* alpha, const T* x, I incx, const T* y, I incy,       \
     T* a, I lda)                                                                                                      \
  V2(P##hpr, W, spr, type, cublasFillMode_t fill, I n, const R* alpha, const T* x, I incx, T* a)                       \
  V2(P##hpr2, W, spr2, type, cublasFillMode_t fill, I n, const T* alpha, const T* x, I incx, const T* y, I incy,       \
     T* a)                                                                                                             \
  V1(P##gemm3m, W, gemm, type, cublasOperation_t op_a, cublasOperation_t op_b, I m, I n, I k, const T* alpha,          \
     const T* a, I lda, const T* b, I ldb, const T* beta, T* c, I ldc)                                                 \
  V2(P##hemm, W, hemm, type, cublasSideMode_t side, cublasFillMode_t fill, I m, I n, const T* alpha, const T* a,       \
     I lda, const T* b, I ldb, const T* beta, T* c, I ldc)                                                             \
  V2(P##herk, W, herk, type, cublasFillMode_t fill, cublasOperation_t op, I n, I k, const R* alpha, const T* a,        \
     I lda, const R* beta, T* c, I ldc)                                                                                \
  V2(P##her2k, W, her2k, type, cublasFillMode_t fill, cublasOperation_t op, I n, I k, const T* alpha, const T* a,      \
     I lda, const T* b, I ldb, const R* beta, T* c, I ldc)                                                             \
  V1(P##herkx, W, herkx, type, cublasFillMode_t fill, cublasOperation_t op, I n, I k, const T* alpha, const T* a,      \
     I lda, const T* b, I ldb, const R* beta, T* c, I ldc)

#define LOCKSTEP_BLAS_MIXED(V1, W, I)                                                                                  \
  V1(cublasAxpyEx, W, axpy_ex, CUDA_R_32F, I n, const void* alpha, cudaDataType alpha_type, const void* x,             \
     cudaDataType x_type, I incx, void* y, cudaDataType y_type, I incy, cudaDataType execution)                        \
  V1(cublasScalEx, W, scal_ex, CUDA_R_32F, I n, const void* alpha, cudaDataType alpha_type, void* x,                   \
     cudaDataType x_type, I incx, cudaDataType execution)                                                              \
  V1(cublasCopyEx, W, copy_ex, CUDA_R_32F, I n, const void* x, cudaDataType x_type, I incx, void* y,                   \
     cudaDataType y_type, I incy)                                                                                      \
  V1(cublasSwapEx, W, swap_ex, CUDA_R_32F, I n, void* x, cudaDataType x_type, I incx, void* y, cudaDataType y_type,    \
     I incy)                                                                                                           \
  V1(cublasDotEx, W, dot_ex, CUDA_R_32F, I n, const void* x, cudaDataType x_type, I incx, const void* y,               \
     cudaDataType y_type, I incy, void* result, cudaDataType result_type, cudaDataType execution)                      \
  V1(cublasDotcEx, W, dotc_ex, CUDA_R_32F, I n, const void* x, cudaDataType x_type, I incx, const void* y,             \
     cudaDataType y_type, I incy, void* result, cudaDataType result_type, cudaDataType execution)                      \
  V1(cublasNrm2Ex, W, nrm2_ex, CUDA_R_32F, I n, const void* x, cudaDataType x_type, I incx, void* result,              \
     cudaDataType result_type, cudaDataType execution)                                                                 \
  V1(cublasAsumEx, W, asum_ex, CUDA_R_32F, I n, const void* x, cudaDataType x_type, I incx, void* result,              \
     cudaDataType result_type, cudaDataType execution)                                                                 \
  V1(cublasIamaxEx, W, amax_ex, CUDA_R_32F, I n, const void* x, cudaDataType x_type, I incx, I* result)                \
  V1(cublasIaminEx, W, amin_ex, CUDA_R_32F, I n, const void* x, cudaDataType x_type, I incx, I* result)                \
  V1(cublasRotEx, W, rot_ex, CUDA_R_32F, I n, void* x, cudaDataType x_type, I incx, void* y, cudaDataType y_type,      \
     I incy, const void* c, const void* s, cudaDataType cs_type, cudaDataType execution)                               \
  V1(cublasSgemmEx, W, sgemm_ex, CUDA_R_32F, cublasOperation_t op_a, cublasOperation_t op_b, I m, I n, I k,            \
     const float* alpha, const void* a, cudaDataType a_type, I lda, const void* b, cudaDataType b_type, I ldb,         \
     const float* beta, void* c, cudaDataType c_type, I ldc)                                                           \
  V1(cublasGemmEx, W, gemm_ex, CUDA_R_32F, cublasOperation_t op_a, cublasOperation_t op_b, I m, I n, I k,              \
     const void* alpha, const void* a, cudaDataType a_type, I lda, const void* b, cudaDataType b_type, I ldb,          \
     const void* beta, void* c, cudaDataType c_type, I ldc, cublasComputeType_t compute, cublasGemmAlgo_t algorithm)   \
  V1(cublasGemmBatchedEx, W, gemm_batched_ex, CUDA_R_32F, cublasOperation_t op_a, cublasOperation_t op_b, I m, I n,    \
     I k, const void* alpha, const void* const* a, cudaDataType a_type, I lda, const void* const* b,                   \
     cudaDataType b_type, I ldb, const void* beta, void* const* c, cudaDataType c_type, I ldc, I count,                \
     cublasComputeType_t compute, cublasGemmAlgo_t algorithm)                                                          \
  V1(cublasGemmStridedBatchedEx, W, gemm_strided_batched_ex, CUDA_R_32F, cublasOperation_t op_a,                       \
     cublasOperation_t op_b, I m, I n, I k, const void* alpha, const void* a, cudaDataType a_type, I lda,              \
     long long step_a, const void* b, cudaDataType b_type, I ldb, long long step_b, const void* beta, void* c,         \
     cudaDataType c_type, I ldc, long long step_c, I count, cublasComputeType_t compute, cublasGemmAlgo_t algorithm)

#ifdef __cplusplus
#define LOCKSTEP_BLAS_HALVES(V1, W, I)                                                                                 \
  V1(cublasHgemm, W, gemm, CUDA_R_16F, cublasOperation_t op_a, cublasOperation_t op_b, I m, I n, I k,                  \
     const __half* alpha, const __half* a, I lda, const __half* b, I ldb, const __half* beta, __half* c, I ldc)        \
  LOCKSTEP_BLAS_GEMMS(V1, W, I, cublasHgemm, CUDA_R_16F, __half)                                                       \
  LOCKSTEP_BLAS_GEMVS(V1, W, I, cublasHSH, gemv, CUDA_R_16F, __half, float, __half)                                    \
  LOCKSTEP_BLAS_GEMVS(V1, W, I, cublasHSS, float_gemv, CUDA_R_16F, __half, float, float)                               \
  LOCKSTEP_BLAS_GEMVS(V1, W, I, cublasTST, gemv, CUDA_R_16BF, __nv_bfloat16, float, __nv_bfloat16)                     \
  LOCKSTEP_BLAS_GEMVS(V1, W, I, cublasTSS, float_gemv, CUDA_R_16BF, __nv_bfloat16, float, float)
#else
#define LOCKSTEP_BLAS_HALVES(V1, W, I)
#endif

#define LOCKSTEP_BLAS_OF_WIDTH(V1, V2, W, I)                                                                           \
  LOCKSTEP_BLAS_ANY(V1, V2, W, I, cublasS, CUDA_R_32F, float, float, cublasS, cublasIs)                                \
  LOCKSTEP_BLAS_ANY(V1, V2, W, I, cublasD, CUDA_R_64F, double, double, cublasD, cublasId)                              \
  LOCKSTEP_BLAS_ANY(V1, V2, W, I, cublasC, CUDA_C_32F, cuComplex, float, cublasSc, cublasIc)                           \
  LOCKSTEP_BLAS_ANY(V1, V2, W, I, cublasZ, CUDA_C_64F, cuDoubleComplex, double, cublasDz, cublasIz)                    \
  LOCKSTEP_BLAS_REAL(V2, W, I, cublasS, CUDA_R_32F, float)                                                             \
  LOCKSTEP_BLAS_REAL(V2, W, I, cublasD, CUDA_R_64F, double)                                                            \
  LOCKSTEP_BLAS_COMPLEX(V1, V2, W, I, cublasC, CUDA_C_32F, cuComplex, float, cublasCs)                                 \
  LOCKSTEP_BLAS_COMPLEX(V1, V2, W, I, cublasZ, CUDA_C_64F, cuDoubleComplex, double, cublasZd)                          \
  LOCKSTEP_BLAS_GEMMS(V1, W, I, cublasCgemm3m, CUDA_C_32F, cuComplex)                                                  \
  LOCKSTEP_BLAS_MIXED(V1, W, I)                                                                                        \
  LOCKSTEP_BLAS_HALVES(V1, W, I)

#define LOCKSTEP_BLAS_OF_ONE_WIDTH(V1, V2, P, type, T, R)                                                              \
  V2(P##rotg, , rotg, type, T* a, T* b, R* c, T* s)                                                                    \
  V1(P##tpttr, , tpttr, type, cublasFillMode_t fill, int n, const T* packed, T* a, int lda)                            \
  V1(P##trttp, , trttp, type, cublasFillMode_t fill, int n, const T* a, int lda, T* packed)                            \
  V1(P##getrfBatched, , getrf_batched, type, int n, T* const* a, int lda, int* pivots, int* infos, int count)          \
  V1(P##getrsBatched, , getrs_batched, type, cublasOperation_t op, int n, int columns, const T* const* a, int lda,     \
     const int* pivots, T* const* b, int ldb, int* info, int count)                                                    \
  V1(P##getriBatched, , getri_batched, type, int n, const T* const* a, int lda, const int* pivots, T* const* c,        \
     int ldc, int* infos, int count)                                                                                   \
  V1(P##matinvBatched, , matinv_batched, type, int n, const T* const* a, int lda, T* const* c, int ldc, int* infos,    \
     int count)

#define LOCKSTEP_BLAS_ROUTINES(V1, V2)                                                                                 \
  LOCKSTEP_BLAS_OF_WIDTH(V1, V2, , int)                                                                                \
  LOCKSTEP_BLAS_OF_WIDTH(V1, V2, _64, int64_t)                                                                         \
  LOCKSTEP_BLAS_OF_ONE_WIDTH(V1, V2, cublasS, CUDA_R_32F, float, float)                                                \
  LOCKSTEP_BLAS_OF_ONE_WIDTH(V1, V2, cublasD, CUDA_R_64F, double, double)                                              \
  LOCKSTEP_BLAS_OF_ONE_WIDTH(V1, V2, cublasC, CUDA_C_32F, cuComplex, float)                                            \
  LOCKSTEP_BLAS_OF_ONE_WIDTH(V1, V2, cublasZ, CUDA_C_64F, cuDoubleComplex, double)                                     \
  V2(cublasSrotmg, , rotmg, CUDA_R_32F, float* d1, float* d2, float* x1, const float* y1, float* parameters)           \
  V2(cublasDrotmg, , rotmg, CUDA_R_64F, double* d1, double* d2, double* x1, const double* y1, double* parameters)

// clang-format on
// NOLINTEND(bugprone-macro-parentheses)
