// The driver API's common calls, all of which the CPU lacks. Many programs include them and use only the runtime.
#pragma once

#include <stdlib.h>

#include <lockstep/cpu/api/declare.h>
#include <lockstep/cpu/api/driver_types.h>

// A call whose type has changed has its version in its symbol.
#define cuGetProcAddress cuGetProcAddress_v2
#define cuDeviceGetUuid cuDeviceGetUuid_v2
#define cuDeviceTotalMem cuDeviceTotalMem_v2
#define cuDevicePrimaryCtxRelease cuDevicePrimaryCtxRelease_v2
#define cuDevicePrimaryCtxReset cuDevicePrimaryCtxReset_v2
#define cuDevicePrimaryCtxSetFlags cuDevicePrimaryCtxSetFlags_v2
#define cuCtxCreate cuCtxCreate_v4
#define cuCtxDestroy cuCtxDestroy_v2
#define cuCtxPushCurrent cuCtxPushCurrent_v2
#define cuCtxPopCurrent cuCtxPopCurrent_v2
#define cuModuleGetGlobal cuModuleGetGlobal_v2
#define cuLinkCreate cuLinkCreate_v2
#define cuLinkAddData cuLinkAddData_v2
#define cuLinkAddFile cuLinkAddFile_v2
#define cuMemAlloc cuMemAlloc_v2
#define cuMemAllocPitch cuMemAllocPitch_v2
#define cuMemAllocHost cuMemAllocHost_v2
#define cuMemFree cuMemFree_v2
#define cuMemHostRegister cuMemHostRegister_v2
#define cuMemHostGetDevicePointer cuMemHostGetDevicePointer_v2
#define cuMemGetInfo cuMemGetInfo_v2
#define cuMemGetAddressRange cuMemGetAddressRange_v2
#define cuMemcpyHtoD cuMemcpyHtoD_v2
#define cuMemcpyHtoDAsync cuMemcpyHtoDAsync_v2
#define cuMemcpyDtoH cuMemcpyDtoH_v2
#define cuMemcpyDtoHAsync cuMemcpyDtoHAsync_v2
#define cuMemcpyDtoD cuMemcpyDtoD_v2
#define cuMemcpyDtoDAsync cuMemcpyDtoDAsync_v2
#define cuMemsetD8 cuMemsetD8_v2
#define cuMemsetD16 cuMemsetD16_v2
#define cuMemsetD32 cuMemsetD32_v2
#define cuStreamDestroy cuStreamDestroy_v2
#define cuEventDestroy cuEventDestroy_v2
#define cuEventElapsedTime cuEventElapsedTime_v2

