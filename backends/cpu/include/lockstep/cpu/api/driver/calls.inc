// The driver's calls, each with the version of CUDA that gave it this form. One that is declared twice has a second
// symbol, for code whose default stream is its thread's.

LOCKSTEP_DRIVER_CALL(7000, cuDevicePrimaryCtxRetain, CUcontext* context, CUdevice device);
LOCKSTEP_DRIVER_CALL(11000, cuDevicePrimaryCtxRelease, CUdevice device);
LOCKSTEP_DRIVER_CALL(11000, cuDevicePrimaryCtxReset, CUdevice device);
LOCKSTEP_DRIVER_CALL(7000, cuDevicePrimaryCtxGetState, CUdevice device, unsigned* flags, int* active);
LOCKSTEP_DRIVER_CALL(11000, cuDevicePrimaryCtxSetFlags, CUdevice device, unsigned flags);
LOCKSTEP_DRIVER_CALL(12050, cuCtxCreate, CUcontext* context, CUctxCreateParams* parameters, unsigned flags,
                     CUdevice device);
LOCKSTEP_DRIVER_CALL(4000, cuCtxDestroy, CUcontext context);
LOCKSTEP_DRIVER_CALL(4000, cuCtxGetCurrent, CUcontext* context);
LOCKSTEP_DRIVER_CALL(4000, cuCtxSetCurrent, CUcontext context);
LOCKSTEP_DRIVER_CALL(4000, cuCtxPushCurrent, CUcontext context);
LOCKSTEP_DRIVER_CALL(4000, cuCtxPopCurrent, CUcontext* context);
LOCKSTEP_DRIVER_CALL(2000, cuCtxGetDevice, CUdevice* device);
LOCKSTEP_DRIVER_CALL(13000, cuCtxGetDevice_v2, CUdevice* device, CUcontext context);
LOCKSTEP_DRIVER_CALL(3020, cuCtxGetApiVersion, CUcontext context, unsigned* version);
LOCKSTEP_DRIVER_CALL(12000, cuCtxGetId, CUcontext context, unsigned long long* id);
LOCKSTEP_DRIVER_CALL(7000, cuCtxGetFlags, unsigned* flags);
LOCKSTEP_DRIVER_CALL(12010, cuCtxSetFlags, unsigned flags);
LOCKSTEP_DRIVER_CALL(2000, cuCtxSynchronize, void);
LOCKSTEP_DRIVER_CALL(13000, cuCtxSynchronize_v2, CUcontext context);
LOCKSTEP_DRIVER_CALL(11000, cuCtxResetPersistingL2Cache, void);
LOCKSTEP_DRIVER_CALL(3010, cuCtxGetLimit, size_t* value, CUlimit limit);
LOCKSTEP_DRIVER_CALL(3010, cuCtxSetLimit, CUlimit limit, size_t value);
LOCKSTEP_DRIVER_CALL(3020, cuCtxGetCacheConfig, CUfunc_cache* config);
LOCKSTEP_DRIVER_CALL(3020, cuCtxSetCacheConfig, CUfunc_cache config);
LOCKSTEP_DRIVER_CALL(4020, cuCtxGetSharedMemConfig, CUsharedconfig* config);
LOCKSTEP_DRIVER_CALL(4020, cuCtxSetSharedMemConfig, CUsharedconfig config);
LOCKSTEP_DRIVER_CALL(5050, cuCtxGetStreamPriorityRange, int* least, int* greatest);
LOCKSTEP_DRIVER_CALL(4000, cuCtxEnablePeerAccess, CUcontext peer, unsigned flags);
LOCKSTEP_DRIVER_CALL(4000, cuCtxDisablePeerAccess, CUcontext peer);

LOCKSTEP_DRIVER_CALL_TWICE(4000, cuMemcpy, "_ptds", CUdeviceptr to, CUdeviceptr from, size_t bytes);
LOCKSTEP_DRIVER_CALL_TWICE(4000, cuMemcpyAsync, "_ptsz", CUdeviceptr to, CUdeviceptr from, size_t bytes,
                           CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpyHtoD, "_ptds", CUdeviceptr to, const void* from, size_t bytes);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpyHtoDAsync, "_ptsz", CUdeviceptr to, const void* from, size_t bytes,
                           CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpyDtoH, "_ptds", void* to, CUdeviceptr from, size_t bytes);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpyDtoHAsync, "_ptsz", void* to, CUdeviceptr from, size_t bytes, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpyDtoD, "_ptds", CUdeviceptr to, CUdeviceptr from, size_t bytes);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpyDtoDAsync, "_ptsz", CUdeviceptr to, CUdeviceptr from, size_t bytes,
                           CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(4000, cuMemcpyPeer, "_ptds", CUdeviceptr to, CUcontext to_context, CUdeviceptr from,
                           CUcontext from_context, size_t bytes);
LOCKSTEP_DRIVER_CALL_TWICE(4000, cuMemcpyPeerAsync, "_ptsz", CUdeviceptr to, CUcontext to_context, CUdeviceptr from,
                           CUcontext from_context, size_t bytes, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpy2DUnaligned, "_ptds", const CUDA_MEMCPY2D* copy);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpy2D, "_ptds", const CUDA_MEMCPY2D* copy);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpy2DAsync, "_ptsz", const CUDA_MEMCPY2D* copy, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpy3D, "_ptds", const CUDA_MEMCPY3D* copy);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpy3DAsync, "_ptsz", const CUDA_MEMCPY3D* copy, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(4000, cuMemcpy3DPeer, "_ptds", const CUDA_MEMCPY3D_PEER* copy);
