// The driver's calls that the CPU lacks, as in calls.inc.

#define LOCKSTEP_FEATURE "graphs with semaphores or stream values"
LOCKSTEP_LACKING_DRIVER_CALL(11020, cuGraphAddExternalSemaphoresSignalNode, "", CUgraphNode*, CUgraph,
                             const CUgraphNode*, size_t, const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS*);
LOCKSTEP_LACKING_DRIVER_CALL(11020, cuGraphExternalSemaphoresSignalNodeGetParams, "", CUgraphNode,
                             CUDA_EXT_SEM_SIGNAL_NODE_PARAMS*);
LOCKSTEP_LACKING_DRIVER_CALL(11020, cuGraphExternalSemaphoresSignalNodeSetParams, "", CUgraphNode,
                             const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS*);
LOCKSTEP_LACKING_DRIVER_CALL(11020, cuGraphAddExternalSemaphoresWaitNode, "", CUgraphNode*, CUgraph, const CUgraphNode*,
                             size_t, const CUDA_EXT_SEM_WAIT_NODE_PARAMS*);
LOCKSTEP_LACKING_DRIVER_CALL(11020, cuGraphExternalSemaphoresWaitNodeGetParams, "", CUgraphNode,
                             CUDA_EXT_SEM_WAIT_NODE_PARAMS*);
LOCKSTEP_LACKING_DRIVER_CALL(11020, cuGraphExternalSemaphoresWaitNodeSetParams, "", CUgraphNode,
                             const CUDA_EXT_SEM_WAIT_NODE_PARAMS*);
LOCKSTEP_LACKING_DRIVER_CALL(11070, cuGraphAddBatchMemOpNode, "", CUgraphNode*, CUgraph, const CUgraphNode*, size_t,
                             const CUDA_BATCH_MEM_OP_NODE_PARAMS*);
LOCKSTEP_LACKING_DRIVER_CALL(11070, cuGraphBatchMemOpNodeGetParams, "", CUgraphNode, CUDA_BATCH_MEM_OP_NODE_PARAMS*);
LOCKSTEP_LACKING_DRIVER_CALL(11070, cuGraphBatchMemOpNodeSetParams, "", CUgraphNode,
                             const CUDA_BATCH_MEM_OP_NODE_PARAMS*);
LOCKSTEP_LACKING_DRIVER_CALL(11070, cuGraphExecBatchMemOpNodeSetParams, "", CUgraphExec, CUgraphNode,
                             const CUDA_BATCH_MEM_OP_NODE_PARAMS*);
LOCKSTEP_LACKING_DRIVER_CALL(11020, cuGraphExecExternalSemaphoresSignalNodeSetParams, "", CUgraphExec, CUgraphNode,
                             const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS*);
LOCKSTEP_LACKING_DRIVER_CALL(11020, cuGraphExecExternalSemaphoresWaitNodeSetParams, "", CUgraphExec, CUgraphNode,
                             const CUDA_EXT_SEM_WAIT_NODE_PARAMS*);
#undef LOCKSTEP_FEATURE

#define LOCKSTEP_FEATURE "texture references and sparse arrays"
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuModuleGetTexRef, "", CUtexref*, CUmodule, const char*);
LOCKSTEP_LACKING_DRIVER_CALL(3000, cuModuleGetSurfRef, "", CUsurfref*, CUmodule, const char*);
LOCKSTEP_LACKING_DRIVER_CALL(11010, cuArrayGetSparseProperties, "", CUDA_ARRAY_SPARSE_PROPERTIES*, CUarray);
LOCKSTEP_LACKING_DRIVER_CALL(11010, cuMipmappedArrayGetSparseProperties, "", CUDA_ARRAY_SPARSE_PROPERTIES*,
                             CUmipmappedArray);
LOCKSTEP_LACKING_DRIVER_CALL(11060, cuArrayGetMemoryRequirements, "", CUDA_ARRAY_MEMORY_REQUIREMENTS*, CUarray,
                             CUdevice);
