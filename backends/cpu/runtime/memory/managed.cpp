#include <algorithm>
#include <mutex>
#include <span>

#include <lockstep/cpu/api/managed.h>

#include "allocations.hpp"
#include "api/device_state.hpp"
#include "graphs/capture.hpp"
#include "segments.hpp"
#include "streams/stream.hpp"

using namespace lockstep::detail::cpu;

namespace {

using pages = std::span<page_advice>;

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

template <class Change>
cudaError_t note(const void* memory, size_t bytes, Change change) {
  return with_pages(memory, bytes, [&](pages range) {
    std::ranges::for_each(range, change);
    return cudaSuccess;
  });
}

/// The advice that all the pages share.
page_advice common(pages range) {
  page_advice all = range.empty() ? page_advice() : range[0];
  const auto keep_if_same = [](cudaMemLocation& kept, cudaMemLocation other) {
    if (kept.type != other.type || (kept.type == cudaMemLocationTypeDevice && kept.id != other.id)) kept = {};
  };
  for (const page_advice& page : range) {
    all.read_mostly &= page.read_mostly;
    all.accessed_by &= page.accessed_by;
    keep_if_same(all.preferred, page.preferred);
    keep_if_same(all.last_prefetch, page.last_prefetch);
  }
  return all;
}

cudaError_t check_location(cudaMemLocation location) {
  if (location.type == cudaMemLocationTypeDevice) return check_device(location.id);
  const bool on_host = location.type >= cudaMemLocationTypeHost && location.type <= cudaMemLocationTypeHostNumaCurrent;
  return on_host ? cudaSuccess : cudaErrorInvalidValue;
}

int device_of(cudaMemLocation location) {
  if (location.type == cudaMemLocationTypeInvalid) return cudaInvalidDeviceId;
  return location.type == cudaMemLocationTypeDevice ? location.id : cudaCpuDeviceId;
}

cudaError_t describe(const page_advice& advice, cudaMemRangeAttribute attribute, std::span<int> out) {
  if (attribute != cudaMemRangeAttributeAccessedBy && out.size() != 1) return cudaErrorInvalidValue;
  switch (attribute) {
    case cudaMemRangeAttributeReadMostly:
      return answer(out.data(), advice.read_mostly ? 1 : 0);
    case cudaMemRangeAttributePreferredLocationType:
      return answer(out.data(), advice.preferred.type);
    case cudaMemRangeAttributeLastPrefetchLocationType:
      return answer(out.data(), advice.last_prefetch.type);
    case cudaMemRangeAttributePreferredLocation:
    case cudaMemRangeAttributePreferredLocationId:
      return answer(out.data(), device_of(advice.preferred));
    case cudaMemRangeAttributeLastPrefetchLocation:
    case cudaMemRangeAttributeLastPrefetchLocationId:
      return answer(out.data(), device_of(advice.last_prefetch));
    case cudaMemRangeAttributeAccessedBy: {
      std::ranges::fill(out, cudaInvalidDeviceId);
      auto next = out.begin();
      for (int each = 0; each <= most_devices && next != out.end(); ++each) {
        if (advice.accessed_by.test(each)) *next++ = each == most_devices ? cudaCpuDeviceId : each;
      }
      return cudaSuccess;
    }
  }
  return cudaErrorInvalidValue;
}

}  // namespace

extern "C" {

cudaError_t cudaMallocManaged(void** memory, size_t bytes, unsigned flags) {
  return unsafe_call([&] {
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost) return cudaErrorInvalidValue;
    return allocate(memory, bytes, allocation_kind::managed, flags);
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* memory, size_t bytes, unsigned flags) {
  return stream_call(stream, [&](stream_state& queue) {
    if (const cudaError_t refusal = check_not_captured(queue)) return refusal;
    const bool single = flags == cudaMemAttachSingle && stream != nullptr;
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost && !single) return cudaErrorInvalidValue;
    return with_pages(memory, std::max<size_t>(bytes, 1), [](pages) { return cudaSuccess; });
  });
}

cudaError_t cudaMemPrefetchAsync(const void* memory, size_t bytes, cudaMemLocation location, unsigned flags,
                                 cudaStream_t stream) {
  return stream_call(stream, [&](stream_state& queue) {
    if (const cudaError_t refusal = check_not_captured(queue)) return refusal;
    const cudaError_t status = flags != 0 ? cudaErrorInvalidValue : check_location(location);
    return status != cudaSuccess ? status
                                 : note(memory, bytes, [&](page_advice& page) { page.last_prefetch = location; });
  });
}

cudaError_t cudaMemAdvise(const void* memory, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation location) {
  return runtime_call([&] {
    const auto note_for_location = [&](auto change) {
      return check_location(location) != cudaSuccess ? cudaErrorInvalidValue : note(memory, bytes, change);
    };
    switch (advice) {
      case cudaMemAdviseSetReadMostly:
      case cudaMemAdviseUnsetReadMostly:
        return note(memory, bytes, [&](page_advice& page) { page.read_mostly = advice == cudaMemAdviseSetReadMostly; });
      case cudaMemAdviseSetPreferredLocation:
        return note_for_location([&](page_advice& page) { page.preferred = location; });
      case cudaMemAdviseUnsetPreferredLocation:
        return note(memory, bytes, [](page_advice& page) { page.preferred = {}; });
      case cudaMemAdviseSetAccessedBy:
      case cudaMemAdviseUnsetAccessedBy:
        return note_for_location([&](page_advice& page) {
          page.accessed_by.set(location.type == cudaMemLocationTypeDevice ? location.id : most_devices,
                               advice == cudaMemAdviseSetAccessedBy);
        });
    }
    return cudaErrorInvalidValue;
  });
}

cudaError_t cudaMemRangeGetAttribute(void* data, size_t data_bytes, cudaMemRangeAttribute attribute, const void* memory,
                                     size_t bytes) {
  return runtime_call([&] {
    if (data == nullptr || data_bytes == 0 || data_bytes % sizeof(int) != 0) return cudaErrorInvalidValue;
    const std::span out(static_cast<int*>(data), data_bytes / sizeof(int));
    return with_pages(memory, bytes, [&](pages range) { return describe(common(range), attribute, out); });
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