LOCKSTEP_DRIVER_CALL_TWICE(4000, cuMemcpy3DPeerAsync, "_ptsz", const CUDA_MEMCPY3D_PEER* copy, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemsetD8, "_ptds", CUdeviceptr memory, unsigned char value, size_t count);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemsetD8Async, "_ptsz", CUdeviceptr memory, unsigned char value, size_t count,
                           CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemsetD2D8, "_ptds", CUdeviceptr memory, size_t pitch, unsigned char value,
                           size_t width, size_t height);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemsetD2D8Async, "_ptsz", CUdeviceptr memory, size_t pitch, unsigned char value,
                           size_t width, size_t height, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemsetD16, "_ptds", CUdeviceptr memory, unsigned short value, size_t count);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemsetD16Async, "_ptsz", CUdeviceptr memory, unsigned short value, size_t count,
                           CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemsetD2D16, "_ptds", CUdeviceptr memory, size_t pitch, unsigned short value,
                           size_t width, size_t height);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemsetD2D16Async, "_ptsz", CUdeviceptr memory, size_t pitch, unsigned short value,
                           size_t width, size_t height, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemsetD32, "_ptds", CUdeviceptr memory, unsigned value, size_t count);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemsetD32Async, "_ptsz", CUdeviceptr memory, unsigned value, size_t count,
                           CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemsetD2D32, "_ptds", CUdeviceptr memory, size_t pitch, unsigned value, size_t width,
                           size_t height);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemsetD2D32Async, "_ptsz", CUdeviceptr memory, size_t pitch, unsigned value,
                           size_t width, size_t height, CUstream stream);

LOCKSTEP_DRIVER_CALL(2000, cuInit, unsigned flags);
LOCKSTEP_DRIVER_CALL(2020, cuDriverGetVersion, int* version);
LOCKSTEP_DRIVER_CALL(2000, cuDeviceGetCount, int* count);
LOCKSTEP_DRIVER_CALL(2000, cuDeviceGet, CUdevice* device, int ordinal);
LOCKSTEP_DRIVER_CALL(2000, cuDeviceGetName, char* name, int length, CUdevice device);
LOCKSTEP_DRIVER_CALL(11040, cuDeviceGetUuid, CUuuid* id, CUdevice device);
LOCKSTEP_DRIVER_CALL(3020, cuDeviceTotalMem, size_t* bytes, CUdevice device);
LOCKSTEP_DRIVER_CALL(2000, cuDeviceComputeCapability, int* major, int* minor, CUdevice device);
LOCKSTEP_DRIVER_CALL(2000, cuDeviceGetAttribute, int* value, CUdevice_attribute attribute, CUdevice device);
LOCKSTEP_DRIVER_CALL(4010, cuDeviceGetPCIBusId, char* id, int length, CUdevice device);
LOCKSTEP_DRIVER_CALL(4010, cuDeviceGetByPCIBusId, CUdevice* device, const char* id);
LOCKSTEP_DRIVER_CALL(4000, cuDeviceCanAccessPeer, int* can_access, CUdevice device, CUdevice peer);
LOCKSTEP_DRIVER_CALL(8000, cuDeviceGetP2PAttribute, int* value, CUdevice_P2PAttribute attribute, CUdevice from,
                     CUdevice to);

LOCKSTEP_DRIVER_CALL(2020, cuFuncGetAttribute, int* value, CUfunction_attribute attribute, CUfunction function);
LOCKSTEP_DRIVER_CALL(9000, cuFuncSetAttribute, CUfunction function, CUfunction_attribute attribute, int value);
LOCKSTEP_DRIVER_CALL(3000, cuFuncSetCacheConfig, CUfunction function, CUfunc_cache config);
LOCKSTEP_DRIVER_CALL(4020, cuFuncSetSharedMemConfig, CUfunction function, CUsharedconfig config);
LOCKSTEP_DRIVER_CALL(11000, cuFuncGetModule, CUmodule* module, CUfunction function);
LOCKSTEP_DRIVER_CALL(12030, cuFuncGetName, const char** name, CUfunction function);
LOCKSTEP_DRIVER_CALL(12040, cuFuncGetParamInfo, CUfunction function, size_t index, size_t* offset, size_t* bytes);
LOCKSTEP_DRIVER_CALL(12040, cuFuncLoad, CUfunction function);
LOCKSTEP_DRIVER_CALL(12040, cuFuncIsLoaded, CUfunctionLoadingState* state, CUfunction function);
LOCKSTEP_DRIVER_CALL(12000, cuKernelGetFunction, CUfunction* function, CUkernel kernel);
LOCKSTEP_DRIVER_CALL(12050, cuKernelGetLibrary, CUlibrary* library, CUkernel kernel);
LOCKSTEP_DRIVER_CALL(12030, cuKernelGetName, const char** name, CUkernel kernel);
LOCKSTEP_DRIVER_CALL(12040, cuKernelGetParamInfo, CUkernel kernel, size_t index, size_t* offset, size_t* bytes);
LOCKSTEP_DRIVER_CALL(12000, cuKernelGetAttribute, int* value, CUfunction_attribute attribute, CUkernel kernel,
                     CUdevice device);
LOCKSTEP_DRIVER_CALL(12000, cuKernelSetAttribute, CUfunction_attribute attribute, int value, CUkernel kernel,
                     CUdevice device);
LOCKSTEP_DRIVER_CALL(12000, cuKernelSetCacheConfig, CUkernel kernel, CUfunc_cache config, CUdevice device);
LOCKSTEP_DRIVER_CALL(6050, cuOccupancyMaxActiveBlocksPerMultiprocessor, int* blocks, CUfunction function, int threads,
                     size_t shared_bytes);
LOCKSTEP_DRIVER_CALL(7000, cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, int* blocks, CUfunction function,
                     int threads, size_t shared_bytes, unsigned flags);
LOCKSTEP_DRIVER_CALL(10020, cuOccupancyAvailableDynamicSMemPerBlock, size_t* shared_bytes, CUfunction function,
                     int blocks, int threads);
