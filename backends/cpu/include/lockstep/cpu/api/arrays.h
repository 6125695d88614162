// CUDA arrays, the memory of textures and surfaces.
#pragma once

#include <lockstep/cpu/api/copy.h>

// NOLINTBEGIN(modernize-use-using)

#define cudaArrayDefault 0x00
#define cudaArrayLayered 0x01
#define cudaArraySurfaceLoadStore 0x02
#define cudaArrayCubemap 0x04
#define cudaArrayTextureGather 0x08
#define cudaArrayColorAttachment 0x20
#define cudaArraySparse 0x40
#define cudaArrayDeferredMapping 0x80
#define cudaArraySparsePropertiesSingleMipTail 0x1

typedef const struct cudaArray* cudaArray_const_t;
typedef struct cudaMipmappedArray* cudaMipmappedArray_t;
typedef const struct cudaMipmappedArray* cudaMipmappedArray_const_t;

enum cudaChannelFormatKind {
  cudaChannelFormatKindSigned = 0,
  cudaChannelFormatKindUnsigned = 1,
  cudaChannelFormatKindFloat = 2,
  cudaChannelFormatKindNone = 3,
  cudaChannelFormatKindNV12 = 4,
  cudaChannelFormatKindUnsignedNormalized8X1 = 5,
  cudaChannelFormatKindUnsignedNormalized8X2 = 6,
  cudaChannelFormatKindUnsignedNormalized8X4 = 7,
  cudaChannelFormatKindUnsignedNormalized16X1 = 8,
  cudaChannelFormatKindUnsignedNormalized16X2 = 9,
  cudaChannelFormatKindUnsignedNormalized16X4 = 10,
  cudaChannelFormatKindSignedNormalized8X1 = 11,
  cudaChannelFormatKindSignedNormalized8X2 = 12,
  cudaChannelFormatKindSignedNormalized8X4 = 13,
  cudaChannelFormatKindSignedNormalized16X1 = 14,
  cudaChannelFormatKindSignedNormalized16X2 = 15,
  cudaChannelFormatKindSignedNormalized16X4 = 16,
  cudaChannelFormatKindUnsignedBlockCompressed1 = 17,
  cudaChannelFormatKindUnsignedBlockCompressed1SRGB = 18,
  cudaChannelFormatKindUnsignedBlockCompressed2 = 19,
  cudaChannelFormatKindUnsignedBlockCompressed2SRGB = 20,
  cudaChannelFormatKindUnsignedBlockCompressed3 = 21,
  cudaChannelFormatKindUnsignedBlockCompressed3SRGB = 22,
  cudaChannelFormatKindUnsignedBlockCompressed4 = 23,
  cudaChannelFormatKindSignedBlockCompressed4 = 24,
  cudaChannelFormatKindUnsignedBlockCompressed5 = 25,
  cudaChannelFormatKindSignedBlockCompressed5 = 26,
  cudaChannelFormatKindUnsignedBlockCompressed6H = 27,
  cudaChannelFormatKindSignedBlockCompressed6H = 28,
  cudaChannelFormatKindUnsignedBlockCompressed7 = 29,
  cudaChannelFormatKindUnsignedBlockCompressed7SRGB = 30,
  cudaChannelFormatKindUnsignedNormalized1010102 = 31,
};

struct cudaChannelFormatDesc {
  int x, y, z, w;
  enum cudaChannelFormatKind f;
};

struct cudaArraySparseProperties {
  struct {
    unsigned width, height, depth;
  } tileExtent;
  unsigned miptailFirstLevel;
  unsigned long long miptailSize;
  unsigned flags;
  unsigned reserved[4];
};

struct cudaArrayMemoryRequirements {
  size_t size, alignment;
  unsigned reserved[4];
};

LOCKSTEP_RUNTIME_CALL_AS(struct cudaChannelFormatDesc, cudaCreateChannelDesc, int x, int y, int z, int w,
                         enum cudaChannelFormatKind kind);

LOCKSTEP_CALL(cudaMallocArray, cudaArray_t* array, const struct cudaChannelFormatDesc* format, size_t width,
              size_t height LOCKSTEP_OR(0), unsigned flags LOCKSTEP_OR(0));
