#include <algorithm>
#include <mutex>
#include <span>

#include <lockstep/cpu/api/managed.h>

#include "allocations.hpp"
#include "api/device_state.hpp"
#include "segments.hpp"

using namespace lockstep::detail::cpu;

namespace {

/// The columns of `allocation_record::advice`. Each holds a `cudaMemLocationType`, or for a flag, 0 or 1.
enum column { read_mostly, preferred, last_prefetch, accessed_by_device, accessed_by_host };

using pages = std::span<decltype(allocation_record::advice)::value_type>;

/// Returns `action` of the pages of a managed range. A `__managed__` variable counts as one, of no pages.
template <class Action>
cudaError_t with_pages(const void* memory, size_t bytes, Action action) {
  if (bytes == 0) return cudaErrorInvalidValue;
  const auto known = find_allocation(memory);
  if (known == nullptr || known->kind != allocation_kind::managed) {
    return segment_of(memory) == segment::writable ? action(pages()) : cudaErrorInvalidValue;
  }
  if (bytes > known->bytes_from(memory)) return cudaErrorInvalidValue;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  constexpr size_t page = 4096;
  known->advice.resize((known->bytes + page - 1) / page);
  const size_t offset = known->bytes - known->bytes_from(memory);
  return action(pages(known->advice).first((offset + bytes + page - 1) / page).subspan(offset / page));
}

cudaError_t note(const void* memory, size_t bytes, column which, int value) {
  return with_pages(memory, bytes, [&](pages range) {
    for (auto& page : range) page[which] = static_cast<signed char>(value);
    return cudaSuccess;
  });
}

/// The value that all the pages share, or else 0.
int common(pages range, column which) {
  const bool same = std::ranges::all_of(range, [&](const auto& page) { return page[which] == range[0][which]; });
  return same && !range.empty() ? range[0][which] : 0;
}

cudaError_t check_location(cudaMemLocation location) {
  if (location.type == cudaMemLocationTypeDevice) return check_device(location.id);
  const bool on_host = location.type >= cudaMemLocationTypeHost && location.type <= cudaMemLocationTypeHostNumaCurrent;
  return on_host ? cudaSuccess : cudaErrorInvalidValue;
}

int device_of(int location_type) {
  if (location_type == cudaMemLocationTypeInvalid) return cudaInvalidDeviceId;
  return location_type == cudaMemLocationTypeDevice ? 0 : cudaCpuDeviceId;
}

cudaError_t describe(pages range, cudaMemRangeAttribute attribute, std::span<int> out) {
  if (attribute != cudaMemRangeAttributeAccessedBy && out.size() != 1) return cudaErrorInvalidValue;
  switch (attribute) {
    case cudaMemRangeAttributeReadMostly:
      return answer(out.data(), common(range, read_mostly));
    case cudaMemRangeAttributePreferredLocationType:
      return answer(out.data(), common(range, preferred));
    case cudaMemRangeAttributeLastPrefetchLocationType:
      return answer(out.data(), common(range, last_prefetch));
    case cudaMemRangeAttributePreferredLocation:
    case cudaMemRangeAttributePreferredLocationId:
      return answer(out.data(), device_of(common(range, preferred)));
    case cudaMemRangeAttributeLastPrefetchLocation:
    case cudaMemRangeAttributeLastPrefetchLocationId:
      return answer(out.data(), device_of(common(range, last_prefetch)));
    case cudaMemRangeAttributeAccessedBy: {
      std::ranges::fill(out, cudaInvalidDeviceId);
      auto next = out.begin();
      if (common(range, accessed_by_device) != 0) *next++ = 0;
      if (common(range, accessed_by_host) != 0 && next != out.end()) *next = cudaCpuDeviceId;
      return cudaSuccess;
    }
  }
  return cudaErrorInvalidValue;
}

}  // namespace

extern "C" {

cudaError_t cudaMallocManaged(void** memory, size_t bytes, unsigned flags) {
  return runtime_call([&] {
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost) return cudaErrorInvalidValue;
    return allocate(memory, bytes, allocation_kind::managed, flags);
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* memory, size_t bytes, unsigned flags) {
  return stream_call(stream, [&] {
    const bool single = flags == cudaMemAttachSingle && stream != nullptr;
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost && !single) return cudaErrorInvalidValue;
    return with_pages(memory, std::max<size_t>(bytes, 1), [](pages) { return cudaSuccess; });
  });
}

cudaError_t cudaMemPrefetchAsync(const void* memory, size_t bytes, cudaMemLocation location, unsigned flags,
                                 cudaStream_t stream) {
  return stream_call(stream, [&] {
    const cudaError_t status = flags != 0 ? cudaErrorInvalidValue : check_location(location);
    return status != cudaSuccess ? status : note(memory, bytes, last_prefetch, location.type);
  });
}

cudaError_t cudaMemAdvise(const void* memory, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation location) {
  return runtime_call([&] {
    const auto note_for_location = [&](column which, int value) {
      return check_location(location) != cudaSuccess ? cudaErrorInvalidValue : note(memory, bytes, which, value);
    };
    switch (advice) {
      case cudaMemAdviseSetReadMostly:
      case cudaMemAdviseUnsetReadMostly:
        return note(memory, bytes, read_mostly, advice == cudaMemAdviseSetReadMostly ? 1 : 0);
      case cudaMemAdviseSetPreferredLocation:
        return note_for_location(preferred, location.type);
      case cudaMemAdviseUnsetPreferredLocation:
        return note(memory, bytes, preferred, cudaMemLocationTypeInvalid);
      case cudaMemAdviseSetAccessedBy:
      case cudaMemAdviseUnsetAccessedBy:
        return note_for_location(location.type == cudaMemLocationTypeDevice ? accessed_by_device : accessed_by_host,
                                 advice == cudaMemAdviseSetAccessedBy ? 1 : 0);
    }
    return cudaErrorInvalidValue;
  });
}

cudaError_t cudaMemRangeGetAttribute(void* data, size_t data_bytes, cudaMemRangeAttribute attribute, const void* memory,
                                     size_t bytes) {
  return runtime_call([&] {
    if (data == nullptr || data_bytes == 0 || data_bytes % sizeof(int) != 0) return cudaErrorInvalidValue;
    const std::span out(static_cast<int*>(data), data_bytes / sizeof(int));
    return with_pages(memory, bytes, [&](pages range) { return describe(range, attribute, out); });
  });
}

cudaError_t cudaMemRangeGetAttributes(void** data, size_t* data_bytes, cudaMemRangeAttribute* attributes, size_t count,
                                      const void* memory, size_t bytes) {
  if (data == nullptr || data_bytes == nullptr || attributes == nullptr) return report(cudaErrorInvalidValue);
  cudaError_t status = cudaSuccess;
  for (size_t i = 0; i < count && status == cudaSuccess; ++i) {
    status = cudaMemRangeGetAttribute(data[i], data_bytes[i], attributes[i], memory, bytes);
  }
  return status;
}

}  // extern "C"