LOCKSTEP_DRIVER_CALL(6050, cuOccupancyMaxPotentialBlockSize, int* blocks, int* threads, CUfunction function,
                     CUoccupancyB2DSize shared_bytes_for, size_t shared_bytes, int most_threads);
LOCKSTEP_DRIVER_CALL(7000, cuOccupancyMaxPotentialBlockSizeWithFlags, int* blocks, int* threads, CUfunction function,
                     CUoccupancyB2DSize shared_bytes_for, size_t shared_bytes, int most_threads, unsigned flags);

LOCKSTEP_DRIVER_CALL_TWICE(11060, cuLaunchKernelEx, "_ptsz", const CUlaunchConfig* config, CUfunction function,
                           void** arguments, void** extra);
LOCKSTEP_DRIVER_CALL_TWICE(4000, cuLaunchKernel, "_ptsz", CUfunction function, unsigned grid_x, unsigned grid_y,
                           unsigned grid_z, unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                           CUstream stream, void** arguments, void** extra);
LOCKSTEP_DRIVER_CALL_TWICE(9000, cuLaunchCooperativeKernel, "_ptsz", CUfunction function, unsigned grid_x,
                           unsigned grid_y, unsigned grid_z, unsigned block_x, unsigned block_y, unsigned block_z,
                           unsigned shared_bytes, CUstream stream, void** arguments);

LOCKSTEP_DRIVER_CALL(6050, cuLinkCreate, unsigned count, CUjit_option* options, void** values, CUlinkState* link);
LOCKSTEP_DRIVER_CALL(6050, cuLinkAddData, CUlinkState link, CUjitInputType type, void* image, size_t bytes,
                     const char* name, unsigned count, CUjit_option* options, void** values);
LOCKSTEP_DRIVER_CALL(6050, cuLinkAddFile, CUlinkState link, CUjitInputType type, const char* path, unsigned count,
                     CUjit_option* options, void** values);
LOCKSTEP_DRIVER_CALL(5050, cuLinkComplete, CUlinkState link, void** image, size_t* bytes);
LOCKSTEP_DRIVER_CALL(5050, cuLinkDestroy, CUlinkState link);

LOCKSTEP_DRIVER_CALL(10020, cuMemGetAllocationGranularity, size_t* bytes, const CUmemAllocationProp* properties,
                     CUmemAllocationGranularity_flags option);
LOCKSTEP_DRIVER_CALL(10020, cuMemCreate, CUmemGenericAllocationHandle* handle, size_t bytes,
                     const CUmemAllocationProp* properties, unsigned long long flags);
LOCKSTEP_DRIVER_CALL(10020, cuMemRelease, CUmemGenericAllocationHandle handle);
LOCKSTEP_DRIVER_CALL(11000, cuMemRetainAllocationHandle, CUmemGenericAllocationHandle* handle, void* memory);
LOCKSTEP_DRIVER_CALL(10020, cuMemGetAllocationPropertiesFromHandle, CUmemAllocationProp* properties,
                     CUmemGenericAllocationHandle handle);
LOCKSTEP_DRIVER_CALL(10020, cuMemAddressReserve, CUdeviceptr* memory, size_t bytes, size_t alignment,
                     CUdeviceptr wanted, unsigned long long flags);
LOCKSTEP_DRIVER_CALL(10020, cuMemAddressFree, CUdeviceptr memory, size_t bytes);
LOCKSTEP_DRIVER_CALL(10020, cuMemMap, CUdeviceptr memory, size_t bytes, size_t offset,
                     CUmemGenericAllocationHandle handle, unsigned long long flags);
LOCKSTEP_DRIVER_CALL(10020, cuMemUnmap, CUdeviceptr memory, size_t bytes);
LOCKSTEP_DRIVER_CALL(10020, cuMemSetAccess, CUdeviceptr memory, size_t bytes, const CUmemAccessDesc* accesses,
                     size_t count);
LOCKSTEP_DRIVER_CALL(10020, cuMemGetAccess, unsigned long long* flags, const CUmemLocation* location,
                     CUdeviceptr memory);

LOCKSTEP_DRIVER_CALL(3020, cuMemGetInfo, size_t* free_bytes, size_t* total_bytes);
LOCKSTEP_DRIVER_CALL(3020, cuMemAlloc, CUdeviceptr* memory, size_t bytes);
LOCKSTEP_DRIVER_CALL(3020, cuMemAllocPitch, CUdeviceptr* memory, size_t* pitch, size_t width, size_t height,
                     unsigned element_bytes);
