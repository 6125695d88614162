// The types that all parts of the CUDA runtime API share.
#pragma once

#include <stddef.h>

#include <lockstep/cpu/api/declare.h>

// NOLINTBEGIN(modernize-use-using)

#define CUDART_VERSION 13000  // Also in <cuda_runtime_api.h>, where build systems look for it.
#define __CUDART_API_VERSION CUDART_VERSION
#define CUDARTAPI
#define CUDARTAPI_CDECL
#define CUDART_CB

enum cudaError {
#define LOCKSTEP_CUDA_ERROR(name, value) name = (value),
#include <lockstep/cpu/error_codes.inc>
#undef LOCKSTEP_CUDA_ERROR
};
typedef enum cudaError cudaError_t;

enum cudaMemcpyKind {
  cudaMemcpyHostToHost = 0,
  cudaMemcpyHostToDevice = 1,
  cudaMemcpyDeviceToHost = 2,
  cudaMemcpyDeviceToDevice = 3,
  cudaMemcpyDefault = 4,
};

enum cudaMemLocationType {
  cudaMemLocationTypeInvalid = 0,
  cudaMemLocationTypeNone = 0,
  cudaMemLocationTypeDevice = 1,
  cudaMemLocationTypeHost = 2,
  cudaMemLocationTypeHostNuma = 3,
  cudaMemLocationTypeHostNumaCurrent = 4,
};

struct cudaMemLocation {
  enum cudaMemLocationType type;
  int id;
};

typedef struct CUstream_st* cudaStream_t;
typedef struct CUevent_st* cudaEvent_t;
typedef struct CUmemPoolHandle_st* cudaMemPool_t;

enum cudaRoundMode {
  cudaRoundNearest = 0,
  cudaRoundZero = 1,
  cudaRoundPosInf = 2,
  cudaRoundMinInf = 3,
};

// NOLINTEND(modernize-use-using)
