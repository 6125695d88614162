// Runs a compiled kernel over a grid.
#pragma once

#include <span>

#include "program.hpp"

namespace lockstep::detail::cpu {

struct kernel_command;

/// The `running_body` of a compiled kernel.
struct compiled_launch {
  kernel_record& kernel;
  kernel_code code;
  const void* arguments;
  void* const* symbols;
  const any_function* services;
};

/// `arguments` has the address of each.
cudaError_t bind_arguments(kernel_record& kernel, const grid_config& config, void** arguments, kernel_command& made);

/// Has `run` run the command's kernel, which it splits first if that has come to be worth its while.
void run_checked(const kernel_command& command, void (*run)(const kernel_command&, const bound_kernel&));

/// Null in a kernel of host loops.
const compiled_launch* running_launch();

/// Runs the kernel's code for the thread that `threadIdx` names.
void call_thread();

/// The calling worker's shared memory, and its memory for vector code. Each is empty until it has been needed.
std::span<std::byte> shared_arena();
std::span<std::byte> vector_scratch();

/// In the order of `service`. The checker's are null.
const any_function* runtime_services();

}  // namespace lockstep::detail::cpu