LOCKSTEP_DRIVER_CALL(6000, cuMemAllocManaged, CUdeviceptr* memory, size_t bytes, unsigned flags);
LOCKSTEP_DRIVER_CALL(3020, cuMemFree, CUdeviceptr memory);
LOCKSTEP_DRIVER_CALL(3020, cuMemAllocHost, void** memory, size_t bytes);
LOCKSTEP_DRIVER_CALL(2020, cuMemHostAlloc, void** memory, size_t bytes, unsigned flags);
LOCKSTEP_DRIVER_CALL(2000, cuMemFreeHost, void* memory);
LOCKSTEP_DRIVER_CALL(6050, cuMemHostRegister, void* memory, size_t bytes, unsigned flags);
LOCKSTEP_DRIVER_CALL(4000, cuMemHostUnregister, void* memory);
LOCKSTEP_DRIVER_CALL(3020, cuMemHostGetDevicePointer, CUdeviceptr* on_device, void* on_host, unsigned flags);
LOCKSTEP_DRIVER_CALL(2030, cuMemHostGetFlags, unsigned* flags, void* memory);
LOCKSTEP_DRIVER_CALL(12020, cuMemAdvise, CUdeviceptr memory, size_t bytes, CUmem_advise advice, CUmemLocation location);
LOCKSTEP_DRIVER_CALL_TWICE(12020, cuMemPrefetchAsync, "_ptsz", CUdeviceptr memory, size_t bytes, CUmemLocation location,
                           unsigned flags, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(6000, cuStreamAttachMemAsync, "_ptsz", CUstream stream, CUdeviceptr memory, size_t bytes,
                           unsigned flags);
LOCKSTEP_DRIVER_CALL(8000, cuMemRangeGetAttribute, void* data, size_t data_bytes, CUmem_range_attribute attribute,
                     CUdeviceptr memory, size_t bytes);
LOCKSTEP_DRIVER_CALL(8000, cuMemRangeGetAttributes, void** data, size_t* data_bytes, CUmem_range_attribute* attributes,
                     size_t count, CUdeviceptr memory, size_t bytes);
LOCKSTEP_DRIVER_CALL_TWICE(11020, cuMemAllocAsync, "_ptsz", CUdeviceptr* memory, size_t bytes, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(11020, cuMemAllocFromPoolAsync, "_ptsz", CUdeviceptr* memory, size_t bytes,
                           CUmemoryPool pool, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(11020, cuMemFreeAsync, "_ptsz", CUdeviceptr memory, CUstream stream);
LOCKSTEP_DRIVER_CALL(11020, cuDeviceGetDefaultMemPool, CUmemoryPool* pool, CUdevice device);
LOCKSTEP_DRIVER_CALL(11020, cuDeviceGetMemPool, CUmemoryPool* pool, CUdevice device);
LOCKSTEP_DRIVER_CALL(11020, cuDeviceSetMemPool, CUdevice device, CUmemoryPool pool);
LOCKSTEP_DRIVER_CALL(11020, cuMemPoolCreate, CUmemoryPool* pool, const CUmemPoolProps* properties);
LOCKSTEP_DRIVER_CALL(11020, cuMemPoolDestroy, CUmemoryPool pool);
LOCKSTEP_DRIVER_CALL(11020, cuMemPoolTrimTo, CUmemoryPool pool, size_t bytes_to_keep);
LOCKSTEP_DRIVER_CALL(11020, cuMemPoolSetAttribute, CUmemoryPool pool, CUmemPool_attribute attribute, void* value);
LOCKSTEP_DRIVER_CALL(11020, cuMemPoolGetAttribute, CUmemoryPool pool, CUmemPool_attribute attribute, void* value);
LOCKSTEP_DRIVER_CALL(11020, cuMemPoolSetAccess, CUmemoryPool pool, const CUmemAccessDesc* accesses, size_t count);
LOCKSTEP_DRIVER_CALL(11020, cuMemPoolGetAccess, CUmemAccess_flags* flags, CUmemoryPool pool, CUmemLocation* location);

LOCKSTEP_DRIVER_CALL(2000, cuModuleLoad, CUmodule* module, const char* path);
LOCKSTEP_DRIVER_CALL(2010, cuModuleLoadDataEx, CUmodule* module, const void* image, unsigned count,
                     CUjit_option* options, void** values);
LOCKSTEP_DRIVER_CALL(2000, cuModuleLoadData, CUmodule* module, const void* image);
LOCKSTEP_DRIVER_CALL(2000, cuModuleLoadFatBinary, CUmodule* module, const void* image);
LOCKSTEP_DRIVER_CALL(2000, cuModuleUnload, CUmodule module);
LOCKSTEP_DRIVER_CALL(11070, cuModuleGetLoadingMode, CUmoduleLoadingMode* mode);
LOCKSTEP_DRIVER_CALL(2000, cuModuleGetFunction, CUfunction* function, CUmodule module, const char* name);
LOCKSTEP_DRIVER_CALL(12040, cuModuleGetFunctionCount, unsigned* count, CUmodule module);
LOCKSTEP_DRIVER_CALL(12040, cuModuleEnumerateFunctions, CUfunction* functions, unsigned count, CUmodule module);
LOCKSTEP_DRIVER_CALL(3020, cuModuleGetGlobal, CUdeviceptr* memory, size_t* bytes, CUmodule module, const char* name);
LOCKSTEP_DRIVER_CALL(12000, cuLibraryLoadData, CUlibrary* library, const void* image, CUjit_option* jit_options,
                     void** jit_values, unsigned jit_count, CUlibraryOption* options, void** values, unsigned count);
LOCKSTEP_DRIVER_CALL(12000, cuLibraryLoadFromFile, CUlibrary* library, const char* path, CUjit_option* jit_options,
                     void** jit_values, unsigned jit_count, CUlibraryOption* options, void** values, unsigned count);
LOCKSTEP_DRIVER_CALL(12000, cuLibraryUnload, CUlibrary library);
LOCKSTEP_DRIVER_CALL(12000, cuLibraryGetModule, CUmodule* module, CUlibrary library);
LOCKSTEP_DRIVER_CALL(12000, cuLibraryGetKernel, CUkernel* kernel, CUlibrary library, const char* name);
LOCKSTEP_DRIVER_CALL(12040, cuLibraryGetKernelCount, unsigned* count, CUlibrary library);
LOCKSTEP_DRIVER_CALL(12040, cuLibraryEnumerateKernels, CUkernel* kernels, unsigned count, CUlibrary library);
LOCKSTEP_DRIVER_CALL(12000, cuLibraryGetGlobal, CUdeviceptr* memory, size_t* bytes, CUlibrary library,
                     const char* name);
LOCKSTEP_DRIVER_CALL(12000, cuLibraryGetManaged, CUdeviceptr* memory, size_t* bytes, CUlibrary library,
                     const char* name);

LOCKSTEP_DRIVER_CALL(4000, cuPointerGetAttribute, void* value, CUpointer_attribute attribute, CUdeviceptr pointer);
LOCKSTEP_DRIVER_CALL(7000, cuPointerGetAttributes, unsigned count, CUpointer_attribute* attributes, void** values,
                     CUdeviceptr pointer);
LOCKSTEP_DRIVER_CALL(6000, cuPointerSetAttribute, const void* value, CUpointer_attribute attribute,
                     CUdeviceptr pointer);
LOCKSTEP_DRIVER_CALL(3020, cuMemGetAddressRange, CUdeviceptr* start, size_t* bytes, CUdeviceptr memory);

LOCKSTEP_DRIVER_CALL(6000, cuGetErrorName, CUresult result, const char** name);
LOCKSTEP_DRIVER_CALL(6000, cuGetErrorString, CUresult result, const char** words);

LOCKSTEP_DRIVER_CALL_TWICE(11070, cuStreamWriteValue32, "_ptsz", CUstream stream, CUdeviceptr address, cuuint32_t value,
                           unsigned flags);
LOCKSTEP_DRIVER_CALL_TWICE(11070, cuStreamWriteValue64, "_ptsz", CUstream stream, CUdeviceptr address, cuuint64_t value,
                           unsigned flags);
LOCKSTEP_DRIVER_CALL_TWICE(11070, cuStreamWaitValue32, "_ptsz", CUstream stream, CUdeviceptr address, cuuint32_t value,
                           unsigned flags);
LOCKSTEP_DRIVER_CALL_TWICE(11070, cuStreamWaitValue64, "_ptsz", CUstream stream, CUdeviceptr address, cuuint64_t value,
                           unsigned flags);
LOCKSTEP_DRIVER_CALL_TWICE(11070, cuStreamBatchMemOp, "_ptsz", CUstream stream, unsigned count,
                           CUstreamBatchMemOpParams* operations, unsigned flags);

LOCKSTEP_DRIVER_CALL(2000, cuStreamCreate, CUstream* stream, unsigned flags);
LOCKSTEP_DRIVER_CALL(5050, cuStreamCreateWithPriority, CUstream* stream, unsigned flags, int priority);
LOCKSTEP_DRIVER_CALL(4000, cuStreamDestroy, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(2000, cuStreamQuery, "_ptsz", CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(2000, cuStreamSynchronize, "_ptsz", CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(5050, cuStreamGetPriority, "_ptsz", CUstream stream, int* priority);
LOCKSTEP_DRIVER_CALL_TWICE(5050, cuStreamGetFlags, "_ptsz", CUstream stream, unsigned* flags);
LOCKSTEP_DRIVER_CALL_TWICE(12000, cuStreamGetId, "_ptsz", CUstream stream, unsigned long long* id);
LOCKSTEP_DRIVER_CALL_TWICE(12080, cuStreamGetDevice, "_ptsz", CUstream stream, CUdevice* device);
LOCKSTEP_DRIVER_CALL_TWICE(9020, cuStreamGetCtx, "_ptsz", CUstream stream, CUcontext* context);
LOCKSTEP_DRIVER_CALL_TWICE(12050, cuStreamGetCtx_v2, "_ptsz", CUstream stream, CUcontext* context, CUgreenCtx* green);
LOCKSTEP_DRIVER_CALL_TWICE(11000, cuStreamGetAttribute, "_ptsz", CUstream stream, CUstreamAttrID attribute,
                           CUstreamAttrValue* value);
LOCKSTEP_DRIVER_CALL_TWICE(11000, cuStreamSetAttribute, "_ptsz", CUstream stream, CUstreamAttrID attribute,
                           const CUstreamAttrValue* value);
LOCKSTEP_DRIVER_CALL_TWICE(11000, cuStreamCopyAttributes, "_ptsz", CUstream to, CUstream from);
LOCKSTEP_DRIVER_CALL_TWICE(10000, cuStreamIsCapturing, "_ptsz", CUstream stream, CUstreamCaptureStatus* status);
LOCKSTEP_DRIVER_CALL(10010, cuThreadExchangeStreamCaptureMode, CUstreamCaptureMode* mode);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuStreamWaitEvent, "_ptsz", CUstream stream, CUevent event, unsigned flags);
LOCKSTEP_DRIVER_CALL_TWICE(10000, cuLaunchHostFunc, "_ptsz", CUstream stream, CUhostFn function, void* data);
LOCKSTEP_DRIVER_CALL_TWICE(5000, cuStreamAddCallback, "_ptsz", CUstream stream, CUstreamCallback callback, void* data,
                           unsigned flags);
LOCKSTEP_DRIVER_CALL(2000, cuEventCreate, CUevent* event, unsigned flags);
LOCKSTEP_DRIVER_CALL(4000, cuEventDestroy, CUevent event);
LOCKSTEP_DRIVER_CALL(2000, cuEventQuery, CUevent event);
LOCKSTEP_DRIVER_CALL(2000, cuEventSynchronize, CUevent event);
LOCKSTEP_DRIVER_CALL_TWICE(2000, cuEventRecord, "_ptsz", CUevent event, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(11010, cuEventRecordWithFlags, "_ptsz", CUevent event, CUstream stream, unsigned flags);
LOCKSTEP_DRIVER_CALL(12080, cuEventElapsedTime, float* milliseconds, CUevent start, CUevent end);

LOCKSTEP_DRIVER_CALL_TWICE(12000, cuGetProcAddress, "_ptsz", const char* name, void** function, int version,
                           cuuint64_t flags, CUdriverProcAddressQueryResult* status);

LOCKSTEP_DRIVER_CALL(3020, cuArray3DCreate, CUarray*, const CUDA_ARRAY3D_DESCRIPTOR*);
LOCKSTEP_DRIVER_CALL(3020, cuArrayCreate, CUarray*, const CUDA_ARRAY_DESCRIPTOR*);
LOCKSTEP_DRIVER_CALL(3020, cuArray3DGetDescriptor, CUDA_ARRAY3D_DESCRIPTOR*, CUarray);
LOCKSTEP_DRIVER_CALL(3020, cuArrayGetDescriptor, CUDA_ARRAY_DESCRIPTOR*, CUarray);
LOCKSTEP_DRIVER_CALL(2000, cuArrayDestroy, CUarray);
LOCKSTEP_DRIVER_CALL(5000, cuMipmappedArrayCreate, CUmipmappedArray*, const CUDA_ARRAY3D_DESCRIPTOR*, unsigned);
LOCKSTEP_DRIVER_CALL(5000, cuMipmappedArrayGetLevel, CUarray*, CUmipmappedArray, unsigned);
LOCKSTEP_DRIVER_CALL(5000, cuMipmappedArrayDestroy, CUmipmappedArray);
LOCKSTEP_DRIVER_CALL(11010, cuDeviceGetTexture1DLinearMaxWidth, size_t*, CUarray_format, unsigned, CUdevice);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpyDtoA, "_ptds", CUarray, size_t, CUdeviceptr, size_t);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpyAtoD, "_ptds", CUdeviceptr, CUarray, size_t, size_t);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpyHtoA, "_ptds", CUarray, size_t, const void*, size_t);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpyAtoH, "_ptds", void*, CUarray, size_t, size_t);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpyAtoA, "_ptds", CUarray, size_t, CUarray, size_t, size_t);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpyHtoAAsync, "_ptsz", CUarray, size_t, const void*, size_t, CUstream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpyAtoHAsync, "_ptsz", void*, CUarray, size_t, size_t, CUstream);
LOCKSTEP_DRIVER_CALL(5000, cuTexObjectCreate, CUtexObject*, const CUDA_RESOURCE_DESC*, const CUDA_TEXTURE_DESC*,
                     const CUDA_RESOURCE_VIEW_DESC*);
