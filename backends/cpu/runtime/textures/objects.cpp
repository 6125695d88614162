#include "objects.hpp"

#include <atomic>
#include <mutex>

#include <lockstep/cpu/unsupported.hpp>

#include "api/device_state.hpp"
#include "api/lasting.hpp"
#include "limits.hpp"
#include "memory/allocations.hpp"
#include "scheduler/block_scheduler.hpp"
#include "streams/stream.hpp"

using namespace lockstep::detail::cpu;

namespace {

constexpr std::size_t most_objects = std::size_t{1} << 20;

/// By handle. Kernels read it without a lock.
std::array<std::atomic<const texture_object*>, most_objects> live_objects;

struct free_handles {
  std::mutex mutex;
  std::vector<unsigned long long> released;
  unsigned long long next = 1;
};

const texture_object* find_object(unsigned long long handle, bool is_surface) {
  const texture_object* const found =
      handle < most_objects ? live_objects[handle].load(std::memory_order_acquire) : nullptr;
  return found != nullptr && found->is_surface == is_surface ? found : nullptr;
}

cudaError_t add_object(unsigned long long* handle, texture_object object) {
  auto& handles = lasting<free_handles>();
  const std::lock_guard lock(handles.mutex);
  if (handles.released.empty() && handles.next < most_objects) handles.released.push_back(handles.next++);
  if (handles.released.empty()) return cudaErrorMemoryAllocation;
  live_objects[*handle = handles.released.back()] = new texture_object(std::move(object));
  handles.released.pop_back();
  return cudaSuccess;
}

/// Programs destroy an object as soon as they have launched its last kernel, so it lasts until the work so far has run.
cudaError_t destroy_object(unsigned long long handle, bool is_surface) {
  return runtime_call([&] {
    const texture_object* const doomed = find_object(handle, is_surface);
    if (doomed == nullptr) return handle == 0 ? cudaSuccess : cudaErrorInvalidValue;
    submit_after_device(current_device(), [handle, doomed] {
      auto& handles = lasting<free_handles>();
      const std::lock_guard lock(handles.mutex);
      if (live_objects[handle] != doomed) return;
      delete live_objects[handle].exchange(nullptr);
      handles.released.push_back(handle);
    });
    return cudaSuccess;
  });
}

cudaError_t read_memory(void* start, size_t width, size_t height, size_t pitch, texture_object& object) {
  if (start == nullptr || reinterpret_cast<std::uintptr_t>(start) % allocation_alignment != 0)
    return cudaErrorInvalidValue;
  object.levels = {{static_cast<std::byte*>(start), {static_cast<int>(width), static_cast<int>(height), 1}, pitch}};
  return cudaSuccess;
}

cudaError_t read_resource(const cudaResourceDesc& resource, texture_object& object) {
  namespace most = texture_limits;
  object.resource = resource;
  if (resource.resType == cudaResourceTypeLinear) {
    const auto& [start, format, bytes] = resource.res.linear;
    if (const cudaError_t refusal = read_format(&format, object.format)) return refusal;
    object.shape = geometry::element;
    const size_t width = bytes / object.format.bytes();
    return width > size_t{4} * most::linear ? cudaErrorInvalidValue : read_memory(start, width, 1, bytes, object);
  }
  if (resource.resType == cudaResourceTypePitch2D) {
    const auto& [start, format, width, height, pitch] = resource.res.pitch2D;
    if (const cudaError_t refusal = read_format(&format, object.format)) return refusal;
    object.shape = geometry::plane;
    const bool fits = width - 1 < most::line && height - 1 < most::pitched_height && pitch <= most::pitch &&
                      pitch % most::pitch_alignment == 0;
    return fits ? read_memory(start, width, height, pitch, object) : cudaErrorInvalidValue;
  }
  std::vector<cudaArray_t> levels{resource.res.array.array};
  if (resource.resType != cudaResourceTypeArray && resource.resType != cudaResourceTypeMipmappedArray)
    return cudaErrorInvalidValue;
  if (resource.resType == cudaResourceTypeMipmappedArray) {
    if (const cudaError_t refusal = find_levels(resource.res.mipmap.mipmap, levels)) return refusal;
  }
  for (cudaArray_const_t each : levels) {
    cudaArray array{};
    if (const cudaError_t refusal = find_array(each, array)) return refusal;
    object.shape = array.geometry();
    object.format = array.format;
    object.levels.push_back(
        {array.memory,
         {static_cast<int>(array.extent.width), static_cast<int>(array.rows()), static_cast<int>(array.slices())},
         array.row_bytes()});
  }
  return cudaSuccess;
}

cudaError_t apply_view(const cudaResourceViewDesc& view, texture_object& object) {
  object.view = view;
  if (object.resource.resType > cudaResourceTypeMipmappedArray) return cudaErrorInvalidValue;
  if (view.format > cudaResViewFormatFloat4) {
    reach_lacking("a view of compressed texels is not supported on the CPU");
    return cudaErrorNotSupported;
  }
  if (view.format != cudaResViewFormatNone) {
    // Unsigned and signed for each size of integer, then half and float; each with 1, 2 and 4 channels.
    const unsigned place = view.format - 1, type = place / 3;
    const texel_format seen{1U << place % 3, type >= 6 ? 16U << type % 2 : 8U << type / 2,
                            type >= 6       ? cudaChannelFormatKindFloat
                            : type % 2 == 0 ? cudaChannelFormatKindUnsigned
                                            : cudaChannelFormatKindSigned};
    if (seen.bytes() != std::exchange(object.format, seen).bytes()) return cudaErrorInvalidValue;
  }
  if (view.firstMipmapLevel > view.lastMipmapLevel || view.lastMipmapLevel >= object.levels.size())
    return cudaErrorInvalidValue;
  object.levels = {object.levels.begin() + view.firstMipmapLevel, object.levels.begin() + view.lastMipmapLevel + 1};
  if (object.shape < geometry::lines) return cudaSuccess;
  if (view.firstLayer > view.lastLayer || view.lastLayer >= static_cast<unsigned>(object.levels[0].size[2]))
    return cudaErrorInvalidValue;
  for (texel_grid& level : object.levels) {
    level.memory = level.row(0, static_cast<int>(view.firstLayer));
    level.size[2] = static_cast<int>(view.lastLayer - view.firstLayer + 1);
  }
  return cudaSuccess;
}

cudaError_t check_sampling(const cudaTextureDesc& sampling, const texture_object& object) {
  const texel_format& format = object.format;
  const bool normalises = sampling.readMode == cudaReadModeNormalizedFloat,
             is_float = format.kind == cudaChannelFormatKindFloat;
  if (format.is_normalised && !normalises) return cudaErrorInvalidNormSetting;
  if (sampling.filterMode == cudaFilterModeLinear && !is_float && (!normalises || format.bits == 32))
    return cudaErrorInvalidFilterSetting;
  if (normalises && (is_float || format.bits == 32)) return cudaErrorInvalidNormSetting;
  const bool are_modes =
      std::ranges::all_of(sampling.addressMode, [](unsigned mode) { return mode <= cudaAddressModeBorder; });
  return are_modes ? cudaSuccess : cudaErrorInvalidValue;
}

template <class Description>
cudaError_t describe_object(Description* out, unsigned long long handle, bool is_surface,
                            Description texture_object::* part) {
  return runtime_call([&] {
    const texture_object* const object = find_object(handle, is_surface);
    return object == nullptr ? cudaErrorInvalidValue : answer(out, object->*part);
  });
}

}  // namespace

