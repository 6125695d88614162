// The last error of the calling thread, and the words for an error.
#pragma once

#include <lockstep/cpu/runtime_types.hpp>

#include <lockstep/cpu/qualifiers.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

inline namespace lockstep_cpu {

const char* cudaGetErrorName(cudaError_t error);
const char* cudaGetErrorString(cudaError_t error);
cudaError_t cudaGetLastError();
cudaError_t cudaPeekAtLastError();

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
