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

LOCKSTEP_DRIVER_CALL(4000, cuMemcpy, CUdeviceptr to, CUdeviceptr from, size_t bytes);
LOCKSTEP_DRIVER_CALL(4000, cuMemcpyAsync, CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpyHtoD, "_ptds", CUdeviceptr to, const void* from, size_t bytes);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpyHtoDAsync, "_ptsz", CUdeviceptr to, const void* from, size_t bytes,
                           CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpyDtoH, "_ptds", void* to, CUdeviceptr from, size_t bytes);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpyDtoHAsync, "_ptsz", void* to, CUdeviceptr from, size_t bytes, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpyDtoD, "_ptds", CUdeviceptr to, CUdeviceptr from, size_t bytes);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpyDtoDAsync, "_ptsz", CUdeviceptr to, CUdeviceptr from, size_t bytes,
                           CUstream stream);
LOCKSTEP_DRIVER_CALL(4000, cuMemcpyPeer, CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context,
                     size_t bytes);
LOCKSTEP_DRIVER_CALL(4000, cuMemcpyPeerAsync, CUdeviceptr to, CUcontext to_context, CUdeviceptr from,
                     CUcontext from_context, size_t bytes, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpy2DUnaligned, "_ptds", const CUDA_MEMCPY2D* copy);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpy2D, "_ptds", const CUDA_MEMCPY2D* copy);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpy2DAsync, "_ptsz", const CUDA_MEMCPY2D* copy, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpy3D, "_ptds", const CUDA_MEMCPY3D* copy);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemcpy3DAsync, "_ptsz", const CUDA_MEMCPY3D* copy, CUstream stream);
LOCKSTEP_DRIVER_CALL(4000, cuMemcpy3DPeer, const CUDA_MEMCPY3D_PEER* copy);
LOCKSTEP_DRIVER_CALL(4000, cuMemcpy3DPeerAsync, const CUDA_MEMCPY3D_PEER* copy, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemsetD8, "_ptds", CUdeviceptr memory, unsigned char value, size_t count);
LOCKSTEP_DRIVER_CALL(3020, cuMemsetD8Async, CUdeviceptr memory, unsigned char value, size_t count, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemsetD2D8, "_ptds", CUdeviceptr memory, size_t pitch, unsigned char value,
                           size_t width, size_t height);
LOCKSTEP_DRIVER_CALL(3020, cuMemsetD2D8Async, CUdeviceptr memory, size_t pitch, unsigned char value, size_t width,
                     size_t height, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemsetD16, "_ptds", CUdeviceptr memory, unsigned short value, size_t count);
LOCKSTEP_DRIVER_CALL(3020, cuMemsetD16Async, CUdeviceptr memory, unsigned short value, size_t count, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemsetD2D16, "_ptds", CUdeviceptr memory, size_t pitch, unsigned short value,
                           size_t width, size_t height);
LOCKSTEP_DRIVER_CALL(3020, cuMemsetD2D16Async, CUdeviceptr memory, size_t pitch, unsigned short value, size_t width,
                     size_t height, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemsetD32, "_ptds", CUdeviceptr memory, unsigned value, size_t count);
LOCKSTEP_DRIVER_CALL(3020, cuMemsetD32Async, CUdeviceptr memory, unsigned value, size_t count, CUstream stream);
LOCKSTEP_DRIVER_CALL_TWICE(3020, cuMemsetD2D32, "_ptds", CUdeviceptr memory, size_t pitch, unsigned value, size_t width,
                           size_t height);
LOCKSTEP_DRIVER_CALL(3020, cuMemsetD2D32Async, CUdeviceptr memory, size_t pitch, unsigned value, size_t width,
                     size_t height, CUstream stream);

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

LOCKSTEP_DRIVER_CALL(11060, cuLaunchKernelEx, const CUlaunchConfig* config, CUfunction function, void** arguments,
                     void** extra);
LOCKSTEP_DRIVER_CALL(4000, cuLaunchKernel, CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                     unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes, CUstream stream,
                     void** arguments, void** extra);
