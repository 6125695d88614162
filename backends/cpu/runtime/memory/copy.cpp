// Copies and sets, each as the general case: a box of rows.
#include <cstring>

#include <lockstep/cpu/api/copy.h>

#include "allocations.hpp"
#include "api/device_state.hpp"
#include "scheduler/sanitizer.hpp"
#include "scheduler/watcher.hpp"
#include "segments.hpp"

using namespace lockstep::detail::cpu;

namespace {

/// Where a box lies in pitched memory.
struct box {
  cudaPitchedPtr memory;
  cudaPos corner;

  [[nodiscard]] std::byte* row(size_t y, size_t z) const {
    return static_cast<std::byte*>(memory.ptr) + ((corner.z + z) * memory.ysize + corner.y + y) * memory.pitch +
           corner.x;
  }
};

box rows_at(const void* memory, size_t pitch, size_t height) {
  return {{const_cast<void*>(memory), pitch, pitch, height}, {}};
}

bool is_empty(cudaExtent extent) { return extent.width == 0 || extent.height == 0 || extent.depth == 0; }

/// Whether the box stays inside its allocation. Of memory that the runtime does not know, it must be taken on trust.
bool is_inside(const box& place, cudaExtent extent) {
  if (place.memory.ptr == nullptr) return false;
  const auto real = [](size_t count) { return static_cast<long double>(count); };  // Exact, and does not wrap.
  const long double last_row = (real(place.corner.z) + real(extent.depth - 1)) * real(place.memory.ysize) +
                               real(place.corner.y) + real(extent.height - 1);
  const long double span = last_row * real(place.memory.pitch) + real(place.corner.x) + real(extent.width);
  constexpr size_t address_space = size_t{1} << 47;
  if (watcher != nullptr && !watcher->admit(place.memory.ptr, 0, static_cast<size_t>(std::min(span, real(SIZE_MAX)))))
    return false;
  const auto known = find_allocation(place.memory.ptr);
  return span <= real(known != nullptr ? known->bytes_from(place.memory.ptr) : address_space);
}

/// Whether the box, were its corner at `x` and `y`, would stay within a row and a layer.
bool fits_pitch(const box& place, cudaExtent extent, size_t x = 0, size_t y = 0) {
  return ((extent.height == 1 && extent.depth == 1) || x + extent.width <= place.memory.pitch) &&
         (extent.depth == 1 || y + extent.height <= place.memory.ysize);
}

bool can_copy(const box& place, cudaExtent extent) {
  return extent.width <= place.memory.pitch && fits_pitch(place, extent, place.corner.x, place.corner.y) &&
         is_inside(place, extent);
}

/// A GPU refuses the host's memory where a call names the device's. Here, memory that the runtime does not know may be
/// Thrust's. It counts as the host's only if it is a local variable, or if the copy is plainly the wrong way round.
bool is_host_memory(const void* memory, const void* host_side = nullptr) {
  if (find_allocation(memory) != nullptr) return false;
  const auto other = find_allocation(host_side);
  return holds(thread_stack(), memory) || sanitizer::is_moved_local(memory) ||
         (other != nullptr && other->kind == allocation_kind::device);
}

bool has_wrong_direction(const void* to, const void* from, cudaMemcpyKind kind) {
  if (kind == cudaMemcpyHostToDevice) return is_host_memory(to, from);
  if (kind == cudaMemcpyDeviceToHost) return is_host_memory(from, to);
  return kind == cudaMemcpyDeviceToDevice && (is_host_memory(to) || is_host_memory(from));
}

/// Without `from`, the box was set.
void note_transfer(const box& to, const box* from, cudaExtent extent, cudaStream_t stream) {
  if (watcher == nullptr) return;
  watcher->transferred(stream, extent.width, extent.height * extent.depth, [&](size_t row) {
    const size_t y = row % extent.height;
    const size_t z = row / extent.height;
    return transfer_row{to.row(y, z), from != nullptr ? from->row(y, z) : nullptr};
  });
}

cudaError_t copy_box(const box& to, const box& from, cudaExtent extent, cudaMemcpyKind kind, cudaStream_t stream) {
  if (is_empty(extent)) return cudaSuccess;
  return stream_call(stream, [&] {
    if (static_cast<unsigned>(kind) > cudaMemcpyDefault) return cudaErrorInvalidMemcpyDirection;
    if (!fits_pitch(to, extent) || !fits_pitch(from, extent)) return cudaErrorInvalidPitchValue;
    if (!can_copy(to, extent) || !can_copy(from, extent) || has_wrong_direction(to.memory.ptr, from.memory.ptr, kind))
      return cudaErrorInvalidValue;
    for (size_t z = 0; z < extent.depth; ++z) {
      for (size_t y = 0; y < extent.height; ++y) std::memmove(to.row(y, z), from.row(y, z), extent.width);
    }
    note_transfer(to, &from, extent, stream);
    return cudaSuccess;
  });
}

template <class Parameters>
cudaError_t copy_3d(const Parameters& copy, cudaMemcpyKind kind, cudaStream_t stream) {
  if (copy.srcArray != nullptr || copy.dstArray != nullptr) return report(cudaErrorInvalidValue);
  return copy_box({copy.dstPtr, copy.dstPos}, {copy.srcPtr, copy.srcPos}, copy.extent, kind, stream);
}

/// The end of a call that on a GPU waits for the device.
cudaError_t waited(cudaError_t status) {
  flush_kernel_output();
  return status;
}

}  // namespace

