// Compiled once for each backend, against that backend's runtime. LOCKSTEP_API_NAME names the result.
#include <lockstep/kernel/dialect.hpp>

#include "backends.hpp"

namespace lockstep::detail {

const device_api& LOCKSTEP_API_NAME() {
  static constexpr device_api api{
      .allocate = [](void** memory, std::size_t bytes, memory_kind kind) -> int {
        return kind == memory_kind::device ? cudaMalloc(memory, bytes) : cudaMallocHost(memory, bytes);
      },
      .release = [](void* memory, memory_kind kind) -> int {
        return kind == memory_kind::device ? cudaFree(memory) : cudaFreeHost(memory);
      },
      .copy = [](void* to, const void* from, std::size_t bytes, void* stream) -> int {
        return cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, static_cast<cudaStream_t>(stream));
      },
      .zero = [](void* memory, std::size_t bytes, void* stream) -> int {
        return cudaMemsetAsync(memory, 0, bytes, static_cast<cudaStream_t>(stream));
      },
      .create_stream = [](void** stream) -> int {
        cudaStream_t created = nullptr;
        const cudaError_t status = cudaStreamCreate(&created);
        *stream = created;
        return status;
      },
      .destroy_stream = [](void* stream) -> int { return cudaStreamDestroy(static_cast<cudaStream_t>(stream)); },
      .synchronize = [](void* stream) -> int { return cudaStreamSynchronize(static_cast<cudaStream_t>(stream)); },
      .synchronize_device = []() -> int { return cudaDeviceSynchronize(); },
      .take_last_error = []() -> int { return cudaGetLastError(); },
      .current_device = [](int* number) -> int { return cudaGetDevice(number); },
      .device_address = [](const void* memory, void** address) -> int {
        cudaPointerAttributes attributes{};
        cudaError_t status = cudaPointerGetAttributes(&attributes, memory);
        // That call alone gives a new thread no context, and without one no memory has an address. Freeing null does.
        if (status == cudaSuccess && attributes.devicePointer == nullptr && cudaFree(nullptr) == cudaSuccess) {
          status = cudaPointerGetAttributes(&attributes, memory);
        }
        *address = attributes.devicePointer;
        return status;
      },
      .launch = [](const void* kernel, const launch_extents& shape, void** arguments, void* stream) -> int {
        const dim3 grid(shape.grid[0], shape.grid[1], shape.grid[2]);
        const dim3 block(shape.block[0], shape.block[1], shape.block[2]);
        auto* const queue = static_cast<cudaStream_t>(stream);
        return shape.cooperative
                   ? cudaLaunchCooperativeKernel(kernel, grid, block, arguments, shape.shared_bytes, queue)
                   : cudaLaunchKernel(kernel, grid, block, arguments, shape.shared_bytes, queue);
      },
      .resident_shape = [](const void* kernel, std::size_t items, unsigned& blocks, unsigned& threads) -> int {
        return resident_shape(kernel, items, blocks, threads);
      },
  };
  return api;
}

}  // namespace lockstep::detail
