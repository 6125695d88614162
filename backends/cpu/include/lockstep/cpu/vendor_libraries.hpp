// NVIDIA's libraries need a GPU. A program may include their headers, as many do for nothing but the types that come
// with them. The call with which any use begins fails.
#pragma once

#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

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
