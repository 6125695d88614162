// The copies that involve arrays, each as a copy of their memory.
#include <array>
#include <optional>
#include <utility>

#include "api/status.hpp"
#include "arrays.hpp"

using namespace lockstep::detail::cpu;

cudaError_t lockstep::detail::cpu::resolve_arrays(cudaMemcpy3DParms& copy, bool in_texels) {
  const bool from_host = copy.kind == cudaMemcpyHostToHost || copy.kind == cudaMemcpyHostToDevice;
  const bool to_host = copy.kind == cudaMemcpyHostToHost || copy.kind == cudaMemcpyDeviceToHost;
  if ((copy.srcArray != nullptr && from_host) || (copy.dstArray != nullptr && to_host))
    return cudaErrorInvalidMemcpyDirection;
  const cudaExtent given = copy.extent;
  size_t unit = 0;
  const auto resolve = [&](cudaArray_t& handle, cudaPos& corner, cudaPitchedPtr& memory) {
    cudaArray array{};
    if (handle == nullptr) return cudaSuccess;
    if (const cudaError_t refusal = find_array(std::exchange(handle, nullptr), array)) return refusal;
    const size_t own_unit = in_texels ? array.format.bytes() : 1;
    const auto fits = [](size_t first, size_t count, size_t all) { return first <= all && count <= all - first; };
    if (memory.ptr != nullptr || (unit != 0 && unit != own_unit) ||
        !fits(corner.x, given.width, array.row_bytes() / own_unit) || !fits(corner.y, given.height, array.rows()) ||
        !fits(corner.z, given.depth, array.slices()))
      return cudaErrorInvalidValue;
    unit = own_unit;
    memory = {array.memory, array.row_bytes(), array.row_bytes(), array.rows()};
    return cudaSuccess;
  };
  if (const cudaError_t refusal = resolve(copy.srcArray, copy.srcPos, copy.srcPtr)) return refusal;
  if (const cudaError_t refusal = resolve(copy.dstArray, copy.dstPos, copy.dstPtr)) return refusal;
  for (size_t* along_x : {&copy.srcPos.x, &copy.dstPos.x, &copy.extent.width}) *along_x *= std::max<size_t>(unit, 1);
  return cudaSuccess;
}

namespace {

/// One side of a copy: a place in an array, with `x` in bytes, or else pitched memory.
struct copied_side {
  std::optional<cudaArray_const_t> array;
  size_t x = 0, y = 0;
  const void* memory = nullptr;
  size_t pitch = 0;
};

copied_side in_memory(const void* memory, size_t pitch = 0) { return {std::nullopt, 0, 0, memory, pitch}; }

cudaError_t copy_plane(const copied_side& to, const copied_side& from, size_t width, size_t height, cudaMemcpyKind kind,
                       std::optional<cudaStream_t> stream = {}) {
  if (to.array == nullptr || from.array == nullptr) return report(cudaErrorInvalidResourceHandle);
  const auto handle = [](const copied_side& side) { return const_cast<cudaArray_t>(side.array.value_or(nullptr)); };
  const auto memory = [&](const copied_side& side) {
    return cudaPitchedPtr{const_cast<void*>(side.memory), side.pitch, width, height};
  };
  cudaMemcpy3DParms copy{handle(from),    {from.x, from.y, 0}, memory(from),       handle(to),
                         {to.x, to.y, 0}, memory(to),          {width, height, 1}, kind};
  if (const cudaError_t refusal = resolve_arrays(copy, false)) return report(refusal);
  return stream ? cudaMemcpy3DAsync(&copy, *stream) : cudaMemcpy3D(&copy);
}

/// `bytes` that go on from the end of a row to the start of the next.
cudaError_t copy_run(copied_side to, copied_side from, size_t bytes, cudaMemcpyKind kind,
                     std::optional<cudaStream_t> stream = {}) {
  std::array<size_t, 2> rows{SIZE_MAX, SIZE_MAX};
  const std::array sides{&to, &from};
  for (size_t i = 0; i < 2; ++i) {
    cudaArray array{};
    if (!sides[i]->array) continue;
    if (const cudaError_t refusal = find_array(sides[i]->array.value_or(nullptr), array)) return report(refusal);
    rows[i] = array.row_bytes();
    if (sides[i]->x >= rows[i]) return report(cudaErrorInvalidValue);
  }
  while (bytes != 0) {
    const size_t width = std::min({bytes, rows[0] - to.x, rows[1] - from.x});
    const bool whole_rows = std::ranges::all_of(rows, [&](size_t row) { return row == width || row == SIZE_MAX; });
    const size_t height = whole_rows ? bytes / width : 1;
    to.pitch = from.pitch = width;
    if (const cudaError_t refusal = copy_plane(to, from, width, height, kind, stream)) return refusal;
    bytes -= width * height;
    for (size_t i = 0; i < 2; ++i) {
      copied_side& side = *sides[i];
      if (!side.array) side.memory = static_cast<const std::byte*>(side.memory) + width * height;
      if (side.array) side.y += (side.x + width * height) / rows[i], side.x = (side.x + width * height) % rows[i];
    }
  }
  return cudaSuccess;
}

}  // namespace

extern "C" {

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return copy_run({to, x, y}, in_memory(from), bytes, kind);
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                                   cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_run({to, x, y}, in_memory(from), bytes, kind, stream);
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
  return copy_run(in_memory(to), {from, x, y}, bytes, kind);
}

cudaError_t cudaMemcpyFromArrayAsync(void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                     cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_run(in_memory(to), {from, x, y}, bytes, kind, stream);
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from, size_t from_x,
                                   size_t from_y, size_t bytes, cudaMemcpyKind kind) {
  return copy_run({to, to_x, to_y}, {from, from_x, from_y}, bytes, kind);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width,
                                size_t height, cudaMemcpyKind kind) {
  return copy_plane({to, x, y}, in_memory(from, pitch), width, height, kind);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width,
                                     size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_plane({to, x, y}, in_memory(from, pitch), width, height, kind, stream);
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width,
                                  size_t height, cudaMemcpyKind kind) {
  return copy_plane(in_memory(to, pitch), {from, x, y}, width, height, kind);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width,
                                       size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_plane(in_memory(to, pitch), {from, x, y}, width, height, kind, stream);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from, size_t from_x,
                                     size_t from_y, size_t width, size_t height, cudaMemcpyKind kind) {
  return copy_plane({to, to_x, to_y}, {from, from_x, from_y}, width, height, kind);
}

}  // extern "C"