LOCKSTEP_DRIVER_CALL(5000, cuTexObjectGetTextureDesc, CUDA_TEXTURE_DESC*, CUtexObject);
LOCKSTEP_DRIVER_CALL(5000, cuTexObjectGetResourceDesc, CUDA_RESOURCE_DESC*, CUtexObject);
LOCKSTEP_DRIVER_CALL(5000, cuTexObjectGetResourceViewDesc, CUDA_RESOURCE_VIEW_DESC*, CUtexObject);
LOCKSTEP_DRIVER_CALL(5000, cuTexObjectDestroy, CUtexObject);
LOCKSTEP_DRIVER_CALL(5000, cuSurfObjectCreate, CUsurfObject*, const CUDA_RESOURCE_DESC*);
LOCKSTEP_DRIVER_CALL(5000, cuSurfObjectGetResourceDesc, CUDA_RESOURCE_DESC*, CUsurfObject);
LOCKSTEP_DRIVER_CALL(5000, cuSurfObjectDestroy, CUsurfObject);

LOCKSTEP_DRIVER_CALL_TWICE(10010, cuStreamBeginCapture, "_ptsz", CUstream, CUstreamCaptureMode);
LOCKSTEP_DRIVER_CALL_TWICE(12030, cuStreamBeginCaptureToGraph, "_ptsz", CUstream, CUgraph, const CUgraphNode*,
                           const CUgraphEdgeData*, size_t, CUstreamCaptureMode);
