// Memory, events and semaphores that other processes, devices or APIs share.
#pragma once

#include <lockstep/cpu/api/arrays.h>
#include <lockstep/cpu/api/pool.h>

// NOLINTBEGIN(modernize-use-using)

#define CUDA_IPC_HANDLE_SIZE 64
#define cudaIpcMemLazyEnablePeerAccess 0x01
#define cudaExternalMemoryDedicated 0x1
#define cudaExternalSemaphoreSignalSkipNvSciBufMemSync 0x01
#define cudaExternalSemaphoreWaitSkipNvSciBufMemSync 0x02
#define cudaNvSciSyncAttrSignal 0x1
#define cudaNvSciSyncAttrWait 0x2

typedef struct CUexternalMemory_st* cudaExternalMemory_t;
typedef struct CUexternalSemaphore_st* cudaExternalSemaphore_t;
typedef struct cudaGraphicsResource* cudaGraphicsResource_t;

typedef struct cudaIpcEventHandle_st {
  char reserved[64];
} cudaIpcEventHandle_t;

typedef struct cudaIpcMemHandle_st {
  char reserved[64];
} cudaIpcMemHandle_t;

typedef struct cudaMemFabricHandle_st {
  char reserved[64];
} cudaMemFabricHandle_t;

struct cudaMemPoolPtrExportData {
  unsigned char reserved[64];
};

enum cudaExternalMemoryHandleType {
  cudaExternalMemoryHandleTypeOpaqueFd = 1,
  cudaExternalMemoryHandleTypeOpaqueWin32 = 2,
  cudaExternalMemoryHandleTypeOpaqueWin32Kmt = 3,
  cudaExternalMemoryHandleTypeD3D12Heap = 4,
  cudaExternalMemoryHandleTypeD3D12Resource = 5,
  cudaExternalMemoryHandleTypeD3D11Resource = 6,
  cudaExternalMemoryHandleTypeD3D11ResourceKmt = 7,
  cudaExternalMemoryHandleTypeNvSciBuf = 8,
};

struct cudaExternalMemoryHandleDesc {
  enum cudaExternalMemoryHandleType type;
  union {
    int fd;
    struct {
      void* handle;
      const void* name;
    } win32;
    const void* nvSciBufObject;
  } handle;
  unsigned long long size;
  unsigned flags;
  unsigned reserved[16];
};

struct cudaExternalMemoryBufferDesc {
  unsigned long long offset, size;
  unsigned flags;
  unsigned reserved[16];
};

struct cudaExternalMemoryMipmappedArrayDesc {
  unsigned long long offset;
  struct cudaChannelFormatDesc formatDesc;
  struct cudaExtent extent;
  unsigned flags, numLevels;
  unsigned reserved[16];
};

enum cudaExternalSemaphoreHandleType {
  cudaExternalSemaphoreHandleTypeOpaqueFd = 1,
  cudaExternalSemaphoreHandleTypeOpaqueWin32 = 2,
  cudaExternalSemaphoreHandleTypeOpaqueWin32Kmt = 3,
  cudaExternalSemaphoreHandleTypeD3D12Fence = 4,
  cudaExternalSemaphoreHandleTypeD3D11Fence = 5,
  cudaExternalSemaphoreHandleTypeNvSciSync = 6,
  cudaExternalSemaphoreHandleTypeKeyedMutex = 7,
  cudaExternalSemaphoreHandleTypeKeyedMutexKmt = 8,
  cudaExternalSemaphoreHandleTypeTimelineSemaphoreFd = 9,
  cudaExternalSemaphoreHandleTypeTimelineSemaphoreWin32 = 10,
};

struct cudaExternalSemaphoreHandleDesc {
  enum cudaExternalSemaphoreHandleType type;
  union {
    int fd;
    struct {
      void* handle;
      const void* name;
    } win32;
    const void* nvSciSyncObj;
  } handle;
  unsigned flags;
  unsigned reserved[16];
};

struct cudaExternalSemaphoreSignalParams {
  struct {
    struct {
      unsigned long long value;
    } fence;
    union {
      void* fence;
      unsigned long long reserved;
    } nvSciSync;
    struct {
      unsigned long long key;
    } keyedMutex;
    unsigned reserved[12];
  } params;
  unsigned flags;
  unsigned reserved[16];
};

struct cudaExternalSemaphoreWaitParams {
  struct {
    struct {
      unsigned long long value;
    } fence;
    union {
      void* fence;
      unsigned long long reserved;
    } nvSciSync;
    struct {
      unsigned long long key;
      unsigned timeoutMs;
    } keyedMutex;
    unsigned reserved[10];
  } params;
  unsigned flags;
  unsigned reserved[16];
};

enum cudaGraphicsRegisterFlags {
  cudaGraphicsRegisterFlagsNone = 0,
  cudaGraphicsRegisterFlagsReadOnly = 1,
  cudaGraphicsRegisterFlagsWriteDiscard = 2,
  cudaGraphicsRegisterFlagsSurfaceLoadStore = 4,
  cudaGraphicsRegisterFlagsTextureGather = 8,
};

enum cudaGraphicsMapFlags {
  cudaGraphicsMapFlagsNone = 0,
  cudaGraphicsMapFlagsReadOnly = 1,
  cudaGraphicsMapFlagsWriteDiscard = 2,
};

