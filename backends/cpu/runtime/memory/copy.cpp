// The calls that copy and set, and what each waits for.
#include <algorithm>

#include "allocations.hpp"
#include "api/devices.hpp"
#include "boxes.hpp"
#include "graphs/capture.hpp"
#include "streams/stream.hpp"
#include "textures/arrays.hpp"

using namespace lockstep::detail::cpu;

namespace {

/// The calls with `Async` in their names may wait, and the others need not.
enum class call_kind {
  plain,
  async,
  borrowing,  ///< Asynchronous, and a GPU reads even a pageable source only in the stream's order.
};

enum class residence { pageable, pinned, managed, device };

residence residence_of(const void* memory) {
  const auto known = find_allocation(memory);
  if (known == nullptr) return residence::pageable;
  if (known->kind == allocation_kind::pinned || known->kind == allocation_kind::registered) return residence::pinned;
  const bool is_managed = known->kind == allocation_kind::managed ||
                          (known->kind == allocation_kind::variable && known->flags == managed_variable);
  return is_managed ? residence::managed : residence::device;
}

/// The program may change a pageable source as soon as the call returns.
void stage(copy_command& copy) {
  const cudaExtent extent = copy.box.extent;
  const std::shared_ptr<void> staged = allocate_body(extent.width * extent.height * extent.depth, 1);
  cudaMemcpy3DParms first = copy.box;
  first.dstPtr = copy.box.srcPtr = {staged.get(), extent.width, extent.width, extent.height};
  first.dstPos = copy.box.srcPos = {};
  copy_rows(first);
  copy.staged = staged;
}

host_waits plan_copy(copy_command& copy, call_kind call) {
  const residence to = residence_of(copy.box.dstPtr.ptr);
  const residence from = residence_of(copy.box.srcPtr.ptr);
  const host_waits for_pageable = to == residence::device ? host_waits::for_source : host_waits::for_end;
  if (call == call_kind::plain && from == residence::pageable) return for_pageable;
  if (call == call_kind::plain)
    return to == residence::device && from == residence::device ? host_waits::never : host_waits::for_end;
  if (to == residence::pageable || (to == residence::pinned && from <= residence::pinned)) return host_waits::for_end;
  if (from != residence::pageable) return host_waits::never;
  constexpr size_t most_staged = size_t{2} << 20;  // As on an H100.
  const cudaExtent extent = copy.box.extent;
  if (extent.width * extent.height * extent.depth > most_staged || runs_at_once()) return for_pageable;
  stage(copy);
  return host_waits::never;
}

cudaError_t copy_box(cudaMemcpy3DParms box, call_kind call, cudaStream_t stream = nullptr) {
  if (const cudaError_t refusal = resolve_arrays(box)) return report(refusal);
  if (is_empty(box.extent)) return cudaSuccess;
  return stream_call(stream, [&](stream_state& queue) {
    if (const cudaError_t refusal = check_copy(box); refusal != cudaSuccess) return refusal;
    copy_command copy{box};
    if (const auto status =
            capture_command(queue, copy, call == call_kind::plain ? host_waits::for_end : host_waits::never))
      return *status;
    if (call == call_kind::borrowing && residence_of(box.srcPtr.ptr) == residence::pageable)
      copy.borrowed = {static_cast<const std::byte*>(box.srcPtr.ptr), box.extent.width};
    const host_waits waits = plan_copy(copy, call);
    return submit(queue, std::move(copy), waits);
  });
}

/// A plain one comes after the work of both devices, and before what they are given later.
cudaError_t copy_between(const cudaMemcpy3DParms& box, int to_device, int from_device, call_kind call,
                         cudaStream_t stream = nullptr) {
  if (check_device(to_device) != cudaSuccess || check_device(from_device) != cudaSuccess)
    return report(cudaErrorInvalidDevice);
  const bool is_local = to_device == from_device && to_device == current_device();
  if (call == call_kind::async || is_local || device_status() != cudaSuccess) return copy_box(box, call, stream);
  for (const int device : {to_device, from_device, current_device()}) wait_for_device(device);
  const cudaError_t status = copy_box(box, call);
  return status != cudaSuccess ? status : cudaStreamSynchronize(nullptr);
}

cudaError_t copy_between(const cudaMemcpy3DPeerParms* copy, call_kind call, cudaStream_t stream = nullptr) {
  if (copy == nullptr) return report(cudaErrorInvalidValue);
  return copy_between({copy->srcArray, copy->srcPos, copy->srcPtr, copy->dstArray, copy->dstPos, copy->dstPtr,
                       copy->extent, cudaMemcpyDeviceToDevice},
                      copy->dstDevice, copy->srcDevice, call, stream);
}

cudaError_t set_box(cudaPitchedPtr memory, int value, cudaExtent extent, call_kind call,
                    cudaStream_t stream = nullptr) {
  return submit_set({memory, extent, static_cast<unsigned char>(value)}, call == call_kind::async, stream);
}

}  // namespace

