#include <fcntl.h>

#include <cstdint>
#include <span>

#include <lockstep/cpu/api/pool.h>
#include <lockstep/cpu/api/sharing.h>

#include "allocations.hpp"
#include "api/device_state.hpp"
#include "api/handle_table.hpp"
#include "graphs/capture.hpp"
#include "graphs/footprint.hpp"
#include "ordered_frees.hpp"
#include "scheduler/watcher.hpp"
#include "sharing.hpp"

using namespace lockstep::detail::cpu;

struct CUmemPoolHandle_st {
  std::shared_ptr<memory_budget> budget;  ///< Shared with the allocations, which may outlive the pool.
  allocation_kind kind = allocation_kind::device;
  int device = 0;
  bool can_be_shared = false;
  per_device<cudaMemAccessFlags> access = {};  ///< Of the other devices.
  std::array<int, 3> reuse_policies = {1, 1, 1};
  std::uint64_t release_threshold = 0;
};

namespace {

using pool_state = CUmemPoolHandle_st;

handle_table<pool_state>& pools() { return handle_table<pool_state>::instance(); }

cudaMemPool_t add_pool(size_t limit, allocation_kind kind, int device, bool can_be_shared = false) {
  const auto budget = std::make_shared<memory_budget>(limit);
  return budget->handle = pools().add({budget, kind, device, can_be_shared});
}

cudaMemPool_t default_pool(int device) {
  static const per_device<cudaMemPool_t> all = [] {
    per_device<cudaMemPool_t> made{};
    for (int each = 0; each < device_count(); ++each) made.at(each) = add_pool(SIZE_MAX, allocation_kind::device, each);
    return made;
  }();
  return all.at(device);
}

per_device<std::atomic<cudaMemPool_t>> chosen_pools;

cudaMemPool_t current_pool(int device) {
  pool_state* const chosen = chosen_pools.at(device);
  return chosen != nullptr ? chosen : default_pool(device);
}

cudaError_t allocate_in_order(void** memory, size_t bytes, cudaMemPool_t pool, stream_state& stream) {
  pool_state state;
  if (pools().use(pool, [&](pool_state& found) { return answer(&state, found); }) != cudaSuccess || memory == nullptr)
    return cudaErrorInvalidValue;
  if (const auto status = capture_allocation(stream, memory, bytes, state.kind, state.device)) return *status;
  if (const cudaError_t refusal = check_unsafe_call()) return refusal;
  *memory = reuse_freed(*state.budget, bytes, stream);
  if (*memory != nullptr) return cudaSuccess;
  const int outer = current_device();
  set_current_device(state.device);
  cudaError_t status = allocate(memory, bytes, state.kind, 0, state.budget);
  if (status == cudaErrorMemoryAllocation && wait_for_frees())
    status = allocate(memory, bytes, state.kind, 0, state.budget);
  set_current_device(outer);
  if (watcher != nullptr && *memory != nullptr)
    enqueue(stream, [start = *memory] { watcher->allocate_in_order(start); });
  return status;
}

template <class Action>
cudaError_t pool_call(cudaMemPool_t pool, Action action) {
  return runtime_call(
      [&] { return pools().check(pool) == cudaSuccess ? pools().use(pool, action) : cudaErrorInvalidValue; });
}

bool is_reuse_policy(cudaMemPoolAttr attribute) {
  return attribute >= cudaMemPoolReuseFollowEventDependencies && attribute <= cudaMemPoolReuseAllowInternalDependencies;
}

size_t bytes_in_use(const memory_budget& pool) {
  const size_t freed = bytes_being_freed(pool);
  return std::max<size_t>(pool.used, freed) - freed;
}

bool is_high_mark(cudaMemPoolAttr attribute) {
  return attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh;
}

}  // namespace

