// Many programs include the driver API's header and use only the runtime. A call to the driver stops the build.
#pragma once

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000

using CUresult = enum cudaError_enum { CUDA_SUCCESS = 0 };
using CUdevice = int;
using CUdeviceptr = unsigned long long;
using CUcontext = struct CUctx_st*;
using CUmodule = struct CUmod_st*;
using CUfunction = struct CUfunc_st*;
using CUstream = struct CUstream_st*;
using CUevent = struct CUevent_st*;

inline namespace lockstep_cpu {

__attribute__((unavailable("Lockstep's CPU backend does not support the CUDA driver API"))) CUresult cuInit(...),
    cuDriverGetVersion(...), cuGetErrorName(...), cuGetErrorString(...), cuGetProcAddress(...), cuDeviceGet(...),
    cuDeviceGetCount(...), cuDeviceGetName(...), cuDeviceGetAttribute(...), cuDeviceTotalMem(...),
    cuDevicePrimaryCtxRetain(...), cuDevicePrimaryCtxRelease(...), cuCtxCreate(...), cuCtxDestroy(...),
    cuCtxGetCurrent(...), cuCtxSetCurrent(...), cuCtxPushCurrent(...), cuCtxPopCurrent(...), cuCtxGetDevice(...),
    cuCtxSynchronize(...), cuModuleLoad(...), cuModuleLoadData(...), cuModuleLoadDataEx(...), cuModuleUnload(...),
    cuModuleGetFunction(...), cuModuleGetGlobal(...), cuFuncGetAttribute(...), cuFuncSetAttribute(...),
    cuLaunchKernel(...), cuLaunchKernelEx(...), cuLaunchCooperativeKernel(...), cuMemAlloc(...), cuMemAllocHost(...),
    cuMemAllocManaged(...), cuMemFree(...), cuMemFreeHost(...), cuMemGetInfo(...), cuMemcpy(...), cuMemcpyHtoD(...),
    cuMemcpyDtoH(...), cuMemcpyDtoD(...), cuMemcpyHtoDAsync(...), cuMemcpyDtoHAsync(...), cuMemsetD8(...),
    cuMemsetD32(...), cuMemCreate(...), cuMemAddressReserve(...), cuMemMap(...), cuPointerGetAttribute(...),
    cuStreamCreate(...), cuStreamDestroy(...), cuStreamSynchronize(...), cuEventCreate(...), cuEventRecord(...),
    cuEventDestroy(...), cuTensorMapEncodeTiled(...);

}  // namespace lockstep_cpu
