// What the parts of the runtime ask of each other.
#pragma once

#include <memory>

#include "devices.hpp"
#include "status.hpp"

namespace lockstep::detail::cpu {

struct memory_budget;

/// Before a launch: refuses a kernel with too many local bytes, and else raises `cudaLimitStackSize` to them.
cudaError_t reserve_stack(size_t local_bytes);

/// What `malloc` in the current device's kernels draws on.
const std::shared_ptr<memory_budget>& kernel_heap();

/// Writes out what kernels have printed. A GPU does so whenever the host waits for it.
void flush_kernel_output();

/// Frees what the current context has. With the last one goes all that the device's contexts share.
void clear_context(bool is_last);

/// Those of the current context.
void destroy_streams();
void destroy_events();

}  // namespace lockstep::detail::cpu
