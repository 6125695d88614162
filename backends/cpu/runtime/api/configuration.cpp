// What clang makes of `<<<...>>>`: the caller pushes the configuration, and the kernel's stub pops it and launches.
#include <array>

#include <lockstep/cpu/api/function.h>
#include <lockstep/cpu/api/stream.h>
#include <lockstep/cpu/grid.hpp>

#include "of_thread.hpp"
#include "programs/registry.hpp"
#include "scheduler/watcher.hpp"
#include "status.hpp"

namespace lockstep::detail::cpu {
namespace {

struct configuration {
  uint3 grid;
  uint3 block;
  size_t shared_bytes;
  cudaStream_t stream;
};

/// An argument may launch a kernel too. One that throws leaves its entry behind, so the oldest are overwritten.
struct configurations {
  std::array<configuration, 32> entries;
  std::size_t depth;
};

}  // namespace

extern "C" {

unsigned lockstep_push_configuration(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream) {
  auto& [pushed, depth] = of_thread<configurations>();
  pushed.at(depth++ % pushed.size()) = {grid, block, shared_bytes, stream};
  return 0;
}

unsigned lockstep_push_configuration_ptsz(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream) {
  return lockstep_push_configuration(grid, block, shared_bytes, stream != nullptr ? stream : cudaStreamPerThread);
}

/// A stub that was called through a plain pointer finds no configuration, and gets an empty grid.
unsigned lockstep_pop_configuration(dim3* grid, dim3* block, size_t* shared_bytes, cudaStream_t* stream) {
  auto& [pushed, depth] = of_thread<configurations>();
  const configuration found =
      depth != 0 ? pushed.at(--depth % pushed.size()) : configuration{{}, {}, ~size_t{0}, nullptr};
  *grid = found.grid;
  *block = found.block;
  *shared_bytes = found.shared_bytes;
  *stream = found.stream;
  return 0;
}

cudaError_t lockstep_launch_stub(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                                 cudaStream_t stream) {
  if (grid.x == 0 && shared_bytes == ~size_t{0}) return report(cudaErrorMissingConfiguration);
  const bool is_watched = watcher != nullptr && sticky_error() == cudaSuccess;
  const cudaError_t status = cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
  if (is_watched && status != cudaSuccess) {
    const char* name = nullptr;
    const auto find_name = [&] {
      if (const kernel_record* const found = find_kernel(kernel)) name = found->facts.title.c_str();
      return cudaSuccess;
    };
    if (status == cudaErrorInvalidValue) loading_call(find_name);  // Else it may have failed to load.
    watcher->refuse_launch(name, {grid, block, shared_bytes, stream, false}, status);
  }
  return status;
}

}  // extern "C"

}  // namespace lockstep::detail::cpu
