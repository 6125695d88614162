// Reserved addresses, and the memory that is mapped there. A range joins the runtime's allocations once it has access.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <map>
#include <ranges>

#include "api/lasting.hpp"
#include "memory/reservations.hpp"
#include "physical_memory.hpp"

using namespace lockstep::detail::cpu;

namespace {

using memory_ptr = std::shared_ptr<physical_memory>;

struct mapping {
  memory_ptr memory;
  per_device<CUmemAccess_flags> access = {};
};

struct all_mappings {
  std::mutex mutex;
  std::multimap<CUmemGenericAllocationHandle, memory_ptr> handles;  ///< Once for each time that it must be released.
  std::map<CUdeviceptr, mapping> by_start;
};

all_mappings& mappings() { return lasting<all_mappings>(); }

template <class Call>
CUresult mapping_call(Call call) {
  return driver_call([&] {
    if (const cudaError_t unusable = device_status()) return unusable;
    const std::lock_guard lock(mappings().mutex);
    return call();
  });
}

cudaError_t add_handle(CUmemGenericAllocationHandle* handle, const memory_ptr& memory) {
  if (handle == nullptr) return cudaErrorInvalidValue;
  return answer(handle, mappings().handles.emplace(as_address(memory.get()), memory)->first);
}

memory_ptr memory_of(CUmemGenericAllocationHandle handle) {
  const auto found = mappings().handles.find(handle);
  return found != mappings().handles.end() ? found->second : nullptr;
}

bool is_in_one_reservation(CUdeviceptr start, size_t bytes) {
  const std::span<std::byte> range = find_reservation(as_pointer(start));
  return !range.empty() && bytes != 0 && (start | bytes) % granularity == 0 &&
         bytes <= as_address(range.data()) + range.size() - start;
}

/// The mappings that have any of the bytes.
auto mappings_in(CUdeviceptr start, size_t bytes) {
  auto& by_start = mappings().by_start;
  auto first = by_start.lower_bound(start);
  if (first != by_start.begin() && start - std::prev(first)->first < std::prev(first)->second.memory->bytes) --first;
  return std::ranges::subrange(first, by_start.lower_bound(start + std::min<size_t>(bytes, ~start)));
}

/// How many of the bytes are mapped. Nothing if they begin or end inside a mapping.
std::optional<size_t> mapped_bytes(CUdeviceptr start, size_t bytes) {
  size_t total = 0;
  for (const auto& [at, each] : mappings_in(start, bytes)) {
    if (at < start || at - start + each.memory->bytes > bytes) return {};
    total += each.memory->bytes;
  }
  return total;
}

cudaError_t check_location(const CUmemLocation& location) {
  if (location.type == CU_MEM_LOCATION_TYPE_DEVICE) return check_device(location.id);
  return location.type == CU_MEM_LOCATION_TYPE_INVALID ? cudaErrorInvalidValue : cudaErrorNotSupported;
}

cudaError_t check_properties(const CUmemAllocationProp* properties) {
  if (properties == nullptr || properties->type != CU_MEM_ALLOCATION_TYPE_PINNED) return cudaErrorInvalidValue;
  return properties->requestedHandleTypes > CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR
             ? cudaErrorNotSupported
             : check_location(properties->location);
}

CUmemAccess_flags widest_access(const mapping& range) { return std::ranges::max(range.access); }

/// The pages have the widest access that any device has.
cudaError_t protect(std::byte* start, const mapping& range) {
  const CUmemAccess_flags access = widest_access(range);
  const bool only_reads = access == CU_MEM_ACCESS_FLAGS_PROT_READ;
  release(start, {allocation_kind::mapped});
  const int protection = access == CU_MEM_ACCESS_FLAGS_PROT_NONE ? PROT_NONE
                         : only_reads                            ? PROT_READ
                                                                 : PROT_READ | PROT_WRITE;
  if (mprotect(start, range.memory->bytes, protection) != 0) return cudaErrorMemoryAllocation;
  const context_scope scope(primary_context(range.memory->device));
  if (protection != PROT_NONE)
    adopt(start, range.memory->bytes, allocation_kind::mapped, only_reads ? read_only_range : 0);
  return cudaSuccess;
}

/// Work that is still queued may use the memory, and on a GPU would long have run.
void wait_for_users() {
  if (driver_has_started && device_status() == cudaSuccess) wait_for_all_devices();
}

}  // namespace

