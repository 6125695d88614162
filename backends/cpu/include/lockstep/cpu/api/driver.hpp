// Many programs include the driver API's header and use only the runtime. The CPU lacks the driver's calls.
#pragma once

#include <stdint.h>
#include <stdlib.h>

#include <lockstep/cpu/unsupported.hpp>

#define CUDA_VERSION 13000

using CUresult = enum cudaError_enum { CUDA_SUCCESS = 0, CUDA_ERROR_NOT_SUPPORTED = 801 };
using CUdevice = int;
using CUdeviceptr = unsigned long long;
using CUcontext = struct CUctx_st*;
using CUmodule = struct CUmod_st*;
using CUfunction = struct CUfunc_st*;
using CUstream = struct CUstream_st*;
using CUevent = struct CUevent_st*;

inline namespace lockstep_cpu {

#define LOCKSTEP_CALL(name) LOCKSTEP_NO_FUNCTION("the driver API", name, CUresult, CUDA_ERROR_NOT_SUPPORTED)
LOCKSTEP_CALL(cuInit)
LOCKSTEP_CALL(cuDriverGetVersion)
LOCKSTEP_CALL(cuGetErrorName)
LOCKSTEP_CALL(cuGetErrorString)
LOCKSTEP_CALL(cuGetProcAddress)
LOCKSTEP_CALL(cuDeviceGet)
LOCKSTEP_CALL(cuDeviceGetCount)
LOCKSTEP_CALL(cuDeviceGetName)
LOCKSTEP_CALL(cuDeviceGetAttribute)
LOCKSTEP_CALL(cuDeviceTotalMem)
LOCKSTEP_CALL(cuDevicePrimaryCtxRetain)
LOCKSTEP_CALL(cuDevicePrimaryCtxRelease)
LOCKSTEP_CALL(cuCtxCreate)
LOCKSTEP_CALL(cuCtxDestroy)
LOCKSTEP_CALL(cuCtxGetCurrent)
LOCKSTEP_CALL(cuCtxSetCurrent)
LOCKSTEP_CALL(cuCtxPushCurrent)
LOCKSTEP_CALL(cuCtxPopCurrent)
LOCKSTEP_CALL(cuCtxGetDevice)
LOCKSTEP_CALL(cuCtxSynchronize)
LOCKSTEP_CALL(cuModuleLoad)
LOCKSTEP_CALL(cuModuleLoadData)
LOCKSTEP_CALL(cuModuleLoadDataEx)
LOCKSTEP_CALL(cuModuleUnload)
LOCKSTEP_CALL(cuModuleGetFunction)
LOCKSTEP_CALL(cuModuleGetGlobal)
LOCKSTEP_CALL(cuFuncGetAttribute)
LOCKSTEP_CALL(cuFuncSetAttribute)
LOCKSTEP_CALL(cuLaunchKernel)
LOCKSTEP_CALL(cuLaunchKernelEx)
LOCKSTEP_CALL(cuLaunchCooperativeKernel)
LOCKSTEP_CALL(cuMemAlloc)
LOCKSTEP_CALL(cuMemAllocHost)
LOCKSTEP_CALL(cuMemAllocManaged)
LOCKSTEP_CALL(cuMemFree)
LOCKSTEP_CALL(cuMemFreeHost)
LOCKSTEP_CALL(cuMemGetInfo)
LOCKSTEP_CALL(cuMemcpy)
LOCKSTEP_CALL(cuMemcpyHtoD)
LOCKSTEP_CALL(cuMemcpyDtoH)
LOCKSTEP_CALL(cuMemcpyDtoD)
LOCKSTEP_CALL(cuMemcpyHtoDAsync)
LOCKSTEP_CALL(cuMemcpyDtoHAsync)
LOCKSTEP_CALL(cuMemsetD8)
LOCKSTEP_CALL(cuMemsetD32)
LOCKSTEP_CALL(cuMemCreate)
LOCKSTEP_CALL(cuMemAddressReserve)
LOCKSTEP_CALL(cuMemMap)
LOCKSTEP_CALL(cuPointerGetAttribute)
LOCKSTEP_CALL(cuStreamCreate)
LOCKSTEP_CALL(cuStreamDestroy)
LOCKSTEP_CALL(cuStreamSynchronize)
LOCKSTEP_CALL(cuEventCreate)
LOCKSTEP_CALL(cuEventRecord)
LOCKSTEP_CALL(cuEventDestroy)
LOCKSTEP_CALL(cuTensorMapEncodeTiled)
LOCKSTEP_CALL(cuMemRelease)
LOCKSTEP_CALL(cuMemUnmap)
LOCKSTEP_CALL(cuMemSetAccess)
LOCKSTEP_CALL(cuMemAddressFree)
LOCKSTEP_CALL(cuMemGetAllocationGranularity)
#undef LOCKSTEP_CALL

}  // namespace lockstep_cpu
