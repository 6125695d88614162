// Memory without an address, as cuMemCreate makes it. What can be exported has a file to itself. All the rest
// lies in one, so that it costs no descriptors.
#pragma once

#include <sys/types.h>

#include "frames.hpp"
#include "memory/allocations.hpp"

namespace lockstep::detail::cpu {

/// As on a GPU, sizes and addresses are multiples of it.
constexpr size_t granularity = size_t{2} << 20;

class physical_memory {
 public:
  /// Throws `std::bad_alloc` if the device has no room.
  physical_memory(size_t size, const CUmemAllocationProp& asked);
  /// Of another process. It takes the descriptor.
  physical_memory(size_t size, int descriptor);
  physical_memory(const physical_memory&) = delete;
  physical_memory& operator=(const physical_memory&) = delete;
  ~physical_memory();

  /// With no access yet.
  [[nodiscard]] bool map_at(std::byte* start) const;

  const size_t bytes;
  const CUmemAllocationProp properties;
  const int device;
  const int own_file = -1;

 private:
  memory_budget& budget_;
  off_t offset_ = 0;
};

}  // namespace lockstep::detail::cpu
