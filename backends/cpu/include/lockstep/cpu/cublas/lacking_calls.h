// The calls of cuBLAS that the CPU lacks.
#pragma once

#include <lockstep/cpu/cublas/calls.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types

#define LOCKSTEP_FEATURE "cuBLAS without handles"
LOCKSTEP_LACKING_BLAS(cublasInit, void);
LOCKSTEP_LACKING_BLAS(cublasShutdown, void);
#undef LOCKSTEP_FEATURE

#define LOCKSTEP_FEATURE "cuBLAS's log"
LOCKSTEP_LACKING_BLAS(cublasLoggerConfigure, int on, int to_output, int to_error, const char* file);
LOCKSTEP_LACKING_BLAS(cublasSetLoggerCallback, cublasLogCallback callback);
LOCKSTEP_LACKING_BLAS(cublasGetLoggerCallback, cublasLogCallback* callback);
#undef LOCKSTEP_FEATURE

#define LOCKSTEP_FEATURE "cuBLAS's emulated precisions"
#define LOCKSTEP_SETTING(name, T)                                         \
  LOCKSTEP_LACKING_BLAS(cublasSet##name, cublasHandle_t handle, T value); \
  LOCKSTEP_LACKING_BLAS(cublasGet##name, cublasHandle_t handle, T* value)
LOCKSTEP_SETTING(EmulationStrategy, cublasEmulationStrategy_t);
LOCKSTEP_SETTING(EmulationSpecialValuesSupport, cudaEmulationSpecialValuesSupport);
LOCKSTEP_SETTING(FixedPointEmulationMantissaControl, cudaEmulationMantissaControl);
LOCKSTEP_SETTING(FixedPointEmulationMaxMantissaBitCount, int);
LOCKSTEP_SETTING(FixedPointEmulationMantissaBitOffset, int);
LOCKSTEP_SETTING(FixedPointEmulationMantissaBitCountPointer, int*);
#undef LOCKSTEP_SETTING
#undef LOCKSTEP_FEATURE

#define LOCKSTEP_FEATURE "cuBLAS's QR factorisation"
#define LOCKSTEP_QR(P, T)                                                                                          \
  LOCKSTEP_LACKING_BLAS(P##geqrfBatched, cublasHandle_t handle, int m, int n, T* const* a, int lda, T* const* tau, \
                        int* info, int count);                                                                     \
  LOCKSTEP_LACKING_BLAS(P##gelsBatched, cublasHandle_t handle, cublasOperation_t op, int m, int n, int columns,    \
                        T* const* a, int lda, T* const* c, int ldc, int* info, int* infos, int count)
LOCKSTEP_QR(cublasS, float);
LOCKSTEP_QR(cublasD, double);
LOCKSTEP_QR(cublasC, cuComplex);
LOCKSTEP_QR(cublasZ, cuDoubleComplex);
#undef LOCKSTEP_QR
#undef LOCKSTEP_FEATURE

#define LOCKSTEP_FEATURE "cuBLAS's grouped products"
#define LOCKSTEP_GROUPED(name, I, T, a_type, b_type, c_type, ...)                                                  \
  LOCKSTEP_LACKING_BLAS(name, cublasHandle_t handle, const cublasOperation_t* op_a, const cublasOperation_t* op_b, \
                        const I* m, const I* n, const I* k, const T* alpha, const T* const* a, a_type,             \
                        const T* const* b, b_type, const T* beta, T* const* c, c_type, I groups, __VA_ARGS__)
#define LOCKSTEP_TYPED(I, name) cudaDataType name##_type, const I *ld##name
#define LOCKSTEP_OF_WIDTH(W, I)                                                                                        \
  LOCKSTEP_GROUPED(cublasSgemmGroupedBatched##W, I, float, const I* lda, const I* ldb, const I* ldc, const I* sizes);  \
  LOCKSTEP_GROUPED(cublasDgemmGroupedBatched##W, I, double, const I* lda, const I* ldb, const I* ldc, const I* sizes); \
  LOCKSTEP_GROUPED(cublasGemmGroupedBatchedEx##W, I, void, LOCKSTEP_TYPED(I, a), LOCKSTEP_TYPED(I, b),                 \
                   LOCKSTEP_TYPED(I, c), const I* sizes, cublasComputeType_t compute)
LOCKSTEP_OF_WIDTH(, int);
LOCKSTEP_OF_WIDTH(_64, int64_t);
#undef LOCKSTEP_OF_WIDTH
#undef LOCKSTEP_TYPED
#undef LOCKSTEP_GROUPED
#undef LOCKSTEP_FEATURE

#define LOCKSTEP_FEATURE "cuBLAS's rarer mixed types"
#define LOCKSTEP_PRODUCT(name, I)                                                                                   \
  LOCKSTEP_LACKING_BLAS(name, cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, I m, I n, I k, \
                        const cuComplex* alpha, const void* a, cudaDataType a_type, I lda, const void* b,           \
                        cudaDataType b_type, I ldb, const cuComplex* beta, void* c, cudaDataType c_type, I ldc)
#define LOCKSTEP_UPDATE(name, I, T)                                                                         \
  LOCKSTEP_LACKING_BLAS(name, cublasHandle_t handle, cublasFillMode_t fill, cublasOperation_t op, I n, I k, \
                        const T* alpha, const void* a, cudaDataType a_type, I lda, const T* beta, void* c,  \
                        cudaDataType c_type, I ldc)
#define LOCKSTEP_OF_WIDTH(W, I)                                                                                     \
  LOCKSTEP_PRODUCT(cublasCgemmEx##W, I);                                                                            \
  LOCKSTEP_PRODUCT(cublasCgemm3mEx##W, I);                                                                          \
  LOCKSTEP_UPDATE(cublasCsyrkEx##W, I, cuComplex);                                                                  \
  LOCKSTEP_UPDATE(cublasCsyrk3mEx##W, I, cuComplex);                                                                \
  LOCKSTEP_UPDATE(cublasCherkEx##W, I, float);                                                                      \
  LOCKSTEP_UPDATE(cublasCherk3mEx##W, I, float);                                                                    \
  LOCKSTEP_LACKING_BLAS(cublasRotmEx##W, cublasHandle_t handle, I n, void* x, cudaDataType x_type, I incx, void* y, \
                        cudaDataType y_type, I incy, const void* parameters, cudaDataType type,                     \
                        cudaDataType execution)
LOCKSTEP_OF_WIDTH(, int);
LOCKSTEP_OF_WIDTH(_64, int64_t);
#undef LOCKSTEP_OF_WIDTH
#undef LOCKSTEP_UPDATE
#undef LOCKSTEP_PRODUCT
LOCKSTEP_LACKING_BLAS(cublasRotgEx, cublasHandle_t handle, void* a, void* b, cudaDataType ab_type, void* c, void* s,
                      cudaDataType cs_type, cudaDataType execution);
LOCKSTEP_LACKING_BLAS(cublasRotmgEx, cublasHandle_t handle, void* d1, cudaDataType d1_type, void* d2,
                      cudaDataType d2_type, void* x1, cudaDataType x1_type, const void* y1, cudaDataType y1_type,
                      void* parameters, cudaDataType type, cudaDataType execution);
#undef LOCKSTEP_FEATURE

// NOLINTEND(bugprone-macro-parentheses)
