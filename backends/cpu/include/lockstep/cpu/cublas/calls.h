// cuBLAS's calls, under the names of their symbols.
#pragma once

#include <cuda_bf16.h>

#include <lockstep/cpu/cublas/routines.h>
#include <lockstep/cpu/cublas/types.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types

#define LOCKSTEP_BLAS(name, ...) LOCKSTEP_CALL_AS(cublasStatus_t, name, __VA_ARGS__)
#define LOCKSTEP_LACKING_BLAS(name, ...) \
  LOCKSTEP_LACKING_CALL_AS(cublasStatus_t, CUBLAS_STATUS_NOT_SUPPORTED, #name, name, "", __VA_ARGS__)

LOCKSTEP_BLAS(cublasCreate_v2, cublasHandle_t* handle);
LOCKSTEP_BLAS(cublasDestroy_v2, cublasHandle_t handle);
LOCKSTEP_BLAS(cublasGetVersion_v2, cublasHandle_t handle, int* version);
LOCKSTEP_BLAS(cublasGetProperty, libraryPropertyType which, int* value);
LOCKSTEP_CALL_AS(size_t, cublasGetCudartVersion, void);
LOCKSTEP_CALL_AS(const char*, cublasGetStatusName, cublasStatus_t status);
LOCKSTEP_CALL_AS(const char*, cublasGetStatusString, cublasStatus_t status);
LOCKSTEP_BLAS(cublasSetWorkspace_v2, cublasHandle_t handle, void* workspace, size_t bytes);
LOCKSTEP_BLAS(cublasSetStream_v2, cublasHandle_t handle, cudaStream_t stream);
LOCKSTEP_BLAS(cublasGetStream_v2, cublasHandle_t handle, cudaStream_t* stream);
LOCKSTEP_BLAS(cublasSetPointerMode_v2, cublasHandle_t handle, cublasPointerMode_t mode);
LOCKSTEP_BLAS(cublasGetPointerMode_v2, cublasHandle_t handle, cublasPointerMode_t* mode);
LOCKSTEP_BLAS(cublasSetAtomicsMode, cublasHandle_t handle, cublasAtomicsMode_t mode);
LOCKSTEP_BLAS(cublasGetAtomicsMode, cublasHandle_t handle, cublasAtomicsMode_t* mode);
LOCKSTEP_BLAS(cublasSetMathMode, cublasHandle_t handle, cublasMath_t mode);
LOCKSTEP_BLAS(cublasGetMathMode, cublasHandle_t handle, cublasMath_t* mode);
LOCKSTEP_BLAS(cublasSetSmCountTarget, cublasHandle_t handle, int count);
LOCKSTEP_BLAS(cublasGetSmCountTarget, cublasHandle_t handle, int* count);

#define LOCKSTEP_COPIES(W, I, Vector, Matrix)                                                                     \
  LOCKSTEP_BLAS(Vector##W, I n, I bytes, const void* from, I from_step, void* to, I to_step);                     \
  LOCKSTEP_BLAS(Matrix##W, I rows, I columns, I bytes, const void* from, I from_step, void* to, I to_step);       \
  LOCKSTEP_BLAS(Vector##Async##W, I n, I bytes, const void* from, I from_step, void* to, I to_step,               \
                cudaStream_t stream);                                                                             \
  LOCKSTEP_BLAS(Matrix##Async##W, I rows, I columns, I bytes, const void* from, I from_step, void* to, I to_step, \
                cudaStream_t stream)
LOCKSTEP_COPIES(, int, cublasSetVector, cublasSetMatrix);
LOCKSTEP_COPIES(, int, cublasGetVector, cublasGetMatrix);
LOCKSTEP_COPIES(_64, int64_t, cublasSetVector, cublasSetMatrix);
LOCKSTEP_COPIES(_64, int64_t, cublasGetVector, cublasGetMatrix);
#undef LOCKSTEP_COPIES

#define LOCKSTEP_V1(name, W, routine, type, ...) LOCKSTEP_BLAS(name##W, cublasHandle_t handle, __VA_ARGS__);
#define LOCKSTEP_V2(name, W, routine, type, ...) LOCKSTEP_BLAS(name##_v2##W, cublasHandle_t handle, __VA_ARGS__);
LOCKSTEP_BLAS_ROUTINES(LOCKSTEP_V1, LOCKSTEP_V2)
#undef LOCKSTEP_V1
#undef LOCKSTEP_V2

// NOLINTEND(bugprone-macro-parentheses)
