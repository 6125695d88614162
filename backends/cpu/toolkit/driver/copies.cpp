// The driver's calls that copy and set.
#include <optional>

#include "frames.hpp"
#include "textures/arrays.hpp"

using namespace lockstep::detail::cpu;

namespace {

/// A call with `Async` in its name has one.
using maybe_stream = std::optional<CUstream>;

CUresult copy_bytes(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, maybe_stream stream = {}) {
  return call_for(stream.value_or(nullptr), [&] {
    return stream ? cudaMemcpyAsync(to, from, bytes, kind, *stream) : cudaMemcpy(to, from, bytes, kind);
  });
}

/// Null for an array, or for no type of memory.
void* start_of(CUmemorytype type, const void* on_host, CUdeviceptr on_device) {
  if (type == CU_MEMORYTYPE_HOST) return const_cast<void*>(on_host);
  return type == CU_MEMORYTYPE_DEVICE || type == CU_MEMORYTYPE_UNIFIED ? as_pointer(on_device) : nullptr;
}

cudaMemcpyKind direction_of(CUmemorytype to, CUmemorytype from) {
  if (to == CU_MEMORYTYPE_DEVICE)
    return from == CU_MEMORYTYPE_DEVICE ? cudaMemcpyDeviceToDevice : cudaMemcpyHostToDevice;
  return from == CU_MEMORYTYPE_DEVICE ? cudaMemcpyDeviceToHost : cudaMemcpyDefault;
}

/// A single row needs no pitch.
cudaPitchedPtr pitched(void* start, size_t pitch, size_t row_end, cudaExtent extent) {
  return {start, pitch == 0 && extent.height == 1 && extent.depth == 1 ? row_end : pitch, row_end, extent.height};
}

template <class Copy>
cudaError_t read_copy(const Copy* copy, cudaMemcpy3DParms& box) {
  if (copy == nullptr) return cudaErrorInvalidValue;
  box = {};
  box.extent = {copy->WidthInBytes, copy->Height, 1};
  box.srcPos = {copy->srcXInBytes, copy->srcY, 0};
  box.dstPos = {copy->dstXInBytes, copy->dstY, 0};
  if constexpr (requires { copy->Depth; }) box.extent.depth = copy->Depth;
  box.srcPtr = pitched(start_of(copy->srcMemoryType, copy->srcHost, copy->srcDevice), copy->srcPitch,
                       box.srcPos.x + box.extent.width, box.extent);
  box.dstPtr = pitched(start_of(copy->dstMemoryType, copy->dstHost, copy->dstDevice), copy->dstPitch,
                       box.dstPos.x + box.extent.width, box.extent);
  if constexpr (requires { copy->Depth; }) {
    box.srcPos.z = copy->srcZ;
    box.dstPos.z = copy->dstZ;
    if (copy->srcHeight != 0) box.srcPtr.ysize = copy->srcHeight;
    if (copy->dstHeight != 0) box.dstPtr.ysize = copy->dstHeight;
  }
  if (copy->srcMemoryType == CU_MEMORYTYPE_ARRAY) box.srcArray = reinterpret_cast<cudaArray_t>(copy->srcArray);
  if (copy->dstMemoryType == CU_MEMORYTYPE_ARRAY) box.dstArray = reinterpret_cast<cudaArray_t>(copy->dstArray);
  box.kind = cudaMemcpyDefault;
  const cudaError_t status = resolve_arrays(box, false);
  box.kind = direction_of(copy->dstMemoryType, copy->srcMemoryType);
  return status;
}

template <class Copy>
CUresult copy_described(const Copy* copy, maybe_stream stream = {}) {
  return call_for(stream.value_or(nullptr), [&] {
    cudaMemcpy3DParms box{};
    if (const cudaError_t refusal = read_copy(copy, box)) return refusal;
    return stream ? cudaMemcpy3DAsync(&box, *stream) : cudaMemcpy3D(&box);
  });
}

CUresult copy_to_peer(CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context, size_t bytes,
                      maybe_stream stream = {}) {
  return call_for(stream.value_or(nullptr), [&] {
    for (const context_state* each : {to_context, from_context}) {
      if (const cudaError_t refusal = check_context(each)) return refusal;
    }
    const int to_device = to_context->device;
    const int from_device = from_context->device;
    return stream ? cudaMemcpyPeerAsync(as_pointer(to), to_device, as_pointer(from), from_device, bytes, *stream)
                  : cudaMemcpyPeer(as_pointer(to), to_device, as_pointer(from), from_device, bytes);
  });
}

template <class Element>
CUresult set_rows(CUdeviceptr memory, size_t pitch, Element value, size_t width, size_t height,
                  maybe_stream stream = {}) {
  return call_for(stream.value_or(nullptr), [&] {
    size_t bytes = 0;
    if (__builtin_mul_overflow(width, sizeof value, &bytes) || memory % sizeof value != 0 ||
        (height > 1 && pitch % sizeof value != 0))
      return cudaErrorInvalidValue;
    const set_command set{{as_pointer(memory), pitch, bytes, height}, {bytes, height, 1}, value, sizeof value};
    return submit_set(set, stream.has_value(), stream.value_or(nullptr));
  });
}

}  // namespace

