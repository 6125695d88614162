// A kernel's reads and writes of surfaces.
#include <cstring>

#include "objects.hpp"
#include "scheduler/block_scheduler.hpp"
#include "scheduler/watcher.hpp"

namespace lockstep::detail::cpu {

extern "C" void lockstep_device_access_surface(cudaSurfaceObject_t surface, geometry how, int x, int y, int z,
                                               cudaSurfaceBoundaryMode outside, void* value, unsigned bytes,
                                               unsigned writes) noexcept {
  const texture_object& object = object_for_kernel(surface, true);
  const texel_grid& grid = object.levels[0];
  const int size = static_cast<int>(bytes);
  if (x % size != 0)
    fail_with(cudaErrorMisalignedAddress, "a surface's x, in bytes, must be a multiple of the size of the access");
  // A GPU takes a layer or a face for unsigned.
  if (how != geometry::box && z < 0) z = grid.size[2];
  const int width = static_cast<int>(grid.pitch), last_x = (width - 1) / size * size;
  const std::array<int, 3> inside{std::clamp(x, 0, last_x), std::clamp(y, 0, grid.size[1] - 1),
                                  std::clamp(z, 0, grid.size[2] - 1)};
  if (writes == 0) std::memset(value, 0, bytes);
  if (inside != std::array{x, y, z} && outside != cudaBoundaryModeClamp) {
    if (outside == cudaBoundaryModeTrap) fail_with(cudaErrorIllegalAddress, "an access outside a surface");
    return;
  }
  // Only an access's start has to be inside.
  const auto part = static_cast<unsigned>(std::min(size, width - inside[0]));
  void* const place = grid.row(inside[1], inside[2]) + inside[0];
  if (watcher != nullptr) watcher->service_access(place, part, writes != 0 ? service_use::write : service_use::read);
  std::memcpy(writes != 0 ? place : value, writes != 0 ? value : place, part);
}

}  // namespace lockstep::detail::cpu
