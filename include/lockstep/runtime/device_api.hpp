// The runtime calls that buffers, streams and launches need, for code that learns its backend at run time.
#pragma once

#include <cstddef>
#include <source_location>
#include <string_view>

#include <lockstep/runtime/backend.hpp>

namespace lockstep::detail {

enum class memory_kind { device, pinned_host };

struct launch_extents {
  unsigned grid[3];
  unsigned block[3];
  std::size_t shared_bytes;
  bool cooperative;
};

/// Each call returns a `cudaError_t`. A stream is a `cudaStream_t`.
struct device_api {
  int (*allocate)(void** memory, std::size_t bytes, memory_kind kind);
  int (*release)(void* memory, memory_kind kind);
  int (*copy)(void* to, const void* from, std::size_t bytes, void* stream);
  int (*zero)(void* memory, std::size_t bytes, void* stream);
  int (*create_stream)(void** stream);
  int (*destroy_stream)(void* stream);
  int (*synchronize)(void* stream);
  int (*synchronize_device)();
  int (*take_last_error)();
  int (*current_device)(int* number);
  int (*device_address)(const void* memory, void** address);  ///< Null for plain host memory.
  int (*launch)(const void* kernel, const launch_extents& shape, void** arguments, void* stream);
  int (*resident_shape)(const void* kernel, std::size_t items, unsigned& blocks, unsigned& threads);
};

/// Throws `errc::unavailable` if the build lacks the backend.
const device_api& api_of(backend b);

/// Throws `error` unless `status` is `cudaSuccess`. `action` completes "... failed".
void check(backend b, int status, std::string_view action, const std::source_location& where);

/// As `check`, for the status of a launch, which it remembers: a kernel's fault shows only in a later call.
/// `kernel` is the signature of a function template, from which the kernel's name is cut if it is ever needed.
void check_launch(backend b, int status, const char* kernel, const std::source_location& where);

/// Waits for the work in `stream`, and throws if any of it failed.
void synchronize(backend b, void* stream, const std::source_location& where);

/// Whether the kernels of backend `b` can use `memory`.
bool reaches(backend b, const void* memory);

/// Throws `errc::bad_input` if `what`, which belongs to backend `found`, is used with backend `expected`.
void require_backend(backend expected, backend found, std::string_view what, const std::source_location& where);

}  // namespace lockstep::detail
