// Takes the place of the OpenMP system's memory resources, on which thrust::device_vector and its kin rest.
#pragma once

#include <lockstep/cpu/host_loops/thrust/allocation.hpp>

#include <thrust/mr/memory_resource.h>
#include <thrust/system/omp/pointer.h>

namespace lockstep::detail::cpu {

/// The runtime aligns to 256 bytes.
template <thrust_memory Kind, class Pointer>
class thrust_resource final : public THRUST_NS_QUALIFIER::mr::memory_resource<Pointer> {
 public:
  Pointer do_allocate(size_t bytes, size_t /*alignment*/ = THRUST_MR_DEFAULT_ALIGNMENT) override {
    return Pointer(thrust_allocate(Kind, bytes));
  }

  void do_deallocate(Pointer memory, size_t /*bytes*/, size_t /*alignment*/) override {
    Kind == thrust_memory::pinned ? cudaFreeHost(memory.get()) : cudaFree(memory.get());
  }
};

}  // namespace lockstep::detail::cpu

THRUST_NAMESPACE_BEGIN
namespace system::omp {

using memory_resource =
    lockstep::detail::cpu::thrust_resource<lockstep::detail::cpu::thrust_memory::device, pointer<void>>;
using universal_memory_resource =
    lockstep::detail::cpu::thrust_resource<lockstep::detail::cpu::thrust_memory::managed, universal_pointer<void>>;
using universal_host_pinned_memory_resource =
    lockstep::detail::cpu::thrust_resource<lockstep::detail::cpu::thrust_memory::pinned, universal_pointer<void>>;

}  // namespace system::omp
THRUST_NAMESPACE_END
