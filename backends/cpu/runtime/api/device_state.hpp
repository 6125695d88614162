// What the parts of the runtime ask of each other.
#pragma once

#include <memory>

#include "devices.hpp"
#include "status.hpp"

namespace lockstep::detail::cpu {

struct memory_budget;

cudaError_t check_stream(cudaStream_t stream);

/// The frame of a runtime call that submits work to `stream`.
template <class Call>
cudaError_t stream_call(cudaStream_t stream, Call call) {
  return runtime_call([&] {
    const cudaError_t status = stream == nullptr ? cudaSuccess : check_stream(stream);
    return status != cudaSuccess ? status : call();
  });
}

/// Before a launch: refuses a kernel with too many local bytes, and else raises `cudaLimitStackSize` to them.
cudaError_t reserve_stack(size_t local_bytes);

/// What `malloc` in the current device's kernels draws on.
const std::shared_ptr<memory_budget>& kernel_heap();

/// Writes out what kernels have printed. A GPU does so whenever the host waits for it.
void flush_kernel_output();

void destroy_streams();
void destroy_events();

}  // namespace lockstep::detail::cpu
