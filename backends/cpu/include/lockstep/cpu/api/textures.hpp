// Textures, surfaces and arrays, as far as a program needs them to build. The CPU lacks their calls.
#pragma once

#include <lockstep/cpu/api/copy.hpp>
#include <lockstep/cpu/unsupported.hpp>

#define cudaArrayDefault 0x00
#define cudaArrayLayered 0x01
#define cudaArraySurfaceLoadStore 0x02
#define cudaArrayCubemap 0x04
#define cudaArrayTextureGather 0x08

using cudaTextureObject_t = unsigned long long;
using cudaSurfaceObject_t = unsigned long long;
using cudaArray_const_t = const cudaArray*;
using cudaMipmappedArray_t = struct cudaMipmappedArray*;
struct cudaResourceViewDesc;

enum cudaChannelFormatKind {
  cudaChannelFormatKindSigned,
  cudaChannelFormatKindUnsigned,
  cudaChannelFormatKindFloat,
  cudaChannelFormatKindNone,
};

enum cudaTextureAddressMode {
  cudaAddressModeWrap,
  cudaAddressModeClamp,
  cudaAddressModeMirror,
  cudaAddressModeBorder,
};

enum cudaTextureFilterMode {
  cudaFilterModePoint,
  cudaFilterModeLinear,
};

enum cudaTextureReadMode {
  cudaReadModeElementType,
  cudaReadModeNormalizedFloat,
};

enum cudaSurfaceBoundaryMode {
  cudaBoundaryModeZero,
  cudaBoundaryModeClamp,
  cudaBoundaryModeTrap,
};

enum cudaResourceType {
  cudaResourceTypeArray,
  cudaResourceTypeMipmappedArray,
  cudaResourceTypeLinear,
  cudaResourceTypePitch2D,
};

struct cudaChannelFormatDesc {
  int x, y, z, w;
  cudaChannelFormatKind f;
};

struct cudaResourceDesc {
  cudaResourceType resType;
  union {
    struct {
      cudaArray_t array;
    } array;
    struct {
      cudaMipmappedArray_t mipmap;
    } mipmap;
    struct {
      void* devPtr;
      cudaChannelFormatDesc desc;
      size_t sizeInBytes;
    } linear;
    struct {
      void* devPtr;
      cudaChannelFormatDesc desc;
      size_t width, height, pitchInBytes;
    } pitch2D;
  } res;
};

struct cudaTextureDesc {
  cudaTextureAddressMode addressMode[3];
  cudaTextureFilterMode filterMode;
  cudaTextureReadMode readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
  unsigned maxAnisotropy;
  cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization, seamlessCubemap;
};

inline namespace lockstep_cpu {

LOCKSTEP_NO_FUNCTION("textures, surfaces and CUDA arrays", cudaCreateChannelDesc, cudaChannelFormatDesc, {})

#define LOCKSTEP_CALL(name) LOCKSTEP_NO_CALL("textures, surfaces and CUDA arrays", name)
LOCKSTEP_CALL(cudaCreateTextureObject)
LOCKSTEP_CALL(cudaDestroyTextureObject)
LOCKSTEP_CALL(cudaCreateSurfaceObject)
LOCKSTEP_CALL(cudaDestroySurfaceObject)
LOCKSTEP_CALL(cudaGetChannelDesc)
LOCKSTEP_CALL(cudaArrayGetInfo)
LOCKSTEP_CALL(cudaMallocArray)
LOCKSTEP_CALL(cudaMalloc3DArray)
LOCKSTEP_CALL(cudaMallocMipmappedArray)
LOCKSTEP_CALL(cudaGetMipmappedArrayLevel)
LOCKSTEP_CALL(cudaFreeArray)
LOCKSTEP_CALL(cudaFreeMipmappedArray)
LOCKSTEP_CALL(cudaMemcpyToArray)
LOCKSTEP_CALL(cudaMemcpyFromArray)
LOCKSTEP_CALL(cudaMemcpy2DToArray)
LOCKSTEP_CALL(cudaMemcpy2DFromArray)
LOCKSTEP_CALL(cudaMemcpy2DToArrayAsync)
LOCKSTEP_CALL(cudaMemcpy2DFromArrayAsync)
LOCKSTEP_CALL(cudaMemcpy2DArrayToArray)
#undef LOCKSTEP_CALL

#define LOCKSTEP_CALL(name) LOCKSTEP_NO_FUNCTION("textures, surfaces and CUDA arrays", name, T, T())
LOCKSTEP_CALL(tex1Dfetch)
LOCKSTEP_CALL(tex1D)
LOCKSTEP_CALL(tex2D)
LOCKSTEP_CALL(tex3D)
LOCKSTEP_CALL(texCubemap)
LOCKSTEP_CALL(tex1DLayered)
LOCKSTEP_CALL(tex2DLayered)
LOCKSTEP_CALL(texCubemapLayered)
LOCKSTEP_CALL(tex2Dgather)
LOCKSTEP_CALL(tex1DLod)
LOCKSTEP_CALL(tex2DLod)
LOCKSTEP_CALL(tex3DLod)
LOCKSTEP_CALL(tex1DGrad)
LOCKSTEP_CALL(tex2DGrad)
LOCKSTEP_CALL(tex3DGrad)
LOCKSTEP_CALL(surf1Dread)
LOCKSTEP_CALL(surf2Dread)
LOCKSTEP_CALL(surf3Dread)
LOCKSTEP_CALL(surf2DLayeredread)
LOCKSTEP_CALL(surf1Dwrite)
LOCKSTEP_CALL(surf2Dwrite)
LOCKSTEP_CALL(surf3Dwrite)
LOCKSTEP_CALL(surf2DLayeredwrite)
#undef LOCKSTEP_CALL

}  // namespace lockstep_cpu