extern "C" {

cudaError_t cudaMallocAsync(void** memory, size_t bytes, cudaStream_t stream) {
  return stream_call(
      stream, [&](stream_state& queue) { return allocate_in_order(memory, bytes, current_pool(queue.device), queue); });
}

cudaError_t cudaMallocFromPoolAsync(void** memory, size_t bytes, cudaMemPool_t pool, cudaStream_t stream) {
  return stream_call(stream, [&](stream_state& queue) { return allocate_in_order(memory, bytes, pool, queue); });
}

cudaError_t cudaFreeAsync(void* memory, cudaStream_t stream) {
  return stream_call(stream, [&](stream_state& queue) {
    if (const auto status = capture_free(queue, memory)) return *status;
    if (const cudaError_t refusal = check_unsafe_call()) return refusal;
    const auto known = find_allocation(memory);
    if (known == nullptr) return memory == nullptr ? cudaSuccess : refuse_free(memory);
    if (known->is_of_graph()) return free_graph_memory(memory, &queue);
    if (known->kind == allocation_kind::imported) return cudaFree(memory);
    if (known->pool == nullptr && known->kind == allocation_kind::managed) return cudaErrorNotSupported;
    const bool can_free = known->start == memory && (known->is_pooled() || known->kind == allocation_kind::device);
    return can_free && free_later(known, &queue) ? cudaSuccess : refuse_free(memory);
  });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return call_about(device, [&] { return answer(pool, default_pool(device)); });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  return call_about(device, [&] { return answer(pool, current_pool(device)); });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
  return pool_call(pool, [&](pool_state& state) {
    if (check_device(device) != cudaSuccess) return cudaErrorInvalidDevice;
    return state.device != device ? cudaErrorInvalidValue : answer(&chosen_pools.at(device), pool);
  });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
  return runtime_call([&] {
    if (pool == nullptr || properties == nullptr) return cudaErrorInvalidValue;
    const bool managed = properties->allocType == cudaMemAllocationTypeManaged;
    const bool on_device = properties->location.type == cudaMemLocationTypeDevice;
    if (!managed && (properties->allocType != cudaMemAllocationTypePinned ||
                     properties->location.type == cudaMemLocationTypeInvalid)) {
      return cudaErrorInvalidValue;
    }
    if (on_device && check_device(properties->location.id) != cudaSuccess) return cudaErrorInvalidValue;
    const bool can_be_shared = properties->handleTypes == cudaMemHandleTypePosixFileDescriptor && on_device && !managed;
    if (properties->handleTypes != cudaMemHandleTypeNone && !can_be_shared) return cudaErrorNotSupported;
    const allocation_kind unmanaged = on_device ? allocation_kind::device : allocation_kind::pinned;
    const size_t limit = properties->maxSize != 0 ? properties->maxSize : SIZE_MAX;
    return answer(pool, add_pool(limit, managed ? allocation_kind::managed : unmanaged,
                                 on_device ? properties->location.id : current_device(), can_be_shared));
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return runtime_call([&] {
    int device = 0;
    const cudaError_t found = pools().use(pool, [&](pool_state& state) { return answer(&device, state.device); });
    if (found != cudaSuccess || pool == default_pool(device) || pools().remove(pool) != cudaSuccess)
      return cudaErrorInvalidValue;
    chosen_pools.at(device).compare_exchange_strong(pool, nullptr);
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t /*bytes_to_keep*/) {
  return pool_call(pool, [](pool_state&) { return cudaSuccess; });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return pool_call(pool, [&](pool_state& state) {
    if (value == nullptr) return cudaErrorInvalidValue;
    if (is_reuse_policy(attribute)) return answer(&state.reuse_policies.at(attribute - 1), *static_cast<int*>(value));
    const std::uint64_t bytes = *static_cast<std::uint64_t*>(value);
    if (attribute == cudaMemPoolAttrReleaseThreshold) return answer(&state.release_threshold, bytes);
    if (!is_high_mark(attribute) || bytes != 0) return cudaErrorInvalidValue;
    return answer(&state.budget->most_used, bytes_in_use(*state.budget));
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return pool_call(pool, [&](pool_state& state) {
    if (is_reuse_policy(attribute)) return answer(static_cast<int*>(value), state.reuse_policies.at(attribute - 1));
    auto* const bytes = static_cast<std::uint64_t*>(value);
    if (attribute == cudaMemPoolAttrReleaseThreshold) return answer(bytes, state.release_threshold);
    if (attribute == cudaMemPoolAttrUsedMemHigh) return answer(bytes, state.budget->most_used.load());
    const size_t reserved = state.budget->used;
    if (is_high_mark(attribute)) return answer(bytes, std::max(reserved, state.budget->most_used.load()));
    if (attribute == cudaMemPoolAttrReservedMemCurrent) return answer(bytes, reserved);
    if (attribute != cudaMemPoolAttrUsedMemCurrent) return cudaErrorInvalidValue;
    return answer(bytes, bytes_in_use(*state.budget));
  });
}

// A pool's own device can always read and write its memory, and that cannot be taken from it.
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const cudaMemAccessDesc* accesses, size_t count) {
  return pool_call(pool, [&](pool_state& state) {
    if (accesses == nullptr && count != 0) return cudaErrorInvalidValue;
    for (const auto& [location, flags] : std::span(accesses, count)) {
      const bool takes_own = location.id == state.device && flags != cudaMemAccessFlagsProtReadWrite;
      if (check_device(location.id) != cudaSuccess || takes_own) return cudaErrorInvalidDevice;
      state.access.at(location.id) = flags;
    }
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags* flags, cudaMemPool_t pool, cudaMemLocation* location) {
  return pool_call(pool, [&](pool_state& state) {
    if (location == nullptr) return cudaErrorInvalidValue;
    if (check_device(location->id) != cudaSuccess) return cudaErrorInvalidDevice;
    return answer(flags,
                  location->id == state.device ? cudaMemAccessFlagsProtReadWrite : state.access.at(location->id));
  });
}

cudaError_t cudaMemPoolExportToShareableHandle(void* handle, cudaMemPool_t pool, cudaMemAllocationHandleType type,
                                               unsigned flags) {
  return pool_call(pool, [&](pool_state& state) {
    if (handle == nullptr || !state.can_be_shared || type != cudaMemHandleTypePosixFileDescriptor || flags != 0)
      return cudaErrorInvalidValue;
    return (*static_cast<int*>(handle) = duplicate_shared_file()) < 0 ? cudaErrorOperatingSystem : cudaSuccess;
  });
}

// A pointer's own handle says where its memory is, so the pool has only to exist, with no room to allocate from.
cudaError_t cudaMemPoolImportFromShareableHandle(cudaMemPool_t* pool, void* handle, cudaMemAllocationHandleType type,
                                                 unsigned flags) {
  return runtime_call([&] {
    const auto descriptor = static_cast<int>(reinterpret_cast<std::intptr_t>(handle));
    if (pool == nullptr || type != cudaMemHandleTypePosixFileDescriptor || flags != 0 ||
        fcntl(descriptor, F_GET_SEALS) < 0)
      return cudaErrorInvalidValue;
    return answer(pool, add_pool(0, allocation_kind::device, current_device()));
  });
}

cudaError_t cudaMemPoolExportPointer(cudaMemPoolPtrExportData* exported, void* memory) {
  return runtime_call([&] { return export_memory(exported, memory, true); });
}

cudaError_t cudaMemPoolImportPointer(void** memory, cudaMemPool_t pool, cudaMemPoolPtrExportData* exported) {
  return pool_call(pool, [&](pool_state&) { return import_memory(memory, exported); });
}

}  // extern "C"