extern "C" {

CUresult cuMemGetAllocationGranularity(size_t* bytes, const CUmemAllocationProp* properties,
                                       CUmemAllocationGranularity_flags option) {
  return driver_call([&] {
    return properties == nullptr || option > CU_MEM_ALLOC_GRANULARITY_RECOMMENDED ? cudaErrorInvalidValue
                                                                                  : answer(bytes, granularity);
  });
}

CUresult cuMemCreate(CUmemGenericAllocationHandle* handle, size_t bytes, const CUmemAllocationProp* properties,
                     unsigned long long flags) {
  return mapping_call([&] {
    if (bytes == 0 || bytes % granularity != 0 || flags != 0) return cudaErrorInvalidValue;
    if (const cudaError_t refusal = check_properties(properties)) return refusal;
    return add_handle(handle, std::make_shared<physical_memory>(bytes, *properties));
  });
}

CUresult cuMemRelease(CUmemGenericAllocationHandle handle) {
  return mapping_call([&] {
    const auto found = mappings().handles.find(handle);
    if (found == mappings().handles.end()) return cudaErrorInvalidValue;
    mappings().handles.erase(found);
    return cudaSuccess;
  });
}

CUresult cuMemRetainAllocationHandle(CUmemGenericAllocationHandle* handle, void* memory) {
  return mapping_call([&] {
    const auto found = mappings_in(as_address(memory), 1);
    return found.empty() ? cudaErrorInvalidValue : add_handle(handle, found.front().second.memory);
  });
}

CUresult cuMemGetAllocationPropertiesFromHandle(CUmemAllocationProp* properties, CUmemGenericAllocationHandle handle) {
  return mapping_call([&] {
    const memory_ptr found = memory_of(handle);
    return found == nullptr ? cudaErrorInvalidValue : answer(properties, found->properties);
  });
}

CUresult cuMemExportToShareableHandle(void* descriptor, CUmemGenericAllocationHandle handle,
                                      CUmemAllocationHandleType type, unsigned long long flags) {
  return mapping_call([&] {
    const memory_ptr found = memory_of(handle);
    if (descriptor == nullptr || found == nullptr || found->own_file < 0 ||
        type != CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR || flags != 0)
      return cudaErrorInvalidValue;
    return (*static_cast<int*>(descriptor) = dup(found->own_file)) < 0 ? cudaErrorOperatingSystem : cudaSuccess;
  });
}

CUresult cuMemImportFromShareableHandle(CUmemGenericAllocationHandle* handle, void* descriptor,
                                        CUmemAllocationHandleType type) {
  return mapping_call([&] {
    const auto theirs = static_cast<int>(as_address(descriptor));
    const off_t bytes = fcntl(theirs, F_GET_SEALS) < 0 ? 0 : lseek(theirs, 0, SEEK_END);
    if (handle == nullptr || type != CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR || bytes <= 0 || bytes % granularity != 0)
      return cudaErrorInvalidValue;
    const int own = fcntl(theirs, F_DUPFD_CLOEXEC, 0);
    return own < 0 ? cudaErrorOperatingSystem
                   : add_handle(handle, std::make_shared<physical_memory>(static_cast<size_t>(bytes), own));
  });
}

CUresult cuMemAddressReserve(CUdeviceptr* memory, size_t bytes, size_t alignment, CUdeviceptr wanted,
                             unsigned long long flags) {
  return mapping_call([&] {
    if (memory == nullptr || bytes == 0 || (bytes | wanted) % granularity != 0 || std::popcount(alignment) > 1 ||
        flags != 0)
      return cudaErrorInvalidValue;
    *memory = as_address(reserve_addresses(bytes, std::max(alignment, granularity), as_pointer(wanted)));
    return *memory != 0 ? cudaSuccess : cudaErrorMemoryAllocation;
  });
}

CUresult cuMemAddressFree(CUdeviceptr memory, size_t bytes) {
  return mapping_call([&] {
    return mappings_in(memory, bytes).empty() && free_addresses({as_pointer(memory), bytes}) ? cudaSuccess
                                                                                             : cudaErrorInvalidValue;
  });
}

CUresult cuMemMap(CUdeviceptr memory, size_t bytes, size_t offset, CUmemGenericAllocationHandle handle,
                  unsigned long long flags) {
  return mapping_call([&] {
    const memory_ptr found = memory_of(handle);
    if (found == nullptr || flags != 0 || !is_in_one_reservation(memory, bytes)) return cudaErrorInvalidValue;
    if (offset != 0 || bytes != found->bytes) return cudaErrorNotSupported;
    if (!mappings_in(memory, bytes).empty()) return cudaErrorInvalidValue;
    if (!found->map_at(as_pointer(memory))) return cudaErrorMemoryAllocation;
    mappings().by_start[memory] = {found};
    return cudaSuccess;
  });
}

CUresult cuMemUnmap(CUdeviceptr memory, size_t bytes) {
  wait_for_users();
  return mapping_call([&] {
    if (bytes == 0 || !is_reserved(as_pointer(memory)) || !mapped_bytes(memory, bytes)) return cudaErrorInvalidValue;
    const auto gone = mappings_in(memory, bytes);
    for (const auto& [start, each] : gone) {
      release(as_pointer(start), {allocation_kind::mapped});
      vacate({as_pointer(start), each.memory->bytes});
    }
    mappings().by_start.erase(gone.begin(), gone.end());
    return cudaSuccess;
  });
}

CUresult cuMemSetAccess(CUdeviceptr memory, size_t bytes, const CUmemAccessDesc* accesses, size_t count) {
  const std::span asked(accesses, accesses != nullptr ? count : 0);
  if (std::ranges::any_of(asked, [](const auto& each) { return each.flags != CU_MEM_ACCESS_FLAGS_PROT_READWRITE; }))
    wait_for_users();
  return mapping_call([&] {
    if (asked.empty() || bytes == 0 || mapped_bytes(memory, bytes) != bytes) return cudaErrorInvalidValue;
    for (const auto& [location, flags] : asked) {
      if (const cudaError_t refusal = check_location(location)) return refusal;
      if (flags > CU_MEM_ACCESS_FLAGS_PROT_READ && flags != CU_MEM_ACCESS_FLAGS_PROT_READWRITE)
        return cudaErrorInvalidValue;
    }
    for (auto& [start, each] : mappings_in(memory, bytes)) {
      const CUmemAccess_flags before = widest_access(each);
      for (const auto& [location, flags] : asked) each.access.at(location.id) = flags;
      if (widest_access(each) == before) continue;
      if (const cudaError_t failure = protect(as_pointer(start), each)) return failure;
    }
    return cudaSuccess;
  });
}

CUresult cuMemGetAccess(unsigned long long* flags, const CUmemLocation* location, CUdeviceptr memory) {
  return mapping_call([&] {
    const auto found = mappings_in(memory, 1);
    if (location == nullptr || found.empty()) return cudaErrorInvalidValue;
    if (const cudaError_t refusal = check_location(*location)) return refusal;
    return answer(flags, found.front().second.access.at(location->id));
  });
}

}  // extern "C"
