// NVIDIA's libraries need a GPU. A program may include their headers, as many do for nothing but the types that come
// with them; the handle or the call with which any use begins stops the build.
#pragma once

#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#define LOCKSTEP_NO_LIBRARY(library, handle, status, create) \
  LOCKSTEP_NO_TYPE(library "'s calls", handle)               \
  LOCKSTEP_NO_TYPE(library "'s calls", status)               \
  LOCKSTEP_NO_FUNCTION(library "'s calls", create)

inline namespace lockstep_cpu {

LOCKSTEP_NO_LIBRARY("cuBLAS", cublasHandle_t, cublasStatus_t, cublasCreate)
LOCKSTEP_NO_LIBRARY("cuBLAS", cublasLtHandle_t, cublasStatus, cublasLtCreate)
LOCKSTEP_NO_LIBRARY("cuDNN", cudnnHandle_t, cudnnStatus_t, cudnnCreate)
LOCKSTEP_NO_LIBRARY("cuFFT", cufftHandle, cufftResult, cufftCreate)
LOCKSTEP_NO_LIBRARY("cuSOLVER", cusolverDnHandle_t, cusolverStatus_t, cusolverDnCreate)
LOCKSTEP_NO_LIBRARY("cuSPARSE", cusparseHandle_t, cusparseStatus_t, cusparseCreate)
LOCKSTEP_NO_LIBRARY("NCCL", ncclComm_t, ncclResult_t, ncclGetUniqueId)
LOCKSTEP_NO_LIBRARY("NVRTC", nvrtcProgram, nvrtcResult, nvrtcCreateProgram)

}  // namespace lockstep_cpu

#undef LOCKSTEP_NO_LIBRARY

using cufftReal = float;
using cufftDoubleReal = double;
using cufftComplex = cuComplex;
using cufftDoubleComplex = cuDoubleComplex;