const texture_object& lockstep::detail::cpu::object_for_kernel(unsigned long long handle, bool is_surface) {
  const texture_object* const found = find_object(handle, is_surface);
  if (found == nullptr)
    fail_with(cudaErrorIllegalAddress,
              is_surface ? "there is no such surface object" : "there is no such texture object");
  return *found;
}

extern "C" {

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling, const cudaResourceViewDesc* view) {
  return runtime_call([&] {
    if (texture == nullptr || resource == nullptr) return cudaErrorInvalidValue;
    if (sampling == nullptr) return cudaErrorInvalidResourceHandle;
    texture_object made{};
    made.sampling = *sampling;
    cudaError_t status = read_resource(*resource, made);
    if (status == cudaSuccess && view != nullptr) status = apply_view(*view, made);
    if (status == cudaSuccess) status = check_sampling(*sampling, made);
    return status != cudaSuccess ? status : add_object(texture, std::move(made));
  });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface, const cudaResourceDesc* resource) {
  return runtime_call([&] {
    if (surface == nullptr || resource == nullptr || resource->resType != cudaResourceTypeArray)
      return cudaErrorInvalidValue;
    texture_object made{};
    made.is_surface = true;
    const cudaError_t status = read_resource(*resource, made);
    return status != cudaSuccess ? status : add_object(surface, std::move(made));
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) { return destroy_object(texture, false); }
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) { return destroy_object(surface, true); }

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource, cudaTextureObject_t texture) {
  return describe_object(resource, texture, false, &texture_object::resource);
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc* resource, cudaSurfaceObject_t surface) {
  return describe_object(resource, surface, true, &texture_object::resource);
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* sampling, cudaTextureObject_t texture) {
  return describe_object(sampling, texture, false, &texture_object::sampling);
}

cudaError_t cudaGetTextureObjectResourceViewDesc(cudaResourceViewDesc* view, cudaTextureObject_t texture) {
  return describe_object(view, texture, false, &texture_object::view);
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t* width, const cudaChannelFormatDesc* format, int device) {
  return call_about(device, [&] {
    texel_format known;
    const cudaError_t refusal = read_format(format, known);
    return refusal != cudaSuccess ? refusal : answer(width, size_t{4} * texture_limits::linear);
  });
}

}  // extern "C"