enum cudaGraphicsCubeFace {
  cudaGraphicsCubeFacePositiveX = 0,
  cudaGraphicsCubeFaceNegativeX = 1,
  cudaGraphicsCubeFacePositiveY = 2,
  cudaGraphicsCubeFaceNegativeY = 3,
  cudaGraphicsCubeFacePositiveZ = 4,
  cudaGraphicsCubeFaceNegativeZ = 5,
};

enum cudaFlushGPUDirectRDMAWritesScope {
  cudaFlushGPUDirectRDMAWritesToOwner = 100,
  cudaFlushGPUDirectRDMAWritesToAllDevices = 200,
};

enum cudaFlushGPUDirectRDMAWritesTarget {
  cudaFlushGPUDirectRDMAWritesTargetCurrentDevice = 0,
};

LOCKSTEP_CALL(cudaIpcGetMemHandle, cudaIpcMemHandle_t* handle, void* memory);
LOCKSTEP_CALL(cudaIpcOpenMemHandle, void** memory, cudaIpcMemHandle_t handle, unsigned flags);
LOCKSTEP_CALL(cudaIpcCloseMemHandle, void* memory);
LOCKSTEP_CALL(cudaIpcGetEventHandle, cudaIpcEventHandle_t* handle, cudaEvent_t event);
LOCKSTEP_CALL(cudaIpcOpenEventHandle, cudaEvent_t* event, cudaIpcEventHandle_t handle);

LOCKSTEP_CALL(cudaMemPoolExportToShareableHandle, void* handle, cudaMemPool_t pool,
              enum cudaMemAllocationHandleType type, unsigned flags);
LOCKSTEP_CALL(cudaMemPoolImportFromShareableHandle, cudaMemPool_t* pool, void* handle,
              enum cudaMemAllocationHandleType type, unsigned flags);
LOCKSTEP_CALL(cudaMemPoolExportPointer, struct cudaMemPoolPtrExportData* exported, void* memory);
LOCKSTEP_CALL(cudaMemPoolImportPointer, void** memory, cudaMemPool_t pool, struct cudaMemPoolPtrExportData* exported);

#define LOCKSTEP_FEATURE "sharing with other APIs"
LOCKSTEP_LACKING_CALL(cudaImportExternalMemory, cudaExternalMemory_t* external,
                      const struct cudaExternalMemoryHandleDesc* description);
LOCKSTEP_LACKING_CALL(cudaExternalMemoryGetMappedBuffer, void** memory, cudaExternalMemory_t external,
                      const struct cudaExternalMemoryBufferDesc* description);
LOCKSTEP_LACKING_CALL(cudaExternalMemoryGetMappedMipmappedArray, cudaMipmappedArray_t* mipmap,
                      cudaExternalMemory_t external, const struct cudaExternalMemoryMipmappedArrayDesc* description);
LOCKSTEP_LACKING_CALL(cudaDestroyExternalMemory, cudaExternalMemory_t external);

LOCKSTEP_LACKING_CALL(cudaImportExternalSemaphore, cudaExternalSemaphore_t* semaphore,
                      const struct cudaExternalSemaphoreHandleDesc* description);
LOCKSTEP_LACKING_CALL_PTSZ(cudaSignalExternalSemaphoresAsync, const cudaExternalSemaphore_t* semaphores,
                           const struct cudaExternalSemaphoreSignalParams* parameters, unsigned count,
                           cudaStream_t stream LOCKSTEP_OR(nullptr));
LOCKSTEP_LACKING_CALL_PTSZ(cudaWaitExternalSemaphoresAsync, const cudaExternalSemaphore_t* semaphores,
                           const struct cudaExternalSemaphoreWaitParams* parameters, unsigned count,
                           cudaStream_t stream LOCKSTEP_OR(nullptr));
LOCKSTEP_LACKING_CALL(cudaDestroyExternalSemaphore, cudaExternalSemaphore_t semaphore);
LOCKSTEP_LACKING_CALL(cudaDeviceGetNvSciSyncAttributes, void* attributes, int device, int flags);

LOCKSTEP_LACKING_CALL(cudaGraphicsUnregisterResource, cudaGraphicsResource_t resource);
LOCKSTEP_LACKING_CALL(cudaGraphicsResourceSetMapFlags, cudaGraphicsResource_t resource, unsigned flags);
LOCKSTEP_LACKING_CALL(cudaGraphicsMapResources, int count, cudaGraphicsResource_t* resources,
                      cudaStream_t stream LOCKSTEP_OR(nullptr));
LOCKSTEP_LACKING_CALL(cudaGraphicsUnmapResources, int count, cudaGraphicsResource_t* resources,
                      cudaStream_t stream LOCKSTEP_OR(nullptr));
LOCKSTEP_LACKING_CALL(cudaGraphicsResourceGetMappedPointer, void** memory, size_t* bytes,
                      cudaGraphicsResource_t resource);
LOCKSTEP_LACKING_CALL(cudaGraphicsSubResourceGetMappedArray, cudaArray_t* array, cudaGraphicsResource_t resource,
                      unsigned index, unsigned level);
LOCKSTEP_LACKING_CALL(cudaGraphicsResourceGetMappedMipmappedArray, cudaMipmappedArray_t* mipmap,
                      cudaGraphicsResource_t resource);

LOCKSTEP_LACKING_CALL(cudaDeviceFlushGPUDirectRDMAWrites, enum cudaFlushGPUDirectRDMAWritesTarget target,
                      enum cudaFlushGPUDirectRDMAWritesScope scope);
#undef LOCKSTEP_FEATURE

// NOLINTEND(modernize-use-using)