LOCKSTEP_CALL(cudaMalloc3DArray, cudaArray_t* array, const struct cudaChannelFormatDesc* format,
              struct cudaExtent extent, unsigned flags LOCKSTEP_OR(0));
LOCKSTEP_CALL(cudaMallocMipmappedArray, cudaMipmappedArray_t* mipmap, const struct cudaChannelFormatDesc* format,
              struct cudaExtent extent, unsigned levels, unsigned flags LOCKSTEP_OR(0));
LOCKSTEP_CALL(cudaFreeArray, cudaArray_t array);
LOCKSTEP_CALL(cudaFreeMipmappedArray, cudaMipmappedArray_t mipmap);

LOCKSTEP_CALL(cudaGetChannelDesc, struct cudaChannelFormatDesc* format, cudaArray_const_t array);
LOCKSTEP_CALL(cudaArrayGetInfo, struct cudaChannelFormatDesc* format, struct cudaExtent* extent, unsigned* flags,
              cudaArray_t array);
LOCKSTEP_CALL(cudaGetMipmappedArrayLevel, cudaArray_t* array, cudaMipmappedArray_const_t mipmap, unsigned level);

LOCKSTEP_CALL_PTDS(cudaMemcpyToArray, cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                   enum cudaMemcpyKind kind);
LOCKSTEP_CALL_PTSZ(cudaMemcpyToArrayAsync, cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                   enum cudaMemcpyKind kind, cudaStream_t stream LOCKSTEP_OR(nullptr));
LOCKSTEP_CALL_PTDS(cudaMemcpyFromArray, void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                   enum cudaMemcpyKind kind);
LOCKSTEP_CALL_PTSZ(cudaMemcpyFromArrayAsync, void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                   enum cudaMemcpyKind kind, cudaStream_t stream LOCKSTEP_OR(nullptr));
LOCKSTEP_CALL_PTDS(cudaMemcpyArrayToArray, cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from,
                   size_t from_x, size_t from_y, size_t bytes,
                   enum cudaMemcpyKind kind LOCKSTEP_OR(cudaMemcpyDeviceToDevice));
LOCKSTEP_CALL_PTDS(cudaMemcpy2DToArray, cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                   size_t width, size_t height, enum cudaMemcpyKind kind);
LOCKSTEP_CALL_PTSZ(cudaMemcpy2DToArrayAsync, cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                   size_t width, size_t height, enum cudaMemcpyKind kind, cudaStream_t stream LOCKSTEP_OR(nullptr));
LOCKSTEP_CALL_PTDS(cudaMemcpy2DFromArray, void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y,
                   size_t width, size_t height, enum cudaMemcpyKind kind);
LOCKSTEP_CALL_PTSZ(cudaMemcpy2DFromArrayAsync, void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y,
                   size_t width, size_t height, enum cudaMemcpyKind kind, cudaStream_t stream LOCKSTEP_OR(nullptr));
LOCKSTEP_CALL_PTDS(cudaMemcpy2DArrayToArray, cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from,
                   size_t from_x, size_t from_y, size_t width, size_t height,
                   enum cudaMemcpyKind kind LOCKSTEP_OR(cudaMemcpyDeviceToDevice));

#define LOCKSTEP_FEATURE "sparse and planar arrays"
LOCKSTEP_LACKING_CALL(cudaArrayGetPlane, cudaArray_t* plane, cudaArray_t array, unsigned index);
LOCKSTEP_LACKING_CALL(cudaArrayGetMemoryRequirements, struct cudaArrayMemoryRequirements* requirements,
                      cudaArray_t array, int device);
LOCKSTEP_LACKING_CALL(cudaMipmappedArrayGetMemoryRequirements, struct cudaArrayMemoryRequirements* requirements,
                      cudaMipmappedArray_t mipmap, int device);
LOCKSTEP_LACKING_CALL(cudaArrayGetSparseProperties, struct cudaArraySparseProperties* properties, cudaArray_t array);
LOCKSTEP_LACKING_CALL(cudaMipmappedArrayGetSparseProperties, struct cudaArraySparseProperties* properties,
                      cudaMipmappedArray_t mipmap);
#undef LOCKSTEP_FEATURE

// NOLINTEND(modernize-use-using)