cudaError_t lockstep::detail::cpu::as_box(const CUDA_MEMCPY3D* copy, cudaMemcpy3DParms& box) {
  return read_copy(copy, box);
}

extern "C" {

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return copy_bytes(as_pointer(to), as_pointer(from), bytes, cudaMemcpyDefault);
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copy_bytes(as_pointer(to), as_pointer(from), bytes, cudaMemcpyDefault, stream);
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t bytes) {
  return copy_bytes(as_pointer(to), from, bytes, cudaMemcpyHostToDevice);
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void* from, size_t bytes, CUstream stream) {
  return copy_bytes(as_pointer(to), from, bytes, cudaMemcpyHostToDevice, stream);
}

CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t bytes) {
  return copy_bytes(to, as_pointer(from), bytes, cudaMemcpyDeviceToHost);
}

CUresult cuMemcpyDtoHAsync(void* to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copy_bytes(to, as_pointer(from), bytes, cudaMemcpyDeviceToHost, stream);
}

CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return copy_bytes(as_pointer(to), as_pointer(from), bytes, cudaMemcpyDeviceToDevice);
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copy_bytes(as_pointer(to), as_pointer(from), bytes, cudaMemcpyDeviceToDevice, stream);
}

CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context, size_t bytes) {
  return copy_to_peer(to, to_context, from, from_context, bytes);
}

CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context, size_t bytes,
                           CUstream stream) {
  return copy_to_peer(to, to_context, from, from_context, bytes, stream);
}

CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D* copy) { return copy_described(copy); }

CUresult cuMemcpy2D(const CUDA_MEMCPY2D* copy) { return copy_described(copy); }

CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D* copy, CUstream stream) { return copy_described(copy, stream); }

CUresult cuMemcpy3D(const CUDA_MEMCPY3D* copy) { return copy_described(copy); }

CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D* copy, CUstream stream) { return copy_described(copy, stream); }

CUresult cuMemcpy3DPeer(const CUDA_MEMCPY3D_PEER* copy) { return copy_described(copy); }

CUresult cuMemcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER* copy, CUstream stream) { return copy_described(copy, stream); }

CUresult cuMemsetD8(CUdeviceptr memory, unsigned char value, size_t count) {
  return set_rows(memory, 0, value, count, 1);
}

CUresult cuMemsetD8Async(CUdeviceptr memory, unsigned char value, size_t count, CUstream stream) {
  return set_rows(memory, 0, value, count, 1, stream);
}

CUresult cuMemsetD2D8(CUdeviceptr memory, size_t pitch, unsigned char value, size_t width, size_t height) {
  return set_rows(memory, pitch, value, width, height);
}

CUresult cuMemsetD2D8Async(CUdeviceptr memory, size_t pitch, unsigned char value, size_t width, size_t height,
                           CUstream stream) {
  return set_rows(memory, pitch, value, width, height, stream);
}

CUresult cuMemsetD16(CUdeviceptr memory, unsigned short value, size_t count) {
  return set_rows(memory, 0, value, count, 1);
}

CUresult cuMemsetD16Async(CUdeviceptr memory, unsigned short value, size_t count, CUstream stream) {
  return set_rows(memory, 0, value, count, 1, stream);
}

CUresult cuMemsetD2D16(CUdeviceptr memory, size_t pitch, unsigned short value, size_t width, size_t height) {
  return set_rows(memory, pitch, value, width, height);
}

CUresult cuMemsetD2D16Async(CUdeviceptr memory, size_t pitch, unsigned short value, size_t width, size_t height,
                            CUstream stream) {
  return set_rows(memory, pitch, value, width, height, stream);
}

CUresult cuMemsetD32(CUdeviceptr memory, unsigned value, size_t count) { return set_rows(memory, 0, value, count, 1); }

CUresult cuMemsetD32Async(CUdeviceptr memory, unsigned value, size_t count, CUstream stream) {
  return set_rows(memory, 0, value, count, 1, stream);
}

CUresult cuMemsetD2D32(CUdeviceptr memory, size_t pitch, unsigned value, size_t width, size_t height) {
  return set_rows(memory, pitch, value, width, height);
}

CUresult cuMemsetD2D32Async(CUdeviceptr memory, size_t pitch, unsigned value, size_t width, size_t height,
                            CUstream stream) {
  return set_rows(memory, pitch, value, width, height, stream);
}

}  // extern "C"