LOCKSTEP_DRIVER_CALL_TWICE(10000, cuStreamEndCapture, "_ptsz", CUstream, CUgraph*);
LOCKSTEP_DRIVER_CALL_TWICE(12030, cuStreamGetCaptureInfo, "_ptsz", CUstream, CUstreamCaptureStatus*, cuuint64_t*,
                           CUgraph*, const CUgraphNode**, const CUgraphEdgeData**, size_t*);
LOCKSTEP_DRIVER_CALL_TWICE(12030, cuStreamUpdateCaptureDependencies, "_ptsz", CUstream, CUgraphNode*,
                           const CUgraphEdgeData*, size_t, unsigned);
LOCKSTEP_DRIVER_CALL(10000, cuGraphCreate, CUgraph*, unsigned);
LOCKSTEP_DRIVER_CALL(10000, cuGraphClone, CUgraph*, CUgraph);
LOCKSTEP_DRIVER_CALL(10000, cuGraphDestroy, CUgraph);
LOCKSTEP_DRIVER_CALL(11030, cuGraphDebugDotPrint, CUgraph, const char*, unsigned);
LOCKSTEP_DRIVER_CALL(10000, cuGraphGetNodes, CUgraph, CUgraphNode*, size_t*);
LOCKSTEP_DRIVER_CALL(10000, cuGraphGetRootNodes, CUgraph, CUgraphNode*, size_t*);
LOCKSTEP_DRIVER_CALL(12030, cuGraphGetEdges, CUgraph, CUgraphNode*, CUgraphNode*, CUgraphEdgeData*, size_t*);
LOCKSTEP_DRIVER_CALL(12030, cuGraphAddDependencies, CUgraph, const CUgraphNode*, const CUgraphNode*,
                     const CUgraphEdgeData*, size_t);
LOCKSTEP_DRIVER_CALL(12030, cuGraphRemoveDependencies, CUgraph, const CUgraphNode*, const CUgraphNode*,
                     const CUgraphEdgeData*, size_t);