LOCKSTEP_LACKING_DRIVER_CALL(11060, cuMipmappedArrayGetMemoryRequirements, "", CUDA_ARRAY_MEMORY_REQUIREMENTS*,
                             CUmipmappedArray, CUdevice);
LOCKSTEP_LACKING_DRIVER_CALL(11020, cuArrayGetPlane, "", CUarray*, CUarray, unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(11010, cuMemMapArrayAsync, "_ptsz", CUarrayMapInfo*, unsigned, CUstream);
LOCKSTEP_LACKING_DRIVER_CALL(10000, cuExternalMemoryGetMappedMipmappedArray, "", CUmipmappedArray*, CUexternalMemory,
                             const CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC*);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuParamSetTexRef, "", CUfunction, int, CUtexref);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuTexRefSetArray, "", CUtexref, CUarray, unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(5000, cuTexRefSetMipmappedArray, "", CUtexref, CUmipmappedArray, unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(3020, cuTexRefSetAddress, "", size_t*, CUtexref, CUdeviceptr, size_t);
LOCKSTEP_LACKING_DRIVER_CALL(4010, cuTexRefSetAddress2D, "", CUtexref, const CUDA_ARRAY_DESCRIPTOR*, CUdeviceptr,
                             size_t);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuTexRefSetFormat, "", CUtexref, CUarray_format, int);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuTexRefSetAddressMode, "", CUtexref, int, CUaddress_mode);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuTexRefSetFilterMode, "", CUtexref, CUfilter_mode);
