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

#define LOCKSTEP_LACKING(name) LOCKSTEP_NO_FUNCTION("textures, surfaces and CUDA arrays", name, T, T())
LOCKSTEP_LACKING(tex1Dfetch)
LOCKSTEP_LACKING(tex1D)
LOCKSTEP_LACKING(tex2D)
LOCKSTEP_LACKING(tex3D)
LOCKSTEP_LACKING(texCubemap)
LOCKSTEP_LACKING(tex1DLayered)
LOCKSTEP_LACKING(tex2DLayered)
LOCKSTEP_LACKING(texCubemapLayered)
LOCKSTEP_LACKING(tex2Dgather)
LOCKSTEP_LACKING(tex1DLod)
LOCKSTEP_LACKING(tex2DLod)
LOCKSTEP_LACKING(tex3DLod)
LOCKSTEP_LACKING(tex1DGrad)
LOCKSTEP_LACKING(tex2DGrad)
LOCKSTEP_LACKING(tex3DGrad)
LOCKSTEP_LACKING(surf1Dread)
LOCKSTEP_LACKING(surf2Dread)
LOCKSTEP_LACKING(surf3Dread)
LOCKSTEP_LACKING(surf2DLayeredread)
LOCKSTEP_LACKING(surf1Dwrite)
LOCKSTEP_LACKING(surf2Dwrite)
LOCKSTEP_LACKING(surf3Dwrite)
LOCKSTEP_LACKING(surf2DLayeredwrite)
#undef LOCKSTEP_LACKING

}  // namespace lockstep_cpu
