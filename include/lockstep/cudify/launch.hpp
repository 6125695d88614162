// OpenFPM's launch macros. Each is one statement, evaluates its arguments once and skips an empty grid.
//
// Define CUDA_CHECK_LAUNCH or SE_CLASS1, and the hooks CHECK_SE_CLASS1_PRE and CHECK_SE_CLASS1_POST if you have them,
// before including this. Without either, a launch is as `<<<...>>>`: it does not wait, and sets the last error.
#pragma once

#include <source_location>
#include <string>

#include <lockstep/cudify/start.hpp>
#include <lockstep/runtime/error.hpp>

namespace lockstep::detail {

enum class launch_check { before, after, alone };

/// Waits for the device, and throws if its work or an earlier call failed. The error does not resurface.
inline void check_device(launch_check when, const char* kernel,
                         const std::source_location& where = std::source_location::current()) {
  const cudaError_t waited = cudaDeviceSynchronize();
  const cudaError_t last = cudaGetLastError();
  if (waited == cudaSuccess && last == cudaSuccess) return;

  const std::error_code code(waited != cudaSuccess ? waited : last, cuda_category());
  std::string message = std::string(where.file_name()) + ':' + std::to_string(where.line()) + ": ";
  message += when == launch_check::after ? "the launch of " : "an earlier call or launch";
  message += when == launch_check::after ? kernel : "";
  message += " failed on " + std::string(name(this_backend));
  if (when == launch_check::before) message += std::string(", before the launch of ") + kernel;
  throw error(code, message + ": " + code.message(), this_backend, when == launch_check::after ? kernel : "", where);
}

template <class Lambda>
__global__ void lambda_with_indices(Lambda body) {
  dim3 block_index = blockIdx;
  dim3 thread_index = threadIdx;
  body(block_index, thread_index);
}

template <class Lambda>
__global__ void lambda_alone(Lambda body) {
  body();
}

}  // namespace lockstep::detail

#if defined(CUDA_CHECK_LAUNCH) || defined(SE_CLASS1)
#define LOCKSTEP_IF_CHECKED(...) __VA_ARGS__
#else
#define LOCKSTEP_IF_CHECKED(...)
#endif

#ifdef CHECK_SE_CLASS1_PRE
#define LOCKSTEP_PRE_HOOK CHECK_SE_CLASS1_PRE
#else
#define LOCKSTEP_PRE_HOOK
#endif

#ifdef CHECK_SE_CLASS1_POST
#define LOCKSTEP_POST_HOOK(...) CHECK_SE_CLASS1_POST(__VA_ARGS__)
#else
#define LOCKSTEP_POST_HOOK(...)
#endif

#define LOCKSTEP_NO_HOOK(...)
#define LOCKSTEP_LAMBDA_HOOK(name, ...) LOCKSTEP_POST_HOOK(name, 0)

// NOLINTBEGIN(bugprone-macro-parentheses): `shape` is an argument list

/// The hooks share a scope, because the second reads what the first declares.
#define LOCKSTEP_LAUNCH(post_hook, name, kernel, shape, ...)                                              \
  do {                                                                                                    \
    const auto lockstep_shape = ::lockstep::detail::launch_shape shape;                                   \
    LOCKSTEP_IF_CHECKED(::lockstep::detail::check_device(::lockstep::detail::launch_check::before, name); \
                        LOCKSTEP_PRE_HOOK;)                                                               \
    if (!lockstep_shape.empty()) LOCKSTEP_START(lockstep_shape, name, kernel)(__VA_ARGS__);               \
    LOCKSTEP_IF_CHECKED(::lockstep::detail::check_device(::lockstep::detail::launch_check::after, name);  \
                        post_hook(name __VA_OPT__(, ) __VA_ARGS__);)                                      \
  } while (false)

// NOLINTEND(bugprone-macro-parentheses)

#define LOCKSTEP_LAUNCH_LAMBDA(kernel, shape, ...) \
  LOCKSTEP_LAUNCH(LOCKSTEP_LAMBDA_HOOK, "lambda", ::lockstep::detail::kernel, shape, __VA_ARGS__)

// `ite` has the members `wthr`, the grid, and `thr`, the block. Put a kernel's name in parentheses if it has a comma.
#define CUDA_LAUNCH(kernel, ite, ...) LOCKSTEP_LAUNCH(LOCKSTEP_POST_HOOK, #kernel, kernel, (ite), __VA_ARGS__)
#define CUDA_LAUNCH_DIM3(kernel, grid, block, ...) \
  LOCKSTEP_LAUNCH(LOCKSTEP_POST_HOOK, #kernel, kernel, (grid, block), __VA_ARGS__)

// For a kernel without barriers. The CPU backend finds that out by itself.
#define CUDA_LAUNCH_NOSYNC CUDA_LAUNCH
#define CUDA_LAUNCH_DIM3_NOSYNC CUDA_LAUNCH_DIM3

// For arguments that CHECK_SE_CLASS1_POST cannot take.
#define CUDA_LAUNCH_DIM3_DEBUG_SE1(kernel, grid, block, ...) \
  LOCKSTEP_LAUNCH(LOCKSTEP_NO_HOOK, #kernel, kernel, (grid, block), __VA_ARGS__)

// These call `f(dim3& block_index, dim3& thread_index)`.
#define CUDA_LAUNCH_LAMBDA(ite, ...) LOCKSTEP_LAUNCH_LAMBDA(lambda_with_indices, (ite), __VA_ARGS__)
#define CUDA_LAUNCH_LAMBDA_DIM3(grid, block, ...) \
  LOCKSTEP_LAUNCH_LAMBDA(lambda_with_indices, (grid, block), __VA_ARGS__)

// These call `f()`.
#define CUDA_LAUNCH_LAMBDA_TLS(ite, ...) LOCKSTEP_LAUNCH_LAMBDA(lambda_alone, (ite), __VA_ARGS__)
#define CUDA_LAUNCH_LAMBDA_DIM3_TLS(grid, block, ...) LOCKSTEP_LAUNCH_LAMBDA(lambda_alone, (grid, block), __VA_ARGS__)

/// Waits for the device and throws if anything has failed, in every build.
#define CUDA_CHECK() ::lockstep::detail::check_device(::lockstep::detail::launch_check::alone, "")