LOCKSTEP_LACKING_DRIVER_CALL(5000, cuTexRefSetMipmapFilterMode, "", CUtexref, CUfilter_mode);
LOCKSTEP_LACKING_DRIVER_CALL(5000, cuTexRefSetMipmapLevelBias, "", CUtexref, float);
LOCKSTEP_LACKING_DRIVER_CALL(5000, cuTexRefSetMipmapLevelClamp, "", CUtexref, float, float);
LOCKSTEP_LACKING_DRIVER_CALL(5000, cuTexRefSetMaxAnisotropy, "", CUtexref, unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(8000, cuTexRefSetBorderColor, "", CUtexref, float*);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuTexRefSetFlags, "", CUtexref, unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(3020, cuTexRefGetAddress, "", CUdeviceptr*, CUtexref);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuTexRefGetArray, "", CUarray*, CUtexref);
LOCKSTEP_LACKING_DRIVER_CALL(5000, cuTexRefGetMipmappedArray, "", CUmipmappedArray*, CUtexref);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuTexRefGetAddressMode, "", CUaddress_mode*, CUtexref, int);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuTexRefGetFilterMode, "", CUfilter_mode*, CUtexref);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuTexRefGetFormat, "", CUarray_format*, int*, CUtexref);
LOCKSTEP_LACKING_DRIVER_CALL(5000, cuTexRefGetMipmapFilterMode, "", CUfilter_mode*, CUtexref);
LOCKSTEP_LACKING_DRIVER_CALL(5000, cuTexRefGetMipmapLevelBias, "", float*, CUtexref);
LOCKSTEP_LACKING_DRIVER_CALL(5000, cuTexRefGetMipmapLevelClamp, "", float*, float*, CUtexref);
LOCKSTEP_LACKING_DRIVER_CALL(5000, cuTexRefGetMaxAnisotropy, "", int*, CUtexref);
LOCKSTEP_LACKING_DRIVER_CALL(8000, cuTexRefGetBorderColor, "", float*, CUtexref);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuTexRefGetFlags, "", unsigned*, CUtexref);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuTexRefCreate, "", CUtexref*);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuTexRefDestroy, "", CUtexref);
LOCKSTEP_LACKING_DRIVER_CALL(3000, cuSurfRefSetArray, "", CUsurfref, CUarray, unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(3000, cuSurfRefGetArray, "", CUarray*, CUsurfref);
LOCKSTEP_LACKING_DRIVER_CALL(3000, cuGraphicsSubResourceGetMappedArray, "", CUarray*, CUgraphicsResource, unsigned,
                             unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(5000, cuGraphicsResourceGetMappedMipmappedArray, "", CUmipmappedArray*,
                             CUgraphicsResource);
#undef LOCKSTEP_FEATURE

#define LOCKSTEP_FEATURE "sharing with other APIs or devices"
LOCKSTEP_LACKING_DRIVER_CALL(10000, cuDeviceGetLuid, "", char*, unsigned*, CUdevice);
LOCKSTEP_LACKING_DRIVER_CALL(10020, cuDeviceGetNvSciSyncAttributes, "", void*, CUdevice, int);
LOCKSTEP_LACKING_DRIVER_CALL(11030, cuFlushGPUDirectRDMAWrites, "", CUflushGPUDirectRDMAWritesTarget,
                             CUflushGPUDirectRDMAWritesScope);
LOCKSTEP_LACKING_DRIVER_CALL(11070, cuMemGetHandleForAddressRange, "", void*, CUdeviceptr, size_t, CUmemRangeHandleType,
                             unsigned long long);
LOCKSTEP_LACKING_DRIVER_CALL(12010, cuMulticastCreate, "", CUmemGenericAllocationHandle*, const CUmulticastObjectProp*);
LOCKSTEP_LACKING_DRIVER_CALL(12010, cuMulticastAddDevice, "", CUmemGenericAllocationHandle, CUdevice);
LOCKSTEP_LACKING_DRIVER_CALL(12010, cuMulticastBindMem, "", CUmemGenericAllocationHandle, size_t,
                             CUmemGenericAllocationHandle, size_t, size_t, unsigned long long);
LOCKSTEP_LACKING_DRIVER_CALL(12010, cuMulticastBindAddr, "", CUmemGenericAllocationHandle, size_t, CUdeviceptr, size_t,
                             unsigned long long);
LOCKSTEP_LACKING_DRIVER_CALL(12010, cuMulticastUnbind, "", CUmemGenericAllocationHandle, CUdevice, size_t, size_t);
LOCKSTEP_LACKING_DRIVER_CALL(12010, cuMulticastGetGranularity, "", size_t*, const CUmulticastObjectProp*,
                             CUmulticastGranularity_flags);
LOCKSTEP_LACKING_DRIVER_CALL(10000, cuImportExternalMemory, "", CUexternalMemory*,
                             const CUDA_EXTERNAL_MEMORY_HANDLE_DESC*);
LOCKSTEP_LACKING_DRIVER_CALL(10000, cuExternalMemoryGetMappedBuffer, "", CUdeviceptr*, CUexternalMemory,
                             const CUDA_EXTERNAL_MEMORY_BUFFER_DESC*);
LOCKSTEP_LACKING_DRIVER_CALL(10000, cuDestroyExternalMemory, "", CUexternalMemory);
LOCKSTEP_LACKING_DRIVER_CALL(10000, cuImportExternalSemaphore, "", CUexternalSemaphore*,
                             const CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC*);
LOCKSTEP_LACKING_DRIVER_CALL(10000, cuSignalExternalSemaphoresAsync, "_ptsz", const CUexternalSemaphore*,
                             const CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS*, unsigned, CUstream);
LOCKSTEP_LACKING_DRIVER_CALL(10000, cuWaitExternalSemaphoresAsync, "_ptsz", const CUexternalSemaphore*,
                             const CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS*, unsigned, CUstream);
LOCKSTEP_LACKING_DRIVER_CALL(10000, cuDestroyExternalSemaphore, "", CUexternalSemaphore);
LOCKSTEP_LACKING_DRIVER_CALL(3000, cuGraphicsUnregisterResource, "", CUgraphicsResource);
LOCKSTEP_LACKING_DRIVER_CALL(3020, cuGraphicsResourceGetMappedPointer, "", CUdeviceptr*, size_t*, CUgraphicsResource);
LOCKSTEP_LACKING_DRIVER_CALL(6050, cuGraphicsResourceSetMapFlags, "", CUgraphicsResource, unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(3000, cuGraphicsMapResources, "_ptsz", unsigned, CUgraphicsResource*, CUstream);
LOCKSTEP_LACKING_DRIVER_CALL(3000, cuGraphicsUnmapResources, "_ptsz", unsigned, CUgraphicsResource*, CUstream);
#undef LOCKSTEP_FEATURE

#define LOCKSTEP_FEATURE "tensor maps and clusters"
LOCKSTEP_LACKING_DRIVER_CALL(11070, cuOccupancyMaxPotentialClusterSize, "", int*, CUfunction, const CUlaunchConfig*);
LOCKSTEP_LACKING_DRIVER_CALL(11070, cuOccupancyMaxActiveClusters, "", int*, CUfunction, const CUlaunchConfig*);
LOCKSTEP_LACKING_DRIVER_CALL(12000, cuTensorMapEncodeTiled, "", CUtensorMap*, CUtensorMapDataType, cuuint32_t, void*,
                             const cuuint64_t*, const cuuint64_t*, const cuuint32_t*, const cuuint32_t*,
                             CUtensorMapInterleave, CUtensorMapSwizzle, CUtensorMapL2promotion,
                             CUtensorMapFloatOOBfill);
LOCKSTEP_LACKING_DRIVER_CALL(12000, cuTensorMapEncodeIm2col, "", CUtensorMap*, CUtensorMapDataType, cuuint32_t, void*,
                             const cuuint64_t*, const cuuint64_t*, const int*, const int*, cuuint32_t, cuuint32_t,
                             const cuuint32_t*, CUtensorMapInterleave, CUtensorMapSwizzle, CUtensorMapL2promotion,
                             CUtensorMapFloatOOBfill);
LOCKSTEP_LACKING_DRIVER_CALL(12080, cuTensorMapEncodeIm2colWide, "", CUtensorMap*, CUtensorMapDataType, cuuint32_t,
                             void*, const cuuint64_t*, const cuuint64_t*, int, int, cuuint32_t, cuuint32_t,
                             const cuuint32_t*, CUtensorMapInterleave, CUtensorMapIm2ColWideMode, CUtensorMapSwizzle,
                             CUtensorMapL2promotion, CUtensorMapFloatOOBfill);
LOCKSTEP_LACKING_DRIVER_CALL(12000, cuTensorMapReplaceAddress, "", CUtensorMap*, void*);
#undef LOCKSTEP_FEATURE

#define LOCKSTEP_FEATURE "green contexts"
LOCKSTEP_LACKING_DRIVER_CALL(11040, cuDeviceGetExecAffinitySupport, "", int*, CUexecAffinityType, CUdevice);
LOCKSTEP_LACKING_DRIVER_CALL(11040, cuCtxGetExecAffinity, "", CUexecAffinityParam*, CUexecAffinityType);
LOCKSTEP_LACKING_DRIVER_CALL(12040, cuGreenCtxCreate, "", CUgreenCtx*, CUdevResourceDesc, CUdevice, unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(12040, cuGreenCtxDestroy, "", CUgreenCtx);
LOCKSTEP_LACKING_DRIVER_CALL(12040, cuCtxFromGreenCtx, "", CUcontext*, CUgreenCtx);
LOCKSTEP_LACKING_DRIVER_CALL(12040, cuDeviceGetDevResource, "", CUdevice, CUdevResource*, CUdevResourceType);
LOCKSTEP_LACKING_DRIVER_CALL(12040, cuCtxGetDevResource, "", CUcontext, CUdevResource*, CUdevResourceType);
LOCKSTEP_LACKING_DRIVER_CALL(12040, cuGreenCtxGetDevResource, "", CUgreenCtx, CUdevResource*, CUdevResourceType);
LOCKSTEP_LACKING_DRIVER_CALL(12040, cuDevSmResourceSplitByCount, "", CUdevResource*, unsigned*, const CUdevResource*,
                             CUdevResource*, unsigned, unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(12040, cuDevResourceGenerateDesc, "", CUdevResourceDesc*, CUdevResource*, unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(12040, cuGreenCtxRecordEvent, "", CUgreenCtx, CUevent);
LOCKSTEP_LACKING_DRIVER_CALL(12040, cuGreenCtxWaitEvent, "", CUgreenCtx, CUevent);
LOCKSTEP_LACKING_DRIVER_CALL(12040, cuStreamGetGreenCtx, "", CUstream, CUgreenCtx*);
LOCKSTEP_LACKING_DRIVER_CALL(12050, cuGreenCtxStreamCreate, "", CUstream*, CUgreenCtx, unsigned, int);
LOCKSTEP_LACKING_DRIVER_CALL(12090, cuGreenCtxGetId, "", CUgreenCtx, unsigned long long*);
#undef LOCKSTEP_FEATURE

#define LOCKSTEP_FEATURE "launches as before CUDA 4"
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuCtxAttach, "", CUcontext*, unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuCtxDetach, "", CUcontext);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuFuncSetBlockShape, "", CUfunction, int, int, int);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuFuncSetSharedSize, "", CUfunction, unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuParamSetSize, "", CUfunction, unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuParamSeti, "", CUfunction, int, unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuParamSetf, "", CUfunction, int, float);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuParamSetv, "", CUfunction, int, void*, unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuLaunch, "", CUfunction);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuLaunchGrid, "", CUfunction, int, int);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuLaunchGridAsync, "", CUfunction, int, int, CUstream);
#undef LOCKSTEP_FEATURE

