// Leads from the addresses that host code has to kernels and variables. A program is read when one is first asked for.
#pragma once

#include <cstdio>
#include <optional>
#include <span>

#include "api/status.hpp"
#include "program.hpp"

namespace lockstep::detail::cpu {

// These throw if the program cannot be linked or loaded.

/// Null if `handle` is neither a kernel's stub nor the address of its record.
kernel_record* find_kernel(const void* handle);

/// The current device's variable of which `twin` is the host's.
std::optional<std::span<std::byte>> find_variable(const void* twin);

/// For a program that was compiled at run time.
std::shared_ptr<program> load_program(std::string image, std::string isa);

bool has_units();

/// On the current device.
void reset_programs();

/// Runs `call`, and turns a failure to load device code into a message and an error. That is sticky: a program that
/// checks only its waits must not go on without the kernel's results.
template <class Call>
cudaError_t loading_call(Call call) try {
  return call();
} catch (const no_image_for_card&) {
  return cudaErrorNoKernelImageForDevice;
} catch (const std::bad_alloc&) {
  return cudaErrorMemoryAllocation;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "lockstep: %s\n", failure.what());
  set_sticky_error(cudaErrorInvalidKernelImage);
  return cudaErrorInvalidKernelImage;
}

}  // namespace lockstep::detail::cpu
