// The other runtime calls that have no meaning with one device in one process, or that Lockstep lacks.
#pragma once

#include <lockstep/cpu/unsupported.hpp>

#define cudaIpcMemLazyEnablePeerAccess 0x01
#define cudaStreamTailLaunch (reinterpret_cast<cudaStream_t>(0x3))
#define cudaStreamFireAndForget (reinterpret_cast<cudaStream_t>(0x4))

struct cudaIpcMemHandle_t {
  char reserved[64];
};

struct cudaIpcEventHandle_t {
  char reserved[64];
};

using cudaLibrary_t = struct CUlib_st*;
using cudaKernel_t = struct CUkern_st*;
using cudaFunction_t = struct CUfunc_st*;

inline namespace lockstep_cpu {

#define LOCKSTEP_CALL(name) LOCKSTEP_NO_CALL("sharing with other processes or APIs", name)
LOCKSTEP_CALL(cudaIpcGetMemHandle)
LOCKSTEP_CALL(cudaIpcOpenMemHandle)
LOCKSTEP_CALL(cudaIpcCloseMemHandle)
LOCKSTEP_CALL(cudaIpcGetEventHandle)
LOCKSTEP_CALL(cudaIpcOpenEventHandle)
LOCKSTEP_CALL(cudaImportExternalMemory)
LOCKSTEP_CALL(cudaImportExternalSemaphore)
LOCKSTEP_CALL(cudaMemPoolExportPointer)
LOCKSTEP_CALL(cudaMemPoolImportPointer)
LOCKSTEP_CALL(cudaMemPoolExportToShareableHandle)
LOCKSTEP_CALL(cudaMemPoolImportFromShareableHandle)
#undef LOCKSTEP_CALL

#define LOCKSTEP_CALL(name) LOCKSTEP_NO_CALL("the driver and libraries of GPU code", name)
LOCKSTEP_CALL(cudaGetDriverEntryPoint)
LOCKSTEP_CALL(cudaGetDriverEntryPointByVersion)
LOCKSTEP_CALL(cudaLibraryLoadData)
LOCKSTEP_CALL(cudaLibraryLoadFromFile)
LOCKSTEP_CALL(cudaLibraryGetKernel)
LOCKSTEP_CALL(cudaLibraryUnload)
LOCKSTEP_CALL(cudaGetKernel)
LOCKSTEP_CALL(cudaGetFuncBySymbol)
LOCKSTEP_CALL(cudaFuncGetName)
LOCKSTEP_CALL(cudaFuncGetParamInfo)
#undef LOCKSTEP_CALL

#define LOCKSTEP_CALL(name) LOCKSTEP_NO_CALL("batches of 3D copies, prefetches and discards", name)
LOCKSTEP_CALL(cudaMemcpy3DBatchAsync)
LOCKSTEP_CALL(cudaMemPrefetchBatchAsync)
LOCKSTEP_CALL(cudaMemDiscardBatchAsync)
LOCKSTEP_CALL(cudaMemDiscardAndPrefetchBatchAsync)
#undef LOCKSTEP_CALL

#define LOCKSTEP_CALL(name) LOCKSTEP_NO_CALL("pools chosen by location", name)
LOCKSTEP_CALL(cudaMemGetDefaultMemPool)
LOCKSTEP_CALL(cudaMemGetMemPool)
LOCKSTEP_CALL(cudaMemSetMemPool)
#undef LOCKSTEP_CALL

#define LOCKSTEP_CALL(name) LOCKSTEP_NO_CALL("dynamic parallelism", name)
LOCKSTEP_CALL(cudaLaunchDevice)
#undef LOCKSTEP_CALL

#define LOCKSTEP_CALL(name) LOCKSTEP_NO_CALL("thread block clusters", name)
LOCKSTEP_CALL(cudaOccupancyMaxActiveClusters)
LOCKSTEP_CALL(cudaOccupancyMaxPotentialClusterSize)
#undef LOCKSTEP_CALL

}  // namespace lockstep_cpu