#define LOCKSTEP_FEATURE "the driver's rarer calls"
LOCKSTEP_LACKING_DRIVER_CALL(13000, cuDeviceGetHostAtomicCapabilities, "", unsigned*, const CUatomicOperation*,
                             unsigned, CUdevice);
LOCKSTEP_LACKING_DRIVER_CALL(2000, cuDeviceGetProperties, "", CUdevprop*, CUdevice);
LOCKSTEP_LACKING_DRIVER_CALL(12050, cuCtxRecordEvent, "", CUcontext, CUevent);
LOCKSTEP_LACKING_DRIVER_CALL(12050, cuCtxWaitEvent, "", CUcontext, CUevent);
LOCKSTEP_LACKING_DRIVER_CALL(12000, cuLibraryGetUnifiedFunction, "", void**, CUlibrary, const char*);
LOCKSTEP_LACKING_DRIVER_CALL(12040, cuDeviceRegisterAsyncNotification, "", CUdevice, CUasyncCallback, void*,
                             CUasyncCallbackHandle*);
LOCKSTEP_LACKING_DRIVER_CALL(12040, cuDeviceUnregisterAsyncNotification, "", CUdevice, CUasyncCallbackHandle);
LOCKSTEP_LACKING_DRIVER_CALL(13000, cuMemcpyBatchAsync, "_ptsz", CUdeviceptr*, CUdeviceptr*, size_t*, size_t,
                             CUmemcpyAttributes*, size_t*, size_t, CUstream);
