// Device and pinned memory.
#include <algorithm>
#include <cstdint>

#include <lockstep/cpu/api/managed.h>
#include <lockstep/cpu/api/memory.h>

#include "allocations.hpp"
#include "api/device_state.hpp"
#include "api/peers.hpp"
#include "graphs/capture.hpp"
#include "graphs/footprint.hpp"
#include "ordered_frees.hpp"

using namespace lockstep::detail::cpu;

namespace {

cudaMemoryType memory_type(allocation_kind kind) {
  if (kind == allocation_kind::managed) return cudaMemoryTypeManaged;
  return kind == allocation_kind::pinned || kind == allocation_kind::registered ? cudaMemoryTypeHost
                                                                                : cudaMemoryTypeDevice;
}

cudaError_t allocate_rows(void** memory, size_t* pitch, cudaExtent extent) {
  constexpr size_t row_alignment = 512;
  if (pitch == nullptr) return cudaErrorInvalidValue;
  size_t bytes = 0;
  const size_t padded = (extent.width + row_alignment - 1) / row_alignment * row_alignment;
  if (padded < extent.width || __builtin_mul_overflow(padded, extent.height, &bytes) ||
      __builtin_mul_overflow(bytes, extent.depth, &bytes)) {
    bytes = SIZE_MAX;
  }
  *pitch = bytes == 0 ? 0 : padded;
  return allocate(memory, bytes, allocation_kind::device);
}

cudaError_t free_one_of(void* memory, std::initializer_list<allocation_kind> kinds) {
  return unsafe_call([&] {
    if (memory == nullptr) return cudaSuccess;
    const auto known = find_allocation(memory);
    if (known != nullptr && known->start == memory && known->is_pooled())
      return free_later(known, nullptr) ? cudaSuccess : refuse_free(memory);
    // Any device may be using it.
    wait_for_all_devices();
    if (device_status() != cudaSuccess) return device_status();
    if (known != nullptr && known->is_of_graph() && std::ranges::count(kinds, known->kind) != 0)
      return free_graph_memory(memory, nullptr);
    return release(memory, kinds) ? cudaSuccess : refuse_free(memory);
  });
}

}  // namespace

extern "C" {

cudaError_t cudaMalloc(void** memory, size_t bytes) {
  return unsafe_call([&] {
    const cudaError_t status = allocate(memory, bytes, allocation_kind::device);
    return status == cudaErrorMemoryAllocation && wait_for_frees() ? allocate(memory, bytes, allocation_kind::device)
                                                                   : status;
  });
}

cudaError_t cudaMallocPitch(void** memory, size_t* pitch, size_t width, size_t height) {
  return unsafe_call([&] { return allocate_rows(memory, pitch, {width, height, 1}); });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* memory, cudaExtent extent) {
  return unsafe_call([&] {
    if (memory == nullptr) return cudaErrorInvalidValue;
    *memory = {nullptr, 0, extent.width, extent.height};
    return allocate_rows(&memory->ptr, &memory->pitch, extent);
  });
}

cudaError_t cudaFree(void* memory) {
  return free_one_of(memory, {allocation_kind::device, allocation_kind::imported, allocation_kind::managed});
}

cudaError_t cudaMallocHost(void** memory, size_t bytes) { return cudaHostAlloc(memory, bytes, cudaHostAllocDefault); }

cudaError_t cudaHostAlloc(void** memory, size_t bytes, unsigned flags) {
  return unsafe_call([&] {
    if (flags > (cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined))
      return cudaErrorInvalidValue;
    return allocate(memory, bytes, allocation_kind::pinned, flags);
  });
}

cudaError_t cudaFreeHost(void* memory) { return free_one_of(memory, {allocation_kind::pinned}); }

cudaError_t cudaHostRegister(void* memory, size_t bytes, unsigned flags) {
  return unsafe_call([&] {
    if (memory == nullptr || bytes == 0 || bytes > host_budget().limit || flags >= 2 * cudaHostRegisterReadOnly) {
      return cudaErrorInvalidValue;
    }
    const auto known = find_allocation(memory);
    if (known != nullptr && known->kind != allocation_kind::registered) return cudaErrorInvalidValue;
    return adopt(memory, bytes, allocation_kind::registered, flags) ? cudaSuccess
                                                                    : cudaErrorHostMemoryAlreadyRegistered;
  });
}

cudaError_t cudaHostUnregister(void* memory) {
  return unsafe_call([&] {
    wait_for_all_devices();
    if (release(memory, {allocation_kind::registered})) return cudaSuccess;
    return memory == nullptr || find_allocation(memory) != nullptr ? cudaErrorInvalidValue
                                                                   : cudaErrorHostMemoryNotRegistered;
  });
}

cudaError_t cudaHostGetDevicePointer(void** on_device, void* on_host, unsigned flags) {
  return runtime_call([&] {
    const auto known = find_allocation(on_host);
    if (flags != 0 || known == nullptr || memory_type(known->kind) == cudaMemoryTypeDevice)
      return cudaErrorInvalidValue;
    return answer(on_device, on_host);
  });
}

cudaError_t cudaHostGetFlags(unsigned* flags, void* memory) {
  return runtime_call([&] {
    const auto known = find_allocation(memory);
    if (known == nullptr || memory_type(known->kind) != cudaMemoryTypeHost) return cudaErrorInvalidValue;
    return answer(flags, known->flags | cudaHostAllocMapped);  // With unified addressing, all pinned memory is.
  });
}

cudaError_t cudaMemGetInfo(size_t* free_bytes, size_t* total_bytes) {
  return runtime_call([&] {
    const memory_budget& budget = device_budget();
    if (free_bytes != nullptr) *free_bytes = budget.limit - budget.used;
    if (total_bytes != nullptr) *total_bytes = budget.limit;
    return cudaSuccess;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  void* const address = const_cast<void*>(pointer);
  cudaPointerAttributes found{cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, address, {}};
  if (const auto known = find_allocation(pointer)) {
    const bool managed = known->kind == allocation_kind::variable && known->flags == managed_variable;
    const cudaMemoryType type = managed ? cudaMemoryTypeManaged : memory_type(known->kind);
    found = {type, known->device, address, address, {}};
    if (type == cudaMemoryTypeDevice) {
      found.hostPointer = nullptr;
      if (!reaches_memory_of(known->device)) found.devicePointer = nullptr;
    }
  }
  return call_about(current_device(), [&] { return answer(attributes, found); });
}

}  // extern "C"
