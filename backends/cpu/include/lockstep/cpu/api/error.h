// The last error of the calling thread, and the words for an error.
#pragma once

#include <lockstep/cpu/runtime_types.h>

LOCKSTEP_RUNTIME_CALL_AS(const char*, cudaGetErrorName, cudaError_t error);
LOCKSTEP_RUNTIME_CALL_AS(const char*, cudaGetErrorString, cudaError_t error);
LOCKSTEP_CALL(cudaGetLastError, void);
LOCKSTEP_CALL(cudaPeekAtLastError, void);
