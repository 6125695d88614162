// Turns the runtime's status codes into exceptions that name what failed.
#include <cuda_runtime_api.h>

#include <array>
#include <cstdlib>
#include <string>

#include <lockstep/runtime/error.hpp>
#include <lockstep/runtime/kernel_name.hpp>

#include "backends.hpp"

namespace lockstep::detail {
namespace {

/// This host thread's launches since it last waited for their stream.
struct pending_launches {
  std::size_t count = 0;
  const char* last_kernel = nullptr;
  std::source_location last_site;
};

pending_launches& pending(backend b) {
  thread_local std::array<pending_launches, 2> of_backend;
  return of_backend.at(static_cast<std::size_t>(b));
}

/// Whether the status is a kernel's fault, after which CUDA fails every call of the process.
bool is_sticky(int status) {
  switch (status) {
    case cudaErrorIllegalAddress:
    case cudaErrorLaunchTimeout:
    case cudaErrorAssert:
    case cudaErrorHardwareStackError:
    case cudaErrorIllegalInstruction:
    case cudaErrorMisalignedAddress:
    case cudaErrorInvalidAddressSpace:
    case cudaErrorInvalidPc:
    case cudaErrorLaunchFailure:
      return true;
    default:
      return false;
  }
}

std::string place(const std::source_location& where) {
  return std::string(where.file_name()) + ":" + std::to_string(where.line());
}

[[noreturn]] void fail(backend b, int status, std::string_view action, std::string kernel,
                       const std::source_location& where) {
  api_of(b).take_last_error();  // The exception reports it: it must not resurface in a later check.
  const std::error_code code(status, cuda_category());
  std::string message =
      place(where) + ": " + std::string(action) + " failed on " + std::string(name(b)) + ": " + code.message();
  if (is_sticky(status)) {
    const pending_launches& launches = pending(b);
    kernel = launches.count == 0 ? "" : kernel_name(launches.last_kernel);
    const std::string launch = kernel + ", launched at " + place(launches.last_site);
    if (launches.count == 1) message += ". The fault is in " + launch;
    if (launches.count > 1) {
      message += ". The fault is in one of the last " + std::to_string(launches.count) + " launches, which end with " +
                 launch + " (CUDA_LAUNCH_BLOCKING=1 tells which)";
    }
    message += ". The error is sticky: every later call on this backend fails too";
  }
  throw error(code, message, b, std::move(kernel), where);
}

}  // namespace

const device_api& api_of(backend b) { return b == backend::cuda ? cuda_api() : cpu_api(); }

void check(backend b, int status, std::string_view action, const std::source_location& where) {
  if (status != cudaSuccess) fail(b, status, action, "", where);
}

void check_launch(backend b, int status, const char* kernel, const std::source_location& where) {
  // Where a launch waits for its kernel, no earlier one can still fault, and a fault that it reports is its own.
  static const bool reports_own_fault = [] {
    const char* setting = std::getenv("CUDA_LAUNCH_BLOCKING");
    return setting != nullptr && std::string_view(setting) == "1";
  }();
  pending_launches& launches = pending(b);
  if (status == cudaSuccess || (reports_own_fault && is_sticky(status))) {
    launches = {reports_own_fault ? 1 : launches.count + 1, kernel, where};
  }
  if (status == cudaSuccess) return;
  const std::string name = kernel_name(kernel);
  fail(b, status, "the launch of " + name, name, where);
}

void synchronize(backend b, void* stream, const std::source_location& where) {
  check(b, api_of(b).synchronize(stream), "waiting for a stream", where);
  if (stream == nullptr) pending(b) = {};
}

void require_backend(backend expected, backend found, std::string_view what, const std::source_location& where) {
  if (expected == found) return;
  throw error(errc::bad_input,
              place(where) + ": " + std::string(what) + " belongs to the " + std::string(name(found)) +
                  " backend, but is used with the " + std::string(name(expected)) + " backend",
              expected, "", where);
}

}  // namespace lockstep::detail