LOCKSTEP_LACKING_DRIVER_CALL(13000, cuMemcpy3DBatchAsync, "_ptsz", size_t, CUDA_MEMCPY3D_BATCH_OP*, unsigned long long,
                             CUstream);
LOCKSTEP_LACKING_DRIVER_CALL(12060, cuMemBatchDecompressAsync, "_ptsz", CUmemDecompressParams*, size_t, unsigned,
                             size_t*, CUstream);
LOCKSTEP_LACKING_DRIVER_CALL(13000, cuMemGetDefaultMemPool, "", CUmemoryPool*, CUmemLocation*, CUmemAllocationType);
LOCKSTEP_LACKING_DRIVER_CALL(13000, cuMemGetMemPool, "", CUmemoryPool*, CUmemLocation*, CUmemAllocationType);
LOCKSTEP_LACKING_DRIVER_CALL(13000, cuMemSetMemPool, "", CUmemLocation*, CUmemAllocationType, CUmemoryPool);
LOCKSTEP_LACKING_DRIVER_CALL(13000, cuMemPrefetchBatchAsync, "_ptsz", CUdeviceptr*, size_t*, size_t, CUmemLocation*,
                             size_t*, size_t, unsigned long long, CUstream);
LOCKSTEP_LACKING_DRIVER_CALL(13000, cuMemDiscardBatchAsync, "_ptsz", CUdeviceptr*, size_t*, size_t, unsigned long long,
                             CUstream);
