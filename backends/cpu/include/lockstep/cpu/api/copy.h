// Copying and setting memory.
#pragma once

#include <lockstep/cpu/api/memory.h>

// NOLINTBEGIN(modernize-use-using)

struct cudaPos {
  size_t x, y, z;
};

typedef struct cudaArray* cudaArray_t;

struct cudaMemcpy3DParms {
  cudaArray_t srcArray;
  struct cudaPos srcPos;
  struct cudaPitchedPtr srcPtr;
  cudaArray_t dstArray;
  struct cudaPos dstPos;
  struct cudaPitchedPtr dstPtr;
  struct cudaExtent extent;
  enum cudaMemcpyKind kind;
};

struct cudaMemcpy3DPeerParms {
  cudaArray_t srcArray;
  struct cudaPos srcPos;
  struct cudaPitchedPtr srcPtr;
  int srcDevice;
  cudaArray_t dstArray;
  struct cudaPos dstPos;
  struct cudaPitchedPtr dstPtr;
  int dstDevice;
  struct cudaExtent extent;
};

enum cudaMemcpyFlags {
  cudaMemcpyFlagDefault = 0,
  cudaMemcpyFlagPreferOverlapWithCompute = 1,
};

enum cudaMemcpySrcAccessOrder {
  cudaMemcpySrcAccessOrderInvalid = 0,
  cudaMemcpySrcAccessOrderStream = 1,
  cudaMemcpySrcAccessOrderDuringApiCall = 2,
  cudaMemcpySrcAccessOrderAny = 3,
  cudaMemcpySrcAccessOrderMax = 0x7FFFFFFF,
};

struct cudaMemcpyAttributes {
  enum cudaMemcpySrcAccessOrder srcAccessOrder;
  struct cudaMemLocation srcLocHint, dstLocHint;
  unsigned flags;
};

enum cudaMemcpy3DOperandType {
  cudaMemcpyOperandTypePointer = 1,
  cudaMemcpyOperandTypeArray = 2,
  cudaMemcpyOperandTypeMax = 0x7FFFFFFF,
};

struct cudaOffset3D {
  size_t x, y, z;
};

struct cudaMemcpy3DOperand {
  enum cudaMemcpy3DOperandType type;
  union {
    struct {
      void* ptr;
      size_t rowLength, layerHeight;
      struct cudaMemLocation locHint;
    } ptr;
    struct {
      cudaArray_t array;
      struct cudaOffset3D offset;
    } array;
  } op;
};

struct cudaMemcpy3DBatchOp {
  struct cudaMemcpy3DOperand src, dst;
  struct cudaExtent extent;
  enum cudaMemcpySrcAccessOrder srcAccessOrder;
  unsigned flags;
};

LOCKSTEP_HELPER struct cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
  const struct cudaPos made = {x, y, z};
  return made;
}

LOCKSTEP_CALL_PTDS(cudaMemcpy, void* to, const void* from, size_t bytes, enum cudaMemcpyKind kind);
LOCKSTEP_CALL_PTSZ(cudaMemcpyAsync, void* to, const void* from, size_t bytes, enum cudaMemcpyKind kind,
                   cudaStream_t stream LOCKSTEP_OR(nullptr));
LOCKSTEP_CALL_PTDS(cudaMemcpy2D, void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                   size_t height, enum cudaMemcpyKind kind);
LOCKSTEP_CALL_PTSZ(cudaMemcpy2DAsync, void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                   size_t height, enum cudaMemcpyKind kind, cudaStream_t stream LOCKSTEP_OR(nullptr));
LOCKSTEP_CALL_PTDS(cudaMemcpy3D, const struct cudaMemcpy3DParms* copy);
LOCKSTEP_CALL_PTSZ(cudaMemcpy3DAsync, const struct cudaMemcpy3DParms* copy, cudaStream_t stream LOCKSTEP_OR(nullptr));
LOCKSTEP_CALL_PTSZ(cudaMemcpyBatchAsync, void* const* to, const void* const* from, const size_t* bytes, size_t count,
                   struct cudaMemcpyAttributes* attributes, size_t* attribute_starts, size_t attribute_count,
                   cudaStream_t stream);

LOCKSTEP_CALL(cudaMemcpyPeer, void* to, int to_device, const void* from, int from_device, size_t bytes);
LOCKSTEP_CALL(cudaMemcpyPeerAsync, void* to, int to_device, const void* from, int from_device, size_t bytes,
              cudaStream_t stream LOCKSTEP_OR(nullptr));
LOCKSTEP_CALL_PTDS(cudaMemcpy3DPeer, const struct cudaMemcpy3DPeerParms* copy);
LOCKSTEP_CALL_PTSZ(cudaMemcpy3DPeerAsync, const struct cudaMemcpy3DPeerParms* copy,
                   cudaStream_t stream LOCKSTEP_OR(nullptr));

LOCKSTEP_CALL_PTDS(cudaMemset, void* memory, int value, size_t bytes);
LOCKSTEP_CALL_PTSZ(cudaMemsetAsync, void* memory, int value, size_t bytes, cudaStream_t stream LOCKSTEP_OR(nullptr));
LOCKSTEP_CALL_PTDS(cudaMemset2D, void* memory, size_t pitch, int value, size_t width, size_t height);
LOCKSTEP_CALL_PTSZ(cudaMemset2DAsync, void* memory, size_t pitch, int value, size_t width, size_t height,
                   cudaStream_t stream LOCKSTEP_OR(nullptr));
LOCKSTEP_CALL_PTDS(cudaMemset3D, struct cudaPitchedPtr memory, int value, struct cudaExtent extent);
LOCKSTEP_CALL_PTSZ(cudaMemset3DAsync, struct cudaPitchedPtr memory, int value, struct cudaExtent extent,
                   cudaStream_t stream LOCKSTEP_OR(nullptr));

#define LOCKSTEP_FEATURE "batches of 3D copies, prefetches and discards"
LOCKSTEP_LACKING_CALL_PTSZ(cudaMemcpy3DBatchAsync, size_t count, struct cudaMemcpy3DBatchOp* copies,
                           unsigned long long flags, cudaStream_t stream);
#undef LOCKSTEP_FEATURE

// NOLINTEND(modernize-use-using)
