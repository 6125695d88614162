// The types and constants of the CUDA runtime API.
#pragma once

#include <stddef.h>

enum cudaError {
#define LOCKSTEP_CUDA_ERROR(name, value) name = (value),
#include <lockstep/cpu/error_codes.inc>
#undef LOCKSTEP_CUDA_ERROR
};
using cudaError_t = cudaError;

enum cudaMemcpyKind {
  cudaMemcpyHostToHost = 0,
  cudaMemcpyHostToDevice = 1,
  cudaMemcpyDeviceToHost = 2,
  cudaMemcpyDeviceToDevice = 3,
  cudaMemcpyDefault = 4,
};

using cudaStream_t = struct CUstream_st*;
