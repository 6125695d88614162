// Allocating device and pinned memory. All of it is the host's, aligned to 256 bytes.
#pragma once

#include <lockstep/cpu/runtime_types.h>

#define cudaHostAllocDefault 0
#define cudaHostAllocPortable 1
#define cudaHostAllocMapped 2
#define cudaHostAllocWriteCombined 4
#define cudaHostRegisterDefault 0
#define cudaHostRegisterPortable 1
#define cudaHostRegisterMapped 2
#define cudaHostRegisterIoMemory 4
#define cudaHostRegisterReadOnly 8

enum cudaMemoryType {
  cudaMemoryTypeUnregistered = 0,
  cudaMemoryTypeHost = 1,
  cudaMemoryTypeDevice = 2,
  cudaMemoryTypeManaged = 3,
};

struct cudaPointerAttributes {
  enum cudaMemoryType type;
  int device;
  void* devicePointer;
  void* hostPointer;
  long reserved[8];
};

struct cudaPitchedPtr {
  void* ptr;
  size_t pitch, xsize, ysize;
};

struct cudaExtent {
  size_t width, height, depth;
};

LOCKSTEP_HELPER struct cudaPitchedPtr make_cudaPitchedPtr(void* memory, size_t pitch, size_t width, size_t height) {
  const struct cudaPitchedPtr made = {memory, pitch, width, height};
  return made;
}

LOCKSTEP_HELPER struct cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
  const struct cudaExtent made = {width, height, depth};
  return made;
}

LOCKSTEP_CALL(cudaMalloc, void** memory, size_t bytes);
LOCKSTEP_CALL(cudaMallocPitch, void** memory, size_t* pitch, size_t width, size_t height);
LOCKSTEP_CALL(cudaMalloc3D, struct cudaPitchedPtr* memory, struct cudaExtent extent);
LOCKSTEP_CALL(cudaFree, void* memory);

LOCKSTEP_CALL(cudaMallocHost, void** memory, size_t bytes);
LOCKSTEP_CALL(cudaHostAlloc, void** memory, size_t bytes, unsigned flags);
LOCKSTEP_CALL(cudaFreeHost, void* memory);
LOCKSTEP_CALL(cudaHostRegister, void* memory, size_t bytes, unsigned flags);
LOCKSTEP_CALL(cudaHostUnregister, void* memory);
LOCKSTEP_CALL(cudaHostGetDevicePointer, void** on_device, void* on_host, unsigned flags);
LOCKSTEP_CALL(cudaHostGetFlags, unsigned* flags, void* memory);

LOCKSTEP_CALL(cudaMemGetInfo, size_t* free_bytes, size_t* total_bytes);
LOCKSTEP_CALL(cudaPointerGetAttributes, struct cudaPointerAttributes* attributes, const void* pointer);