extern "C" {

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return cudaMemcpy2DAsync(to, bytes, from, bytes, bytes, 1, kind, stream);
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                              size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_box(rows_at(to, to_pitch, height), rows_at(from, from_pitch, height), {width, height, 1}, kind, stream);
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  return copy == nullptr ? report(cudaErrorInvalidValue) : copy_3d(*copy, copy->kind, stream);
}

cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device, size_t bytes,
                                cudaStream_t stream) {
  if (to_device != 0 || from_device != 0) return report(cudaErrorInvalidDevice);
  return cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream);
}

cudaError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms* copy, cudaStream_t stream) {
  if (copy == nullptr) return report(cudaErrorInvalidValue);
  if (copy->srcDevice != 0 || copy->dstDevice != 0) return report(cudaErrorInvalidDevice);
  return copy_3d(*copy, cudaMemcpyDeviceToDevice, stream);
}

cudaError_t cudaMemcpyBatchAsync(void* const* to, const void* const* from, const size_t* bytes, size_t count,
                                 cudaMemcpyAttributes* attributes, size_t* attribute_starts, size_t attribute_count,
                                 cudaStream_t stream) {
  if (to == nullptr || from == nullptr || bytes == nullptr || attributes == nullptr || attribute_starts == nullptr ||
      attribute_count == 0 || attribute_count > count || stream == nullptr) {
    return report(cudaErrorInvalidValue);
  }
  cudaError_t status = cudaSuccess;
  for (size_t i = 0; i < count && status == cudaSuccess; ++i) {
    status = cudaMemcpyAsync(to[i], from[i], bytes[i], cudaMemcpyDefault, stream);
  }
  return status;
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return waited(cudaMemcpyAsync(to, from, bytes, kind));
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
                         cudaMemcpyKind kind) {
  return waited(cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind));
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) { return waited(cudaMemcpy3DAsync(copy)); }

cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t bytes) {
  return cudaMemcpyPeerAsync(to, to_device, from, from_device, bytes);
}

cudaError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms* copy) { return cudaMemcpy3DPeerAsync(copy); }

cudaError_t cudaMemset3DAsync(cudaPitchedPtr memory, int value, cudaExtent extent, cudaStream_t stream) {
  return stream_call(stream, [&] {
    if (is_empty(extent)) return cudaSuccess;
    const box place{memory, {}};
    if (!fits_pitch(place, extent) || !is_inside(place, extent) || is_host_memory(memory.ptr))
      return cudaErrorInvalidValue;
    for (size_t z = 0; z < extent.depth; ++z) {
      for (size_t y = 0; y < extent.height; ++y) std::memset(place.row(y, z), value, extent.width);
    }
    note_transfer(place, nullptr, extent, stream);
    return cudaSuccess;
  });
}

cudaError_t cudaMemset2DAsync(void* memory, size_t pitch, int value, size_t width, size_t height, cudaStream_t stream) {
  return cudaMemset3DAsync({memory, pitch, width, height}, value, {width, height, 1}, stream);
}

cudaError_t cudaMemsetAsync(void* memory, int value, size_t bytes, cudaStream_t stream) {
  return cudaMemset2DAsync(memory, bytes, value, bytes, 1, stream);
}

cudaError_t cudaMemset(void* memory, int value, size_t bytes) { return cudaMemsetAsync(memory, value, bytes); }

cudaError_t cudaMemset2D(void* memory, size_t pitch, int value, size_t width, size_t height) {
  return cudaMemset2DAsync(memory, pitch, value, width, height);
}

cudaError_t cudaMemset3D(cudaPitchedPtr memory, int value, cudaExtent extent) {
  return cudaMemset3DAsync(memory, value, extent);
}

}  // extern "C"