cudaError_t lockstep::detail::cpu::submit_set(const set_command& set, bool is_async, cudaStream_t stream) {
  return stream_call(stream, [&](stream_state& queue) {
    if (const cudaError_t refusal = check_set(set); refusal != cudaSuccess || is_empty(set.extent)) return refusal;
    const bool waits = !is_async && residence_of(set.memory.ptr) != residence::device;
    return submit(queue, set, waits ? host_waits::for_end : host_waits::never);
  });
}

extern "C" {

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return copy_box(box_of(to, from, bytes, kind), call_kind::plain);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_box(box_of(to, from, bytes, kind), call_kind::async, stream);
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
                         cudaMemcpyKind kind) {
  return copy_box(box_of(to, to_pitch, from, from_pitch, {width, height, 1}, kind), call_kind::plain);
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                              size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_box(box_of(to, to_pitch, from, from_pitch, {width, height, 1}, kind), call_kind::async, stream);
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) {
  return copy == nullptr ? report(cudaErrorInvalidValue) : copy_box(*copy, call_kind::plain);
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  return copy == nullptr ? report(cudaErrorInvalidValue) : copy_box(*copy, call_kind::async, stream);
}

cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t bytes) {
  return copy_between(box_of(to, from, bytes, cudaMemcpyDeviceToDevice), to_device, from_device, call_kind::plain);
}

cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device, size_t bytes,
                                cudaStream_t stream) {
  return copy_between(box_of(to, from, bytes, cudaMemcpyDeviceToDevice), to_device, from_device, call_kind::async,
                      stream);
}

cudaError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms* copy) { return copy_between(copy, call_kind::plain); }

cudaError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms* copy, cudaStream_t stream) {
  return copy_between(copy, call_kind::async, stream);
}

cudaError_t cudaMemcpyBatchAsync(void* const* to, const void* const* from, const size_t* bytes, size_t count,
                                 cudaMemcpyAttributes* attributes, size_t* attribute_starts, size_t attribute_count,
                                 cudaStream_t stream) {
  if (to == nullptr || from == nullptr || bytes == nullptr || attributes == nullptr || attribute_starts == nullptr ||
      attribute_count == 0 || attribute_count > count || stream == nullptr) {
    return report(cudaErrorInvalidValue);
  }
  cudaError_t status = cudaSuccess;
  for (size_t i = 0, which = 0; i < count && status == cudaSuccess; ++i) {
    while (which + 1 < attribute_count && attribute_starts[which + 1] <= i) ++which;
    const bool borrows = attributes[which].srcAccessOrder == cudaMemcpySrcAccessOrderStream;
    status = copy_box(box_of(to[i], from[i], bytes[i], cudaMemcpyDefault),
                      borrows ? call_kind::borrowing : call_kind::async, stream);
    const bool is_read_now = attributes[which].srcAccessOrder == cudaMemcpySrcAccessOrderDuringApiCall;
    if (status == cudaSuccess && is_read_now && residence_of(from[i]) != residence::pageable)
      status = cudaStreamSynchronize(stream);
  }
  return status;
}

cudaError_t cudaMemset(void* memory, int value, size_t bytes) { return cudaMemset2D(memory, bytes, value, bytes, 1); }

cudaError_t cudaMemsetAsync(void* memory, int value, size_t bytes, cudaStream_t stream) {
  return cudaMemset2DAsync(memory, bytes, value, bytes, 1, stream);
}

cudaError_t cudaMemset2D(void* memory, size_t pitch, int value, size_t width, size_t height) {
  return cudaMemset3D({memory, pitch, width, height}, value, {width, height, 1});
}

cudaError_t cudaMemset2DAsync(void* memory, size_t pitch, int value, size_t width, size_t height, cudaStream_t stream) {
  return cudaMemset3DAsync({memory, pitch, width, height}, value, {width, height, 1}, stream);
}

cudaError_t cudaMemset3D(cudaPitchedPtr memory, int value, cudaExtent extent) {
  return set_box(memory, value, extent, call_kind::plain);
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr memory, int value, cudaExtent extent, cudaStream_t stream) {
  return set_box(memory, value, extent, call_kind::async, stream);
}

}  // extern "C"