LOCKSTEP_DRIVER_CALL(9000, cuLaunchCooperativeKernel, CUfunction function, unsigned grid_x, unsigned grid_y,
                     unsigned grid_z, unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                     CUstream stream, void** arguments);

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
LOCKSTEP_DRIVER_CALL(6000, cuStreamAttachMemAsync, CUstream stream, CUdeviceptr memory, size_t bytes, unsigned flags);
LOCKSTEP_DRIVER_CALL(8000, cuMemRangeGetAttribute, void* data, size_t data_bytes, CUmem_range_attribute attribute,
                     CUdeviceptr memory, size_t bytes);
LOCKSTEP_DRIVER_CALL(8000, cuMemRangeGetAttributes, void** data, size_t* data_bytes, CUmem_range_attribute* attributes,
                     size_t count, CUdeviceptr memory, size_t bytes);
LOCKSTEP_DRIVER_CALL(11020, cuMemAllocAsync, CUdeviceptr* memory, size_t bytes, CUstream stream);
LOCKSTEP_DRIVER_CALL(11020, cuMemAllocFromPoolAsync, CUdeviceptr* memory, size_t bytes, CUmemoryPool pool,
                     CUstream stream);
LOCKSTEP_DRIVER_CALL(11020, cuMemFreeAsync, CUdeviceptr memory, CUstream stream);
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
LOCKSTEP_DRIVER_CALL(2000, cuStreamQuery, CUstream stream);
LOCKSTEP_DRIVER_CALL(2000, cuStreamSynchronize, CUstream stream);
LOCKSTEP_DRIVER_CALL(5050, cuStreamGetPriority, CUstream stream, int* priority);
LOCKSTEP_DRIVER_CALL(5050, cuStreamGetFlags, CUstream stream, unsigned* flags);
LOCKSTEP_DRIVER_CALL(12000, cuStreamGetId, CUstream stream, unsigned long long* id);
LOCKSTEP_DRIVER_CALL(12080, cuStreamGetDevice, CUstream stream, CUdevice* device);
LOCKSTEP_DRIVER_CALL(9020, cuStreamGetCtx, CUstream stream, CUcontext* context);
LOCKSTEP_DRIVER_CALL(12050, cuStreamGetCtx_v2, CUstream stream, CUcontext* context, CUgreenCtx* green);
LOCKSTEP_DRIVER_CALL(11000, cuStreamGetAttribute, CUstream stream, CUstreamAttrID attribute, CUstreamAttrValue* value);
LOCKSTEP_DRIVER_CALL(11000, cuStreamSetAttribute, CUstream stream, CUstreamAttrID attribute,
                     const CUstreamAttrValue* value);
LOCKSTEP_DRIVER_CALL(11000, cuStreamCopyAttributes, CUstream to, CUstream from);
LOCKSTEP_DRIVER_CALL(10000, cuStreamIsCapturing, CUstream stream, CUstreamCaptureStatus* status);
LOCKSTEP_DRIVER_CALL(10010, cuThreadExchangeStreamCaptureMode, CUstreamCaptureMode* mode);
LOCKSTEP_DRIVER_CALL(3020, cuStreamWaitEvent, CUstream stream, CUevent event, unsigned flags);
LOCKSTEP_DRIVER_CALL(10000, cuLaunchHostFunc, CUstream stream, CUhostFn function, void* data);
LOCKSTEP_DRIVER_CALL(5000, cuStreamAddCallback, CUstream stream, CUstreamCallback callback, void* data, unsigned flags);
LOCKSTEP_DRIVER_CALL(2000, cuEventCreate, CUevent* event, unsigned flags);
LOCKSTEP_DRIVER_CALL(4000, cuEventDestroy, CUevent event);
LOCKSTEP_DRIVER_CALL(2000, cuEventQuery, CUevent event);
LOCKSTEP_DRIVER_CALL(2000, cuEventSynchronize, CUevent event);
LOCKSTEP_DRIVER_CALL(2000, cuEventRecord, CUevent event, CUstream stream);
LOCKSTEP_DRIVER_CALL(11010, cuEventRecordWithFlags, CUevent event, CUstream stream, unsigned flags);
LOCKSTEP_DRIVER_CALL(12080, cuEventElapsedTime, float* milliseconds, CUevent start, CUevent end);

LOCKSTEP_DRIVER_CALL_TWICE(12000, cuGetProcAddress, "_ptsz", const char* name, void** function, int version,
                           cuuint64_t flags, CUdriverProcAddressQueryResult* status);
