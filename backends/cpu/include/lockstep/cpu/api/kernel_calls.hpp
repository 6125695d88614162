// The parts of the runtime API that only kernels call.
#pragma once

#include <lockstep/cpu/api/graph_types.h>
#include <lockstep/cpu/unsupported.hpp>

inline namespace lockstep_cpu {

// A kernel ends before the next one starts, which is all that these ask for.
__host__ __device__ inline void cudaGridDependencySynchronize() {}
__host__ __device__ inline void cudaTriggerProgrammaticLaunchCompletion() {}

__host__ __device__ void cudaGraphSetConditional(cudaGraphConditionalHandle handle,
                                                 unsigned value) __asm__("lockstep_set_condition");

LOCKSTEP_NO_FUNCTION("dynamic parallelism", cudaLaunchDevice, cudaError_t, cudaErrorNotSupported)

#define LOCKSTEP_LACKING(name) \
  LOCKSTEP_NO_FUNCTION("graphs that kernels launch or update", name, cudaError_t, cudaErrorNotSupported)
LOCKSTEP_LACKING(cudaGraphKernelNodeSetParam)
LOCKSTEP_LACKING(cudaGraphKernelNodeSetEnabled)
LOCKSTEP_LACKING(cudaGraphKernelNodeSetGridDim)
LOCKSTEP_LACKING(cudaGraphKernelNodeUpdatesApply)
#undef LOCKSTEP_LACKING
LOCKSTEP_NO_FUNCTION("graphs that kernels launch or update", cudaGetCurrentGraphExec, cudaGraphExec_t, nullptr)

}  // namespace lockstep_cpu
