// The one device, its limits and its settings.
#pragma once

#include <lockstep/cpu/api/device_attributes.h>
#include <lockstep/cpu/api/device_properties.h>
#include <lockstep/cpu/runtime_types.h>

#define cudaDeviceScheduleAuto 0
#define cudaDeviceScheduleSpin 1
#define cudaDeviceScheduleYield 2
#define cudaDeviceScheduleBlockingSync 4
#define cudaDeviceBlockingSync 4
#define cudaDeviceScheduleMask 7
#define cudaDeviceMapHost 8
#define cudaDeviceLmemResizeToMax 16
#define cudaDeviceSyncMemops 128
#define cudaDeviceMask 255
#define cudaInitDeviceFlagsAreValid 1
#define cudaPeerAccessDefault 0

enum cudaComputeMode {
  cudaComputeModeDefault = 0,
  cudaComputeModeExclusive = 1,
  cudaComputeModeProhibited = 2,
  cudaComputeModeExclusiveProcess = 3,
};

enum cudaLimit {
  cudaLimitStackSize = 0,
  cudaLimitPrintfFifoSize = 1,
  cudaLimitMallocHeapSize = 2,
  cudaLimitDevRuntimeSyncDepth = 3,
  cudaLimitDevRuntimePendingLaunchCount = 4,
  cudaLimitMaxL2FetchGranularity = 5,
  cudaLimitPersistingL2CacheSize = 6,
};

enum cudaFuncCache {
  cudaFuncCachePreferNone = 0,
  cudaFuncCachePreferShared = 1,
  cudaFuncCachePreferL1 = 2,
  cudaFuncCachePreferEqual = 3,
};

enum cudaSharedMemConfig {
  cudaSharedMemBankSizeDefault = 0,
  cudaSharedMemBankSizeFourByte = 1,
  cudaSharedMemBankSizeEightByte = 2,
};

enum cudaDeviceP2PAttr {
  cudaDevP2PAttrPerformanceRank = 1,
  cudaDevP2PAttrAccessSupported = 2,
  cudaDevP2PAttrNativeAtomicSupported = 3,
  cudaDevP2PAttrCudaArrayAccessSupported = 4,
  cudaDevP2PAttrOnlyPartialNativeAtomicSupported = 5,
};

enum cudaAtomicOperation {
  cudaAtomicOperationIntegerAdd = 0,
  cudaAtomicOperationIntegerMin = 1,
  cudaAtomicOperationIntegerMax = 2,
  cudaAtomicOperationIntegerIncrement = 3,
  cudaAtomicOperationIntegerDecrement = 4,
  cudaAtomicOperationAnd = 5,
  cudaAtomicOperationOr = 6,
  cudaAtomicOperationXOR = 7,
  cudaAtomicOperationExchange = 8,
  cudaAtomicOperationCAS = 9,
  cudaAtomicOperationFloatAdd = 10,
  cudaAtomicOperationFloatMin = 11,
  cudaAtomicOperationFloatMax = 12,
};

enum cudaAtomicOperationCapability {
  cudaAtomicCapabilitySigned = 1,
  cudaAtomicCapabilityUnsigned = 2,
  cudaAtomicCapabilityReduction = 4,
  cudaAtomicCapabilityScalar32 = 8,
  cudaAtomicCapabilityScalar64 = 16,
  cudaAtomicCapabilityScalar128 = 32,
  cudaAtomicCapabilityVector32x4 = 64,
};

LOCKSTEP_CALL(cudaDriverGetVersion, int* version);
LOCKSTEP_CALL(cudaRuntimeGetVersion, int* version);

LOCKSTEP_CALL(cudaGetDeviceCount, int* count);
LOCKSTEP_CALL(cudaGetDevice, int* device);
LOCKSTEP_CALL(cudaSetDevice, int device);
LOCKSTEP_CALL(cudaInitDevice, int device, unsigned device_flags, unsigned flags);
LOCKSTEP_CALL(cudaChooseDevice, int* device, const struct cudaDeviceProp* wanted);
LOCKSTEP_CALL(cudaSetValidDevices, int* devices, int count);

LOCKSTEP_CALL(cudaGetDeviceProperties, struct cudaDeviceProp* properties, int device);
LOCKSTEP_CALL(cudaDeviceGetAttribute, int* value, enum cudaDeviceAttr attribute, int device);
LOCKSTEP_CALL(cudaDeviceGetPCIBusId, char* id, int length, int device);
LOCKSTEP_CALL(cudaDeviceGetByPCIBusId, int* device, const char* id);

LOCKSTEP_CALL(cudaDeviceCanAccessPeer, int* can_access, int device, int peer);
LOCKSTEP_CALL(cudaDeviceEnablePeerAccess, int peer, unsigned flags);
LOCKSTEP_CALL(cudaDeviceDisablePeerAccess, int peer);
LOCKSTEP_CALL(cudaDeviceGetP2PAttribute, int* value, enum cudaDeviceP2PAttr attribute, int from, int to);

// Settings are checked and remembered. Only the size of the kernels' heap changes what a program does.
LOCKSTEP_CALL(cudaSetDeviceFlags, unsigned flags);
LOCKSTEP_CALL(cudaGetDeviceFlags, unsigned* flags);
LOCKSTEP_CALL(cudaDeviceSetLimit, enum cudaLimit limit, size_t value);
LOCKSTEP_CALL(cudaDeviceGetLimit, size_t* value, enum cudaLimit limit);
LOCKSTEP_CALL(cudaDeviceSetCacheConfig, enum cudaFuncCache config);
LOCKSTEP_CALL(cudaDeviceGetCacheConfig, enum cudaFuncCache* config);
LOCKSTEP_CALL(cudaDeviceSetSharedMemConfig, enum cudaSharedMemConfig config);
LOCKSTEP_CALL(cudaDeviceGetSharedMemConfig, enum cudaSharedMemConfig* config);
LOCKSTEP_CALL(cudaCtxResetPersistingL2Cache, void);

LOCKSTEP_CALL(cudaDeviceSynchronize, void);

/// Frees all memory, streams and events. Unlike on a GPU, `__device__` variables keep their values.
/// As on a GPU, it does not bring the device back after a kernel's fault.
LOCKSTEP_CALL(cudaDeviceReset, void);

// The names that CUDA had up to version 12.
LOCKSTEP_HELPER cudaError_t cudaThreadSynchronize(void) { return cudaDeviceSynchronize(); }
LOCKSTEP_HELPER cudaError_t cudaThreadExit(void) { return cudaDeviceReset(); }

#define LOCKSTEP_FEATURE "queries of atomics between devices and the host"
LOCKSTEP_LACKING_CALL(cudaDeviceGetHostAtomicCapabilities, unsigned* capabilities,
                      const enum cudaAtomicOperation* operations, unsigned count, int device);
LOCKSTEP_LACKING_CALL(cudaDeviceGetP2PAtomicCapabilities, unsigned* capabilities,
                      const enum cudaAtomicOperation* operations, unsigned count, int from, int to);
#undef LOCKSTEP_FEATURE
