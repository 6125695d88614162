// NVIDIA's libraries need a GPU. A program may include their headers, as many do for nothing but the types that come
// with them. The call with which any use begins fails.
#pragma once

#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

using cublasHandle_t = struct cublasContext*;
using cublasLtHandle_t = struct cublasLtContext*;

enum cublasStatus_t {
  CUBLAS_STATUS_SUCCESS = 0,
  CUBLAS_STATUS_NOT_INITIALIZED = 1,
  CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_ARCH_MISMATCH = 8,
  CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
  CUBLAS_STATUS_INTERNAL_ERROR = 14,
  CUBLAS_STATUS_NOT_SUPPORTED = 15,
  CUBLAS_STATUS_LICENSE_ERROR = 16,
};

enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };
enum cublasMath_t {
  CUBLAS_DEFAULT_MATH = 0,
  CUBLAS_TENSOR_OP_MATH = 1,
  CUBLAS_PEDANTIC_MATH = 2,
  CUBLAS_TF32_TENSOR_OP_MATH = 3
};

#define LOCKSTEP_LACKING(name) LOCKSTEP_NO_FUNCTION("cuBLAS", name, cublasStatus_t, CUBLAS_STATUS_NOT_SUPPORTED)
LOCKSTEP_LACKING(cublasCreate)
LOCKSTEP_LACKING(cublasDestroy)
LOCKSTEP_LACKING(cublasSetStream)
LOCKSTEP_LACKING(cublasSetMathMode)
LOCKSTEP_LACKING(cublasSetWorkspace)
LOCKSTEP_LACKING(cublasSgemm)
LOCKSTEP_LACKING(cublasDgemm)
LOCKSTEP_LACKING(cublasLtCreate)
LOCKSTEP_LACKING(cublasLtDestroy)
#undef LOCKSTEP_LACKING

LOCKSTEP_NO_FUNCTION("cuBLAS", cublasGetStatusString, const char*, "not supported")

using cudnnHandle_t = struct cudnnHandle_st*;
enum cudnnStatus_t { CUDNN_STATUS_SUCCESS = 0, CUDNN_STATUS_NOT_SUPPORTED = 3000 };
#define LOCKSTEP_LACKING(name) LOCKSTEP_NO_FUNCTION("cuDNN", name, cudnnStatus_t, CUDNN_STATUS_NOT_SUPPORTED)
LOCKSTEP_LACKING(cudnnCreate)
LOCKSTEP_LACKING(cudnnDestroy)
#undef LOCKSTEP_LACKING

using cufftHandle = int;
enum cufftResult { CUFFT_SUCCESS = 0, CUFFT_NOT_SUPPORTED = 16 };
#define LOCKSTEP_LACKING(name) LOCKSTEP_NO_FUNCTION("cuFFT", name, cufftResult, CUFFT_NOT_SUPPORTED)
LOCKSTEP_LACKING(cufftCreate)
LOCKSTEP_LACKING(cufftDestroy)
#undef LOCKSTEP_LACKING

using cusolverDnHandle_t = struct cusolverDnHandle_st*;
enum cusolverStatus_t { CUSOLVER_STATUS_SUCCESS = 0, CUSOLVER_STATUS_NOT_SUPPORTED = 9 };
#define LOCKSTEP_LACKING(name) LOCKSTEP_NO_FUNCTION("cuSOLVER", name, cusolverStatus_t, CUSOLVER_STATUS_NOT_SUPPORTED)
LOCKSTEP_LACKING(cusolverDnCreate)
LOCKSTEP_LACKING(cusolverDnDestroy)
#undef LOCKSTEP_LACKING

using cusparseHandle_t = struct cusparseHandle_st*;
enum cusparseStatus_t { CUSPARSE_STATUS_SUCCESS = 0, CUSPARSE_STATUS_NOT_SUPPORTED = 10 };
#define LOCKSTEP_LACKING(name) LOCKSTEP_NO_FUNCTION("cuSPARSE", name, cusparseStatus_t, CUSPARSE_STATUS_NOT_SUPPORTED)
LOCKSTEP_LACKING(cusparseCreate)
LOCKSTEP_LACKING(cusparseDestroy)
#undef LOCKSTEP_LACKING

using ncclComm_t = struct ncclComm_st*;
enum ncclResult_t { ncclSuccess = 0, ncclInvalidUsage = 5 };
#define LOCKSTEP_LACKING(name) LOCKSTEP_NO_FUNCTION("NCCL", name, ncclResult_t, ncclInvalidUsage)
LOCKSTEP_LACKING(ncclGetUniqueId)
LOCKSTEP_LACKING(ncclCommInitAll)
LOCKSTEP_LACKING(ncclCommDestroy)
#undef LOCKSTEP_LACKING

using cufftReal = float;
using cufftDoubleReal = double;
using cufftComplex = cuComplex;
using cufftDoubleComplex = cuDoubleComplex;
