// Names a kernel to code in other languages.
#pragma once

#include <lockstep/kernel/launch.hpp>

#if defined(__NVCC__) && !defined(__LOCKSTEP_CC__)
#include <lockstep/cuda/handle.hpp>
#else
#include <lockstep/cpu/host_loops/handle.hpp>
#endif

namespace lockstep::detail {

/// Not null, the same in every call, and no other kernel's. On a GPU, every CUDA runtime of the process can launch it.
template <auto Kernel>
void* kernel_handle(const std::source_location& where = std::source_location::current()) {
  void* handle = nullptr;
  check(this_backend, find_handle<Kernel>(handle), "finding a kernel's handle", where);
  return handle;
}

}  // namespace lockstep::detail
