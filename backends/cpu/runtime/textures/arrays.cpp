#include "arrays.hpp"

#include <bit>

#include <lockstep/cpu/unsupported.hpp>

#include "api/handle_table.hpp"
#include "graphs/capture.hpp"
#include "limits.hpp"
#include "memory/allocations.hpp"

using namespace lockstep::detail::cpu;

geometry cudaArray::geometry() const {
  const bool layered = (flags & cudaArrayLayered) != 0;
  if ((flags & cudaArrayCubemap) != 0) return layered ? geometry::cubes : geometry::cube;
  if (layered) return extent.height == 0 ? geometry::lines : geometry::planes;
  return extent.depth != 0 ? geometry::box : extent.height != 0 ? geometry::plane : geometry::line;
}

namespace {

using array_table = handle_table<cudaArray>;
using mipmap_table = handle_table<cudaMipmappedArray>;

bool has_valid_shape(const cudaArray& array) {
  namespace most = texture_limits;
  const auto [width, height, depth] = array.extent;
  const auto within = [&](size_t x, size_t y, size_t z) {
    return array.extent.width - 1 < x && array.extent.height <= y && array.extent.depth <= z;
  };
  if ((array.flags & cudaArrayTextureGather) != 0)
    return array.geometry() == geometry::plane && within(most::side, most::side, 0);
  switch (array.geometry()) {
    case geometry::line:
      return within((array.flags & cudaArraySurfaceLoadStore) != 0 ? most::side : most::line, 0, 0);
    case geometry::plane:
      return within(most::line, most::plane_height, 0);
    case geometry::box:
      return height != 0 && (within(most::box, most::box, most::box) ||
                             within(most::deep_box[0], most::deep_box[1], most::deep_box[2]));
    case geometry::cube:
    case geometry::cubes:
      return width == height && depth != 0 && depth % 6 == 0 &&
             within(most::side, most::side, array.geometry() == geometry::cube ? 6 : most::cube_layers);
    default:
      return depth != 0 && within(most::side, most::side, most::layers);
  }
}

cudaError_t describe_array(const void* out, const cudaChannelFormatDesc* format, cudaExtent extent, unsigned flags,
                           cudaArray& array) {
  if (out == nullptr) return cudaErrorInvalidValue;
  if (const cudaError_t refusal = read_format(format, array.format)) return refusal;
  if ((flags & (cudaArraySparse | cudaArrayDeferredMapping)) != 0) {
    reach_lacking("an array whose memory is mapped later is not supported on the CPU");
    return cudaErrorNotSupported;
  }
  array = {*format, array.format, extent, flags};
  constexpr unsigned known = cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap | cudaArrayTextureGather |
                             cudaArrayColorAttachment;
  return (flags & ~known) == 0 && has_valid_shape(array) ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t add_array(cudaArray array, cudaArray_t& handle) {
  void* memory = nullptr;
  if (const cudaError_t refusal = cudaMalloc(&memory, array.row_bytes() * array.rows() * array.slices()))
    return refusal;
  array.memory = static_cast<std::byte*>(memory);
  array.allocation = find_allocation(memory)->id;
  handle = array_table::instance().add(array);
  return cudaSuccess;
}

cudaError_t remove_array(cudaArray_t handle, bool is_level) {
  cudaArray array{};
  if (const cudaError_t refusal = find_array(handle, array)) return refusal;
  if (array.is_level != is_level) return cudaErrorInvalidValue;
  const cudaError_t status = cudaFree(array.memory);
  return status != cudaSuccess ? status : array_table::instance().remove(handle);
}

}  // namespace

cudaError_t lockstep::detail::cpu::find_array(cudaArray_const_t handle, cudaArray& found) {
  return array_table::instance().use(const_cast<cudaArray_t>(handle), [&](const cudaArray& array) {
    found = array;
    const auto memory = find_allocation(array.memory);
    return memory != nullptr && memory->id == array.allocation ? cudaSuccess : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t lockstep::detail::cpu::find_levels(cudaMipmappedArray_const_t handle, std::vector<cudaArray_t>& levels) {
  return mipmap_table::instance().use(const_cast<cudaMipmappedArray_t>(handle), [&](const cudaMipmappedArray& mipmap) {
    levels = mipmap.levels;
    return cudaSuccess;
  });
}

extern "C" {

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format, cudaExtent extent,
                              unsigned flags) {
  return runtime_call([&] {
    cudaArray made{};
    const cudaError_t refusal = describe_array(static_cast<void*>(array), format, extent, flags, made);
    return refusal != cudaSuccess ? refusal : add_array(made, *array);
  });
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width, size_t height,
                            unsigned flags) {
  return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t* mipmap, const cudaChannelFormatDesc* format,
                                     cudaExtent extent, unsigned levels, unsigned flags) {
  return runtime_call([&] {
    cudaArray level{};
    if (const cudaError_t refusal = describe_array(static_cast<void*>(mipmap), format, extent, flags, level))
      return refusal;
    level.is_level = true;
    const bool is_box = level.geometry() == geometry::box;
    const auto most =
        static_cast<unsigned>(std::bit_width(std::max({extent.width, extent.height, is_box ? extent.depth : 0})));
    cudaMipmappedArray made;
    while (made.levels.size() < std::clamp(levels, 1U, most)) {
      cudaArray_t handle = nullptr;
      if (const cudaError_t refusal = add_array(level, handle)) {
        for (cudaArray_t each : made.levels) remove_array(each, true);
        return refusal;
      }
      made.levels.push_back(handle);
      const auto halve = [](size_t& size) { size = size > 1 ? size / 2 : size; };
      halve(level.extent.width), halve(level.extent.height);
      if (is_box) halve(level.extent.depth);
    }
    return answer(mipmap, mipmap_table::instance().add(made));
  });
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  return runtime_call([&] { return array == nullptr ? cudaSuccess : remove_array(array, false); });
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap) {
  return runtime_call([&] {
    std::vector<cudaArray_t> levels;
    if (mipmap == nullptr) return cudaSuccess;
    cudaError_t status = find_levels(mipmap, levels);
    for (cudaArray_t each : levels) status = status != cudaSuccess ? status : remove_array(each, true);
    return status != cudaSuccess ? status : mipmap_table::instance().remove(mipmap);
  });
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t* array, cudaMipmappedArray_const_t mipmap, unsigned level) {
  return runtime_call([&] {
    std::vector<cudaArray_t> levels;
    if (const cudaError_t refusal = find_levels(mipmap, levels)) return refusal;
    return level < levels.size() ? answer(array, levels[level]) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags, cudaArray_t array) {
  return runtime_call([&] {
    cudaArray found{};
    if (const cudaError_t refusal = find_array(array, found)) return refusal;
    answer(format, found.description), answer(extent, found.extent), answer(flags, found.flags);  // Each may be null.
    return cudaSuccess;
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
  return format == nullptr ? report(cudaErrorInvalidValue)
                           : cudaArrayGetInfo(format, nullptr, nullptr, const_cast<cudaArray_t>(array));
}

}  // extern "C"