LOCKSTEP_DRIVER_CALL(12030, cuGraphNodeGetDependencies, CUgraphNode, CUgraphNode*, CUgraphEdgeData*, size_t*);
LOCKSTEP_DRIVER_CALL(12030, cuGraphNodeGetDependentNodes, CUgraphNode, CUgraphNode*, CUgraphEdgeData*, size_t*);
LOCKSTEP_DRIVER_CALL(10000, cuGraphNodeFindInClone, CUgraphNode*, CUgraphNode, CUgraph);
LOCKSTEP_DRIVER_CALL(10000, cuGraphNodeGetType, CUgraphNode, CUgraphNodeType*);
LOCKSTEP_DRIVER_CALL(10000, cuGraphDestroyNode, CUgraphNode);
LOCKSTEP_DRIVER_CALL(11040, cuGraphInstantiateWithFlags, CUgraphExec*, CUgraph, unsigned long long);
LOCKSTEP_DRIVER_CALL_TWICE(12000, cuGraphInstantiateWithParams, "_ptsz", CUgraphExec*, CUgraph,
                           CUDA_GRAPH_INSTANTIATE_PARAMS*);
LOCKSTEP_DRIVER_CALL_TWICE(11010, cuGraphUpload, "_ptsz", CUgraphExec, CUstream);
LOCKSTEP_DRIVER_CALL_TWICE(10000, cuGraphLaunch, "_ptsz", CUgraphExec, CUstream);
LOCKSTEP_DRIVER_CALL(12000, cuGraphExecGetFlags, CUgraphExec, cuuint64_t*);
LOCKSTEP_DRIVER_CALL(12000, cuGraphExecUpdate, CUgraphExec, CUgraph, CUgraphExecUpdateResultInfo*);
LOCKSTEP_DRIVER_CALL(10000, cuGraphExecDestroy, CUgraphExec);
LOCKSTEP_DRIVER_CALL(11060, cuGraphNodeSetEnabled, CUgraphExec, CUgraphNode, unsigned);
LOCKSTEP_DRIVER_CALL(11060, cuGraphNodeGetEnabled, CUgraphExec, CUgraphNode, unsigned*);
LOCKSTEP_DRIVER_CALL(10000, cuGraphAddEmptyNode, CUgraphNode*, CUgraph, const CUgraphNode*, size_t);
LOCKSTEP_DRIVER_CALL(11000, cuGraphKernelNodeGetAttribute, CUgraphNode, CUkernelNodeAttrID, CUkernelNodeAttrValue*);
LOCKSTEP_DRIVER_CALL(11000, cuGraphKernelNodeSetAttribute, CUgraphNode, CUkernelNodeAttrID,
                     const CUkernelNodeAttrValue*);
LOCKSTEP_DRIVER_CALL(11000, cuGraphKernelNodeCopyAttributes, CUgraphNode, CUgraphNode);
LOCKSTEP_DRIVER_CALL(10000, cuGraphMemsetNodeGetParams, CUgraphNode, CUDA_MEMSET_NODE_PARAMS*);
LOCKSTEP_DRIVER_CALL(10000, cuGraphMemsetNodeSetParams, CUgraphNode, const CUDA_MEMSET_NODE_PARAMS*);
LOCKSTEP_DRIVER_CALL(10000, cuGraphAddHostNode, CUgraphNode*, CUgraph, const CUgraphNode*, size_t,
                     const CUDA_HOST_NODE_PARAMS*);
LOCKSTEP_DRIVER_CALL(10000, cuGraphHostNodeGetParams, CUgraphNode, CUDA_HOST_NODE_PARAMS*);
LOCKSTEP_DRIVER_CALL(10000, cuGraphHostNodeSetParams, CUgraphNode, const CUDA_HOST_NODE_PARAMS*);
LOCKSTEP_DRIVER_CALL(10020, cuGraphExecHostNodeSetParams, CUgraphExec, CUgraphNode, const CUDA_HOST_NODE_PARAMS*);
LOCKSTEP_DRIVER_CALL(10000, cuGraphAddChildGraphNode, CUgraphNode*, CUgraph, const CUgraphNode*, size_t, CUgraph);
LOCKSTEP_DRIVER_CALL(10000, cuGraphChildGraphNodeGetGraph, CUgraphNode, CUgraph*);
LOCKSTEP_DRIVER_CALL(11010, cuGraphExecChildGraphNodeSetParams, CUgraphExec, CUgraphNode, CUgraph);
LOCKSTEP_DRIVER_CALL(11010, cuGraphAddEventRecordNode, CUgraphNode*, CUgraph, const CUgraphNode*, size_t, CUevent);
LOCKSTEP_DRIVER_CALL(11010, cuGraphEventRecordNodeGetEvent, CUgraphNode, CUevent*);
LOCKSTEP_DRIVER_CALL(11010, cuGraphEventRecordNodeSetEvent, CUgraphNode, CUevent);
LOCKSTEP_DRIVER_CALL(11010, cuGraphExecEventRecordNodeSetEvent, CUgraphExec, CUgraphNode, CUevent);
LOCKSTEP_DRIVER_CALL(11010, cuGraphAddEventWaitNode, CUgraphNode*, CUgraph, const CUgraphNode*, size_t, CUevent);
LOCKSTEP_DRIVER_CALL(11010, cuGraphEventWaitNodeGetEvent, CUgraphNode, CUevent*);
LOCKSTEP_DRIVER_CALL(11010, cuGraphEventWaitNodeSetEvent, CUgraphNode, CUevent);
LOCKSTEP_DRIVER_CALL(11010, cuGraphExecEventWaitNodeSetEvent, CUgraphExec, CUgraphNode, CUevent);
LOCKSTEP_DRIVER_CALL(11040, cuGraphAddMemAllocNode, CUgraphNode*, CUgraph, const CUgraphNode*, size_t,
                     CUDA_MEM_ALLOC_NODE_PARAMS*);