#define LOCKSTEP_FEATURE "the driver API"
#define LOCKSTEP_DRIVER_CALL(name, ...) \
  LOCKSTEP_LACKING_CALL_AS(CUresult, CUDA_ERROR_NOT_SUPPORTED, #name, name, "", __VA_ARGS__)

LOCKSTEP_DRIVER_CALL(cuInit, unsigned flags);
LOCKSTEP_DRIVER_CALL(cuDriverGetVersion, int* version);
LOCKSTEP_DRIVER_CALL(cuGetErrorName, CUresult error, const char** name);
LOCKSTEP_DRIVER_CALL(cuGetErrorString, CUresult error, const char** words);
LOCKSTEP_DRIVER_CALL(cuGetProcAddress, const char* name, void** function, int version, cuuint64_t flags,
                     CUdriverProcAddressQueryResult* status);

LOCKSTEP_DRIVER_CALL(cuDeviceGet, CUdevice* device, int ordinal);
LOCKSTEP_DRIVER_CALL(cuDeviceGetCount, int* count);
LOCKSTEP_DRIVER_CALL(cuDeviceGetName, char* name, int length, CUdevice device);
LOCKSTEP_DRIVER_CALL(cuDeviceGetUuid, CUuuid* id, CUdevice device);
LOCKSTEP_DRIVER_CALL(cuDeviceGetAttribute, int* value, CUdevice_attribute attribute, CUdevice device);
LOCKSTEP_DRIVER_CALL(cuDeviceComputeCapability, int* major, int* minor, CUdevice device);
LOCKSTEP_DRIVER_CALL(cuDeviceTotalMem, size_t* bytes, CUdevice device);
LOCKSTEP_DRIVER_CALL(cuDeviceCanAccessPeer, int* can_access, CUdevice device, CUdevice peer);
LOCKSTEP_DRIVER_CALL(cuDevicePrimaryCtxRetain, CUcontext* context, CUdevice device);
LOCKSTEP_DRIVER_CALL(cuDevicePrimaryCtxRelease, CUdevice device);
LOCKSTEP_DRIVER_CALL(cuDevicePrimaryCtxReset, CUdevice device);
LOCKSTEP_DRIVER_CALL(cuDevicePrimaryCtxGetState, CUdevice device, unsigned* flags, int* active);
LOCKSTEP_DRIVER_CALL(cuDevicePrimaryCtxSetFlags, CUdevice device, unsigned flags);

LOCKSTEP_DRIVER_CALL(cuCtxCreate, CUcontext* context, CUctxCreateParams* parameters, unsigned flags, CUdevice device);
LOCKSTEP_DRIVER_CALL(cuCtxDestroy, CUcontext context);
LOCKSTEP_DRIVER_CALL(cuCtxGetCurrent, CUcontext* context);
LOCKSTEP_DRIVER_CALL(cuCtxSetCurrent, CUcontext context);
LOCKSTEP_DRIVER_CALL(cuCtxPushCurrent, CUcontext context);
LOCKSTEP_DRIVER_CALL(cuCtxPopCurrent, CUcontext* context);
LOCKSTEP_DRIVER_CALL(cuCtxGetDevice, CUdevice* device);
LOCKSTEP_DRIVER_CALL(cuCtxGetApiVersion, CUcontext context, unsigned* version);
LOCKSTEP_DRIVER_CALL(cuCtxGetLimit, size_t* value, CUlimit limit);
LOCKSTEP_DRIVER_CALL(cuCtxSetLimit, CUlimit limit, size_t value);
LOCKSTEP_DRIVER_CALL(cuCtxSynchronize, void);

LOCKSTEP_DRIVER_CALL(cuModuleLoad, CUmodule* module, const char* path);
LOCKSTEP_DRIVER_CALL(cuModuleLoadData, CUmodule* module, const void* code);
LOCKSTEP_DRIVER_CALL(cuModuleLoadDataEx, CUmodule* module, const void* code, unsigned count, CUjit_option* options,
                     void** values);
LOCKSTEP_DRIVER_CALL(cuModuleLoadFatBinary, CUmodule* module, const void* code);
LOCKSTEP_DRIVER_CALL(cuModuleUnload, CUmodule module);
LOCKSTEP_DRIVER_CALL(cuModuleGetFunction, CUfunction* kernel, CUmodule module, const char* name);
LOCKSTEP_DRIVER_CALL(cuModuleGetGlobal, CUdeviceptr* memory, size_t* bytes, CUmodule module, const char* name);
LOCKSTEP_DRIVER_CALL(cuLinkCreate, unsigned count, CUjit_option* options, void** values, CUlinkState* link);
LOCKSTEP_DRIVER_CALL(cuLinkAddData, CUlinkState link, CUjitInputType type, void* code, size_t bytes, const char* name,
                     unsigned count, CUjit_option* options, void** values);
LOCKSTEP_DRIVER_CALL(cuLinkAddFile, CUlinkState link, CUjitInputType type, const char* path, unsigned count,
                     CUjit_option* options, void** values);
LOCKSTEP_DRIVER_CALL(cuLinkComplete, CUlinkState link, void** code, size_t* bytes);
LOCKSTEP_DRIVER_CALL(cuLinkDestroy, CUlinkState link);

LOCKSTEP_DRIVER_CALL(cuFuncGetAttribute, int* value, CUfunction_attribute attribute, CUfunction kernel);
LOCKSTEP_DRIVER_CALL(cuFuncSetAttribute, CUfunction kernel, CUfunction_attribute attribute, int value);
LOCKSTEP_DRIVER_CALL(cuFuncSetCacheConfig, CUfunction kernel, CUfunc_cache config);
LOCKSTEP_DRIVER_CALL(cuOccupancyMaxActiveBlocksPerMultiprocessor, int* blocks, CUfunction kernel, int threads,
                     size_t shared_bytes);
LOCKSTEP_DRIVER_CALL(cuLaunchKernel, CUfunction kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                     unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes, CUstream stream,
                     void** arguments, void** extra);
LOCKSTEP_DRIVER_CALL(cuLaunchKernelEx, const CUlaunchConfig* config, CUfunction kernel, void** arguments, void** extra);
LOCKSTEP_DRIVER_CALL(cuLaunchCooperativeKernel, CUfunction kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                     unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes, CUstream stream,
                     void** arguments);

LOCKSTEP_DRIVER_CALL(cuMemAlloc, CUdeviceptr* memory, size_t bytes);
LOCKSTEP_DRIVER_CALL(cuMemAllocAsync, CUdeviceptr* memory, size_t bytes, CUstream stream);
LOCKSTEP_DRIVER_CALL(cuMemAllocPitch, CUdeviceptr* memory, size_t* pitch, size_t width, size_t height,
                     unsigned element_bytes);
LOCKSTEP_DRIVER_CALL(cuMemAllocHost, void** memory, size_t bytes);
LOCKSTEP_DRIVER_CALL(cuMemHostAlloc, void** memory, size_t bytes, unsigned flags);
LOCKSTEP_DRIVER_CALL(cuMemAllocManaged, CUdeviceptr* memory, size_t bytes, unsigned flags);
LOCKSTEP_DRIVER_CALL(cuMemFree, CUdeviceptr memory);
LOCKSTEP_DRIVER_CALL(cuMemFreeAsync, CUdeviceptr memory, CUstream stream);
LOCKSTEP_DRIVER_CALL(cuMemFreeHost, void* memory);
LOCKSTEP_DRIVER_CALL(cuMemHostRegister, void* memory, size_t bytes, unsigned flags);
LOCKSTEP_DRIVER_CALL(cuMemHostUnregister, void* memory);
LOCKSTEP_DRIVER_CALL(cuMemHostGetDevicePointer, CUdeviceptr* on_device, void* on_host, unsigned flags);
LOCKSTEP_DRIVER_CALL(cuMemGetInfo, size_t* free_bytes, size_t* total_bytes);
LOCKSTEP_DRIVER_CALL(cuMemGetAddressRange, CUdeviceptr* start, size_t* bytes, CUdeviceptr memory);
LOCKSTEP_DRIVER_CALL(cuPointerGetAttribute, void* value, CUpointer_attribute attribute, CUdeviceptr pointer);

LOCKSTEP_DRIVER_CALL(cuMemcpy, CUdeviceptr to, CUdeviceptr from, size_t bytes);
LOCKSTEP_DRIVER_CALL(cuMemcpyAsync, CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream);
LOCKSTEP_DRIVER_CALL(cuMemcpyHtoD, CUdeviceptr to, const void* from, size_t bytes);
LOCKSTEP_DRIVER_CALL(cuMemcpyHtoDAsync, CUdeviceptr to, const void* from, size_t bytes, CUstream stream);
LOCKSTEP_DRIVER_CALL(cuMemcpyDtoH, void* to, CUdeviceptr from, size_t bytes);
LOCKSTEP_DRIVER_CALL(cuMemcpyDtoHAsync, void* to, CUdeviceptr from, size_t bytes, CUstream stream);
LOCKSTEP_DRIVER_CALL(cuMemcpyDtoD, CUdeviceptr to, CUdeviceptr from, size_t bytes);
LOCKSTEP_DRIVER_CALL(cuMemcpyDtoDAsync, CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream);
LOCKSTEP_DRIVER_CALL(cuMemsetD8, CUdeviceptr memory, unsigned char value, size_t count);
LOCKSTEP_DRIVER_CALL(cuMemsetD8Async, CUdeviceptr memory, unsigned char value, size_t count, CUstream stream);
LOCKSTEP_DRIVER_CALL(cuMemsetD16, CUdeviceptr memory, unsigned short value, size_t count);
LOCKSTEP_DRIVER_CALL(cuMemsetD16Async, CUdeviceptr memory, unsigned short value, size_t count, CUstream stream);
LOCKSTEP_DRIVER_CALL(cuMemsetD32, CUdeviceptr memory, unsigned value, size_t count);
LOCKSTEP_DRIVER_CALL(cuMemsetD32Async, CUdeviceptr memory, unsigned value, size_t count, CUstream stream);

LOCKSTEP_DRIVER_CALL(cuMemGetAllocationGranularity, size_t* bytes, const CUmemAllocationProp* properties,
                     CUmemAllocationGranularity_flags option);
LOCKSTEP_DRIVER_CALL(cuMemCreate, CUmemGenericAllocationHandle* handle, size_t bytes,
                     const CUmemAllocationProp* properties, unsigned long long flags);
LOCKSTEP_DRIVER_CALL(cuMemRelease, CUmemGenericAllocationHandle handle);
LOCKSTEP_DRIVER_CALL(cuMemAddressReserve, CUdeviceptr* memory, size_t bytes, size_t alignment, CUdeviceptr wanted,
                     unsigned long long flags);
LOCKSTEP_DRIVER_CALL(cuMemAddressFree, CUdeviceptr memory, size_t bytes);
LOCKSTEP_DRIVER_CALL(cuMemMap, CUdeviceptr memory, size_t bytes, size_t offset, CUmemGenericAllocationHandle handle,
                     unsigned long long flags);
LOCKSTEP_DRIVER_CALL(cuMemUnmap, CUdeviceptr memory, size_t bytes);
LOCKSTEP_DRIVER_CALL(cuMemSetAccess, CUdeviceptr memory, size_t bytes, const CUmemAccessDesc* accesses, size_t count);

LOCKSTEP_DRIVER_CALL(cuStreamCreate, CUstream* stream, unsigned flags);
LOCKSTEP_DRIVER_CALL(cuStreamCreateWithPriority, CUstream* stream, unsigned flags, int priority);
LOCKSTEP_DRIVER_CALL(cuStreamDestroy, CUstream stream);
LOCKSTEP_DRIVER_CALL(cuStreamQuery, CUstream stream);
LOCKSTEP_DRIVER_CALL(cuStreamSynchronize, CUstream stream);
LOCKSTEP_DRIVER_CALL(cuStreamWaitEvent, CUstream stream, CUevent event, unsigned flags);
LOCKSTEP_DRIVER_CALL(cuStreamGetCtx, CUstream stream, CUcontext* context);

LOCKSTEP_DRIVER_CALL(cuEventCreate, CUevent* event, unsigned flags);
LOCKSTEP_DRIVER_CALL(cuEventDestroy, CUevent event);
LOCKSTEP_DRIVER_CALL(cuEventRecord, CUevent event, CUstream stream);
LOCKSTEP_DRIVER_CALL(cuEventQuery, CUevent event);
LOCKSTEP_DRIVER_CALL(cuEventSynchronize, CUevent event);
LOCKSTEP_DRIVER_CALL(cuEventElapsedTime, float* milliseconds, CUevent start, CUevent end);

LOCKSTEP_DRIVER_CALL(cuTensorMapEncodeTiled, CUtensorMap* map, CUtensorMapDataType type, cuuint32_t rank, void* memory,
                     const cuuint64_t* sizes, const cuuint64_t* strides, const cuuint32_t* box,
                     const cuuint32_t* element_strides, CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                     CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill);

#ifdef __cplusplus
extern "C++" {
inline namespace lockstep_cpu {

/// The form that CUDA had up to version 12.
LOCKSTEP_WARNS(LOCKSTEP_WORDS_FOR(LOCKSTEP_FEATURE, "cuCtxCreate"))
inline CUresult cuCtxCreate(CUcontext* context, unsigned flags, CUdevice device) {
  return ::cuCtxCreate(context, nullptr, flags, device);
}

}  // namespace lockstep_cpu
}
#endif

#undef LOCKSTEP_DRIVER_CALL
#undef LOCKSTEP_FEATURE
