// What a stream or a graph's node can be told to do. Each command has been checked, and owns what it needs to run.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <variant>

#include <lockstep/cpu/api/copy.h>
#include <lockstep/cpu/api/graph_types.h>
#include <lockstep/cpu/grid.hpp>
#include <lockstep/cpu/processor.hpp>

#include "api/devices.hpp"
#include "library_work.hpp"
#include "scheduler/run_order.hpp"

namespace lockstep::detail::cpu {

struct kernel_command {
  grid_config config;
  bound_kernel kernel;
  std::shared_ptr<const void> body;  ///< Owns `kernel.body`, with the arguments.
  const void* handle = nullptr;      ///< What the program calls the kernel. Null for host loops.
  void** arguments = nullptr;        ///< The address of each, in `body`. Null for host loops.
  int device = current_device();
  unsigned cores = usable_cores();
  run_order order = chosen_order;
  std::shared_ptr<const library_work> library = nullptr;  ///< If there is one, `kernel` has only a name.
};

struct copy_command {
  cudaMemcpy3DParms box;
  std::shared_ptr<const void> staged = nullptr;  ///< Owns the source, if that is a copy of the program's.
  std::shared_ptr<const cudaMemcpy3DParms> with_arrays =
      nullptr;                               ///< What a graph's node was given, if it named arrays.
  std::span<const std::byte> borrowed = {};  ///< A pageable source that the program has promised to keep.
};

struct set_command {
  cudaPitchedPtr memory;
  cudaExtent extent;  ///< Its width is in bytes.
  unsigned value;
  unsigned element_bytes = 1;
};

struct host_command {
  cudaHostFn_t function;
  void* data;
};

using command = std::variant<kernel_command, copy_command, set_command, host_command>;

// These say why CUDA would refuse a command, and report nothing.

/// Copies the arguments, and finishes the kernel's code.
cudaError_t make_kernel_command(const void* handle, const grid_config& config, void** arguments, kernel_command& made);
cudaError_t check_copy(const cudaMemcpy3DParms& copy);
cudaError_t check_set(const set_command& set);

/// What every call that sets memory ends in. This one reports.
cudaError_t submit_set(const set_command& set, bool is_async, cudaStream_t stream);

/// The box of a plain copy.
cudaMemcpy3DParms box_of(void* to, const void* from, size_t bytes, cudaMemcpyKind kind);

/// The device's address of `bytes` at `offset` in a variable, for a copy of that `kind` into it or out of it.
cudaError_t locate_symbol(const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind, bool is_target,
                          void*& address);

/// Runs it on the calling thread, unless a kernel has faulted.
void run_command(const command& what);

// Its parts.
void run_kernel(const kernel_command& launch);
void run_copy(const cudaMemcpy3DParms& copy);
void run_set(const set_command& set);
void run_on_host(const std::function<void()>& function);

/// Memory for a `kernel_command::body`.
std::shared_ptr<void> allocate_body(std::size_t bytes, std::size_t alignment);

}  // namespace lockstep::detail::cpu