LOCKSTEP_LACKING_DRIVER_CALL(13000, cuMemDiscardAndPrefetchBatchAsync, "_ptsz", CUdeviceptr*, size_t*, size_t,
                             CUmemLocation*, size_t*, size_t, unsigned long long, CUstream);
LOCKSTEP_LACKING_DRIVER_CALL(9000, cuLaunchCooperativeKernelMultiDevice, "", CUDA_LAUNCH_PARAMS*, unsigned, unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(13000, cuDeviceGetP2PAtomicCapabilities, "", unsigned*, const CUatomicOperation*, unsigned,
                             CUdevice, CUdevice);
LOCKSTEP_LACKING_DRIVER_CALL(12010, cuCoredumpGetAttribute, "", CUcoredumpSettings, void*, size_t*);
LOCKSTEP_LACKING_DRIVER_CALL(12010, cuCoredumpGetAttributeGlobal, "", CUcoredumpSettings, void*, size_t*);
LOCKSTEP_LACKING_DRIVER_CALL(12010, cuCoredumpSetAttribute, "", CUcoredumpSettings, void*, size_t*);
LOCKSTEP_LACKING_DRIVER_CALL(12010, cuCoredumpSetAttributeGlobal, "", CUcoredumpSettings, void*, size_t*);
LOCKSTEP_LACKING_DRIVER_CALL(3000, cuGetExportTable, "", const void**, const CUuuid*);
LOCKSTEP_LACKING_DRIVER_CALL(12090, cuLogsRegisterCallback, "", CUlogsCallback, void*, CUlogsCallbackHandle*);
LOCKSTEP_LACKING_DRIVER_CALL(12090, cuLogsUnregisterCallback, "", CUlogsCallbackHandle);
LOCKSTEP_LACKING_DRIVER_CALL(12090, cuLogsCurrent, "", CUlogIterator*, unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(12090, cuLogsDumpToFile, "", CUlogIterator*, const char*, unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(12090, cuLogsDumpToMemory, "", CUlogIterator*, char*, size_t*, unsigned);
LOCKSTEP_LACKING_DRIVER_CALL(12080, cuCheckpointProcessGetRestoreThreadId, "", int, int*);
LOCKSTEP_LACKING_DRIVER_CALL(12080, cuCheckpointProcessGetState, "", int, CUprocessState*);
LOCKSTEP_LACKING_DRIVER_CALL(12080, cuCheckpointProcessLock, "", int, CUcheckpointLockArgs*);
LOCKSTEP_LACKING_DRIVER_CALL(12080, cuCheckpointProcessCheckpoint, "", int, CUcheckpointCheckpointArgs*);
LOCKSTEP_LACKING_DRIVER_CALL(12080, cuCheckpointProcessRestore, "", int, CUcheckpointRestoreArgs*);
LOCKSTEP_LACKING_DRIVER_CALL(12080, cuCheckpointProcessUnlock, "", int, CUcheckpointUnlockArgs*);
#undef LOCKSTEP_FEATURE
