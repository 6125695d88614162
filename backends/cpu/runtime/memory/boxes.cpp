// Copies and sets, each as the general case: a box of rows.
#include "boxes.hpp"

#include <cstring>

#include "allocations.hpp"
#include "programs/registry.hpp"
#include "reservations.hpp"
#include "scheduler/watcher.hpp"
#include "segments.hpp"

namespace lockstep::detail::cpu {
namespace {

/// Where a box lies in pitched memory.
struct box {
  cudaPitchedPtr memory;
  cudaPos corner;

  [[nodiscard]] std::byte* row(size_t y, size_t z) const {
    return static_cast<std::byte*>(memory.ptr) + ((corner.z + z) * memory.ysize + corner.y + y) * memory.pitch +
           corner.x;
  }
};

/// Whether the box stays inside its allocation. Of memory that the runtime does not know, it must be taken on trust.
bool is_inside(const box& place, cudaExtent extent, bool writes) {
  if (place.memory.ptr == nullptr) return false;
  const auto real = [](size_t count) { return static_cast<long double>(count); };  // Exact, and does not wrap.
  const long double last_row = (real(place.corner.z) + real(extent.depth - 1)) * real(place.memory.ysize) +
                               real(place.corner.y) + real(extent.height - 1);
  const long double span = last_row * real(place.memory.pitch) + real(place.corner.x) + real(extent.width);
  constexpr size_t address_space = size_t{1} << 47;
  if (watcher != nullptr && !watcher->admit(place.memory.ptr, 0, static_cast<size_t>(std::min(span, real(SIZE_MAX)))))
    return false;
  const auto known = find_allocation(place.memory.ptr);
  if (known == nullptr) return span <= real(address_space) && !is_reserved(place.memory.ptr);
  return span <= real(usable_bytes(*known, place.memory.ptr, writes));
}

/// Whether the box, were its corner at `x` and `y`, would stay within a row and a layer.
bool fits_pitch(const box& place, cudaExtent extent, size_t x = 0, size_t y = 0) {
  return ((extent.height == 1 && extent.depth == 1) || x + extent.width <= place.memory.pitch) &&
         (extent.depth == 1 || y + extent.height <= place.memory.ysize);
}

bool can_copy(const box& place, cudaExtent extent, bool writes) {
  return extent.width <= place.memory.pitch && fits_pitch(place, extent, place.corner.x, place.corner.y) &&
         is_inside(place, extent, writes);
}

/// A GPU refuses other memory where a call names the device's, that of `malloc` in kernels included. The variables of
/// host loops are ordinary ones, which the runtime may not know.
bool is_for_device(const void* memory) {
  const auto known = find_allocation(memory);
  if (known == nullptr) return !has_units() && segment_of(memory) != segment::none;
  return known->kind != allocation_kind::kernel_heap;
}

bool has_wrong_direction(const void* to, const void* from, cudaMemcpyKind kind) {
  const bool both = kind == cudaMemcpyDeviceToDevice;
  return ((both || kind == cudaMemcpyHostToDevice) && !is_for_device(to)) ||
         ((both || kind == cudaMemcpyDeviceToHost) && !is_for_device(from));
}

/// Without `from`, the box was set.
void note_transfer(const box& to, const box* from, cudaExtent extent) {
  if (watcher == nullptr) return;
  watcher->transferred(extent.width, extent.height * extent.depth, [&](size_t row) {
    const size_t y = row % extent.height;
    const size_t z = row / extent.height;
    return transfer_row{to.row(y, z), from != nullptr ? from->row(y, z) : nullptr};
  });
}

}  // namespace

cudaMemcpy3DParms box_of(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return box_of(to, bytes, from, bytes, {bytes, 1, 1}, kind);
}

cudaMemcpy3DParms box_of(void* to, size_t to_pitch, const void* from, size_t from_pitch, cudaExtent extent,
                         cudaMemcpyKind kind) {
  cudaMemcpy3DParms made{};
  made.srcPtr = {const_cast<void*>(from), from_pitch, from_pitch, extent.height};
  made.dstPtr = {to, to_pitch, to_pitch, extent.height};
  made.extent = extent;
  made.kind = kind;
  return made;
}

cudaError_t check_copy(const cudaMemcpy3DParms& copy) {
  if (is_empty(copy.extent)) return cudaSuccess;
  const box to{copy.dstPtr, copy.dstPos};
  const box from{copy.srcPtr, copy.srcPos};
  if (static_cast<unsigned>(copy.kind) > cudaMemcpyDefault) return cudaErrorInvalidMemcpyDirection;
  if (!fits_pitch(to, copy.extent) || !fits_pitch(from, copy.extent)) return cudaErrorInvalidPitchValue;
  const bool is_sound = can_copy(to, copy.extent, true) && can_copy(from, copy.extent, false) &&
                        !has_wrong_direction(to.memory.ptr, from.memory.ptr, copy.kind);
  return is_sound ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t check_set(const set_command& set) {
  const box place{set.memory, {}};
  const bool is_sound = is_empty(set.extent) || (fits_pitch(place, set.extent) && is_inside(place, set.extent, true) &&
                                                 is_for_device(set.memory.ptr));
  return is_sound ? cudaSuccess : cudaErrorInvalidValue;
}

void copy_rows(const cudaMemcpy3DParms& copy) {
  const box to{copy.dstPtr, copy.dstPos};
  const box from{copy.srcPtr, copy.srcPos};
  for (size_t z = 0; z < copy.extent.depth; ++z) {
    for (size_t y = 0; y < copy.extent.height; ++y) std::memmove(to.row(y, z), from.row(y, z), copy.extent.width);
  }
}

void run_copy(const cudaMemcpy3DParms& copy) {
  if (is_empty(copy.extent)) return;
  copy_rows(copy);
  const box from{copy.srcPtr, copy.srcPos};
  note_transfer({copy.dstPtr, copy.dstPos}, &from, copy.extent);
}

void run_set(const set_command& set) {
  if (is_empty(set.extent)) return;
  const box place{set.memory, {}};
  for (size_t z = 0; z < set.extent.depth; ++z) {
    for (size_t y = 0; y < set.extent.height; ++y) {
      std::byte* const row = place.row(y, z);
      if (set.element_bytes == 1) std::memset(row, static_cast<int>(set.value), set.extent.width);
      for (size_t x = 0; x < set.extent.width && set.element_bytes != 1; x += set.element_bytes)
        std::memcpy(row + x, &set.value, set.element_bytes);
    }
  }
  note_transfer(place, nullptr, set.extent);
}

}  // namespace lockstep::detail::cpu
