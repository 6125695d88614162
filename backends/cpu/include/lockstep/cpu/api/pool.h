// Stream-ordered allocation. A pool counts and limits its memory, and keeps none once its stream has freed it.
#pragma once

#include <lockstep/cpu/runtime_types.h>

#define cudaMemPoolCreateUsageHwDecompress 0x2

enum cudaMemPoolAttr {
  cudaMemPoolReuseFollowEventDependencies = 1,
  cudaMemPoolReuseAllowOpportunistic = 2,
  cudaMemPoolReuseAllowInternalDependencies = 3,
  cudaMemPoolAttrReleaseThreshold = 4,
  cudaMemPoolAttrReservedMemCurrent = 5,
  cudaMemPoolAttrReservedMemHigh = 6,
  cudaMemPoolAttrUsedMemCurrent = 7,
  cudaMemPoolAttrUsedMemHigh = 8,
};

enum cudaMemAllocationType {
  cudaMemAllocationTypeInvalid = 0,
  cudaMemAllocationTypePinned = 1,
  cudaMemAllocationTypeManaged = 2,
  cudaMemAllocationTypeMax = 0x7FFFFFFF,
};

enum cudaMemAllocationHandleType {
  cudaMemHandleTypeNone = 0,
  cudaMemHandleTypePosixFileDescriptor = 1,
  cudaMemHandleTypeWin32 = 2,
  cudaMemHandleTypeWin32Kmt = 4,
  cudaMemHandleTypeFabric = 8,
};

enum cudaMemAccessFlags {
  cudaMemAccessFlagsProtNone = 0,
  cudaMemAccessFlagsProtRead = 1,
  cudaMemAccessFlagsProtReadWrite = 3,
};

struct cudaMemAccessDesc {
  struct cudaMemLocation location;
  enum cudaMemAccessFlags flags;
};

struct cudaMemPoolProps {
  enum cudaMemAllocationType allocType;
  enum cudaMemAllocationHandleType handleTypes;
  struct cudaMemLocation location;
  void* win32SecurityAttributes;
  size_t maxSize;
  unsigned short usage;
  unsigned char reserved[54];
};

LOCKSTEP_CALL_PTSZ(cudaMallocAsync, void** memory, size_t bytes, cudaStream_t stream);
LOCKSTEP_CALL_PTSZ(cudaMallocFromPoolAsync, void** memory, size_t bytes, cudaMemPool_t pool, cudaStream_t stream);
LOCKSTEP_CALL_PTSZ(cudaFreeAsync, void* memory, cudaStream_t stream);

LOCKSTEP_CALL(cudaDeviceGetDefaultMemPool, cudaMemPool_t* pool, int device);
LOCKSTEP_CALL(cudaDeviceGetMemPool, cudaMemPool_t* pool, int device);
LOCKSTEP_CALL(cudaDeviceSetMemPool, int device, cudaMemPool_t pool);

LOCKSTEP_CALL(cudaMemPoolCreate, cudaMemPool_t* pool, const struct cudaMemPoolProps* properties);
LOCKSTEP_CALL(cudaMemPoolDestroy, cudaMemPool_t pool);
LOCKSTEP_CALL(cudaMemPoolTrimTo, cudaMemPool_t pool, size_t bytes_to_keep);
LOCKSTEP_CALL(cudaMemPoolSetAttribute, cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void* value);
LOCKSTEP_CALL(cudaMemPoolGetAttribute, cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void* value);
LOCKSTEP_CALL(cudaMemPoolSetAccess, cudaMemPool_t pool, const struct cudaMemAccessDesc* accesses, size_t count);
LOCKSTEP_CALL(cudaMemPoolGetAccess, enum cudaMemAccessFlags* flags, cudaMemPool_t pool,
              struct cudaMemLocation* location);

#define LOCKSTEP_FEATURE "pools chosen by location"
LOCKSTEP_LACKING_CALL(cudaMemGetDefaultMemPool, cudaMemPool_t* pool, struct cudaMemLocation* location,
                      enum cudaMemAllocationType type);
LOCKSTEP_LACKING_CALL(cudaMemGetMemPool, cudaMemPool_t* pool, struct cudaMemLocation* location,
                      enum cudaMemAllocationType type);
LOCKSTEP_LACKING_CALL(cudaMemSetMemPool, struct cudaMemLocation* location, enum cudaMemAllocationType type,
                      cudaMemPool_t pool);
#undef LOCKSTEP_FEATURE
