#include <cstdint>
#include <span>

#include <lockstep/cpu/api/pool.h>

#include "allocations.hpp"
#include "api/device_state.hpp"
#include "api/handle_table.hpp"

using namespace lockstep::detail::cpu;

struct CUmemPoolHandle_st {
  std::shared_ptr<memory_budget> budget;  ///< Shared with the allocations, which may outlive the pool.
  allocation_kind kind = allocation_kind::device;
  std::array<int, 3> reuse_policies = {1, 1, 1};
  std::uint64_t release_threshold = 0;
};

namespace {

using pool_state = CUmemPoolHandle_st;

handle_table<pool_state>& pools() { return handle_table<pool_state>::instance(); }

cudaMemPool_t default_pool() {
  static pool_state* const pool = pools().add({std::make_shared<memory_budget>(SIZE_MAX)});
  return pool;
}

std::atomic<cudaMemPool_t> chosen_pool = nullptr;

cudaMemPool_t current_pool() {
  pool_state* const chosen = chosen_pool;
  return chosen != nullptr ? chosen : default_pool();
}

template <class Action>
cudaError_t pool_call(cudaMemPool_t pool, Action action) {
  return runtime_call(
      [&] { return pools().check(pool) == cudaSuccess ? pools().use(pool, action) : cudaErrorInvalidValue; });
}

bool is_reuse_policy(cudaMemPoolAttr attribute) {
  return attribute >= cudaMemPoolReuseFollowEventDependencies && attribute <= cudaMemPoolReuseAllowInternalDependencies;
}

bool is_high_mark(cudaMemPoolAttr attribute) {
  return attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh;
}

}  // namespace

extern "C" {

cudaError_t cudaMallocAsync(void** memory, size_t bytes, cudaStream_t stream) {
  return cudaMallocFromPoolAsync(memory, bytes, current_pool(), stream);
}

cudaError_t cudaMallocFromPoolAsync(void** memory, size_t bytes, cudaMemPool_t pool, cudaStream_t stream) {
  return stream_call(stream, [&] {
    return pool_call(pool, [&](pool_state& state) { return allocate(memory, bytes, state.kind, 0, state.budget); });
  });
}

cudaError_t cudaFreeAsync(void* memory, cudaStream_t stream) {
  return stream_call(stream, [&] {
    const auto known = find_allocation(memory);
    if (known == nullptr) return memory == nullptr ? cudaSuccess : refuse_free(memory);
    if (known->pool == nullptr && known->kind == allocation_kind::managed) return cudaErrorNotSupported;
    const bool pooled = known->pool != nullptr && known->kind != allocation_kind::kernel_heap;
    return release(memory, {pooled ? known->kind : allocation_kind::device}) ? cudaSuccess : refuse_free(memory);
  });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return report(device != 0 ? cudaErrorInvalidDevice : answer(pool, default_pool()));
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  return report(device != 0 ? cudaErrorInvalidDevice : answer(pool, current_pool()));
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
  return pool_call(pool, [&](pool_state&) {
    if (device == 0) chosen_pool = pool;
    return check_device(device);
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
    if (on_device && properties->location.id != 0) return cudaErrorInvalidValue;
    if (properties->handleTypes != cudaMemHandleTypeNone) return cudaErrorNotSupported;
    const allocation_kind unmanaged = on_device ? allocation_kind::device : allocation_kind::pinned;
    const size_t limit = properties->maxSize != 0 ? properties->maxSize : SIZE_MAX;
    return answer(
        pool, pools().add({std::make_shared<memory_budget>(limit), managed ? allocation_kind::managed : unmanaged}));
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return runtime_call([&] {
    if (pool == default_pool() || pools().remove(pool) != cudaSuccess) return cudaErrorInvalidValue;
    chosen_pool.compare_exchange_strong(pool, nullptr);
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
    return answer(&state.budget->most_used, state.budget->used.load());
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return pool_call(pool, [&](pool_state& state) {
    if (is_reuse_policy(attribute)) return answer(static_cast<int*>(value), state.reuse_policies.at(attribute - 1));
    auto* const bytes = static_cast<std::uint64_t*>(value);
    if (attribute == cudaMemPoolAttrReleaseThreshold) return answer(bytes, state.release_threshold);
    if (is_high_mark(attribute)) return answer(bytes, state.budget->most_used.load());
    const bool current = attribute == cudaMemPoolAttrReservedMemCurrent || attribute == cudaMemPoolAttrUsedMemCurrent;
    return current ? answer(bytes, state.budget->used.load()) : cudaErrorInvalidValue;
  });
}

// The one device can always read and write a pool's memory, and that cannot be taken from it.
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const cudaMemAccessDesc* accesses, size_t count) {
  return pool_call(pool, [&](pool_state&) {
    if (accesses == nullptr && count != 0) return cudaErrorInvalidValue;
    for (const cudaMemAccessDesc& access : std::span(accesses, count)) {
      if (access.location.id != 0 || access.flags != cudaMemAccessFlagsProtReadWrite) return cudaErrorInvalidDevice;
    }
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags* flags, cudaMemPool_t pool, cudaMemLocation* location) {
  return pool_call(pool, [&](pool_state&) {
    if (location == nullptr) return cudaErrorInvalidValue;
    return location->id != 0 ? cudaErrorInvalidDevice : answer(flags, cudaMemAccessFlagsProtReadWrite);
  });
}

}  // extern "C"