LOCKSTEP_DRIVER_CALL(11040, cuGraphMemAllocNodeGetParams, CUgraphNode, CUDA_MEM_ALLOC_NODE_PARAMS*);
LOCKSTEP_DRIVER_CALL(11040, cuGraphAddMemFreeNode, CUgraphNode*, CUgraph, const CUgraphNode*, size_t, CUdeviceptr);
LOCKSTEP_DRIVER_CALL(11040, cuGraphMemFreeNodeGetParams, CUgraphNode, CUdeviceptr*);
LOCKSTEP_DRIVER_CALL(11040, cuDeviceGraphMemTrim, CUdevice);
LOCKSTEP_DRIVER_CALL(11040, cuDeviceGetGraphMemAttribute, CUdevice, CUgraphMem_attribute, void*);
LOCKSTEP_DRIVER_CALL(11040, cuDeviceSetGraphMemAttribute, CUdevice, CUgraphMem_attribute, void*);
LOCKSTEP_DRIVER_CALL(11030, cuUserObjectCreate, CUuserObject*, void*, CUhostFn, unsigned, unsigned);
LOCKSTEP_DRIVER_CALL(11030, cuUserObjectRetain, CUuserObject, unsigned);
LOCKSTEP_DRIVER_CALL(11030, cuUserObjectRelease, CUuserObject, unsigned);
LOCKSTEP_DRIVER_CALL(11030, cuGraphRetainUserObject, CUgraph, CUuserObject, unsigned, unsigned);
LOCKSTEP_DRIVER_CALL(11030, cuGraphReleaseUserObject, CUgraph, CUuserObject, unsigned);
LOCKSTEP_DRIVER_CALL(4010, cuIpcGetEventHandle, CUipcEventHandle*, CUevent);
LOCKSTEP_DRIVER_CALL(4010, cuIpcOpenEventHandle, CUevent*, CUipcEventHandle);
LOCKSTEP_DRIVER_CALL(4010, cuIpcGetMemHandle, CUipcMemHandle*, CUdeviceptr);
LOCKSTEP_DRIVER_CALL(11000, cuIpcOpenMemHandle, CUdeviceptr*, CUipcMemHandle, unsigned);
LOCKSTEP_DRIVER_CALL(4010, cuIpcCloseMemHandle, CUdeviceptr);
LOCKSTEP_DRIVER_CALL(11020, cuMemPoolExportPointer, CUmemPoolPtrExportData*, CUdeviceptr);
LOCKSTEP_DRIVER_CALL(11020, cuMemPoolImportPointer, CUdeviceptr*, CUmemoryPool, CUmemPoolPtrExportData*);
LOCKSTEP_DRIVER_CALL(12000, cuGraphAddKernelNode, CUgraphNode*, CUgraph, const CUgraphNode*, size_t,
                     const CUDA_KERNEL_NODE_PARAMS*);
LOCKSTEP_DRIVER_CALL(12000, cuGraphKernelNodeSetParams, CUgraphNode, const CUDA_KERNEL_NODE_PARAMS*);
LOCKSTEP_DRIVER_CALL(12000, cuGraphExecKernelNodeSetParams, CUgraphExec, CUgraphNode, const CUDA_KERNEL_NODE_PARAMS*);
LOCKSTEP_DRIVER_CALL(12000, cuGraphKernelNodeGetParams, CUgraphNode, CUDA_KERNEL_NODE_PARAMS*);
LOCKSTEP_DRIVER_CALL(10000, cuGraphAddMemcpyNode, CUgraphNode*, CUgraph, const CUgraphNode*, size_t,
                     const CUDA_MEMCPY3D*, CUcontext);
LOCKSTEP_DRIVER_CALL(10000, cuGraphMemcpyNodeSetParams, CUgraphNode, const CUDA_MEMCPY3D*);
LOCKSTEP_DRIVER_CALL(10020, cuGraphExecMemcpyNodeSetParams, CUgraphExec, CUgraphNode, const CUDA_MEMCPY3D*, CUcontext);
LOCKSTEP_DRIVER_CALL(10000, cuGraphMemcpyNodeGetParams, CUgraphNode, CUDA_MEMCPY3D*);
LOCKSTEP_DRIVER_CALL(10000, cuGraphAddMemsetNode, CUgraphNode*, CUgraph, const CUgraphNode*, size_t,
                     const CUDA_MEMSET_NODE_PARAMS*, CUcontext);
LOCKSTEP_DRIVER_CALL(10020, cuGraphExecMemsetNodeSetParams, CUgraphExec, CUgraphNode, const CUDA_MEMSET_NODE_PARAMS*,
                     CUcontext);
LOCKSTEP_DRIVER_CALL(12030, cuGraphAddNode, CUgraphNode*, CUgraph, const CUgraphNode*, const CUgraphEdgeData*, size_t,
                     CUgraphNodeParams*);
LOCKSTEP_DRIVER_CALL(12020, cuGraphNodeSetParams, CUgraphNode, CUgraphNodeParams*);
LOCKSTEP_DRIVER_CALL(12020, cuGraphExecNodeSetParams, CUgraphExec, CUgraphNode, CUgraphNodeParams*);
LOCKSTEP_DRIVER_CALL(12030, cuGraphConditionalHandleCreate, CUgraphConditionalHandle*, CUgraph, CUcontext, unsigned,
                     unsigned);
LOCKSTEP_DRIVER_CALL(11020, cuMemPoolExportToShareableHandle, void*, CUmemoryPool, CUmemAllocationHandleType,
                     unsigned long long);
LOCKSTEP_DRIVER_CALL(11020, cuMemPoolImportFromShareableHandle, CUmemoryPool*, void*, CUmemAllocationHandleType,
                     unsigned long long);
LOCKSTEP_DRIVER_CALL(10020, cuMemExportToShareableHandle, void*, CUmemGenericAllocationHandle,
                     CUmemAllocationHandleType, unsigned long long);
LOCKSTEP_DRIVER_CALL(10020, cuMemImportFromShareableHandle, CUmemGenericAllocationHandle*, void*,
                     CUmemAllocationHandleType);
