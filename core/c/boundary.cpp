#include "boundary.hpp"

#include <cuda_runtime_api.h>

#include <cstdio>
#include <new>

constinit const lockstep_status LOCKSTEP_BAD_INPUT{"bad input: lockstep_last_error() has the cause"};
constinit const lockstep_status LOCKSTEP_REJECTED{"the proof is rejected: lockstep_last_error() has the cause"};
constinit const lockstep_status LOCKSTEP_UNAVAILABLE{"no such backend here: lockstep_last_error() has the cause"};

namespace lockstep::c {
namespace {

thread_local char last_error[1024];

lockstep_status noted(lockstep_status status, const char* cause) {
  std::snprintf(last_error, sizeof last_error, "%s", cause);
  return status;
}

lockstep_status status_of(const std::error_code& code) {
  if (code == errc::bad_input) return LOCKSTEP_BAD_INPUT;
  if (code == errc::rejected) return LOCKSTEP_REJECTED;
  if (code == errc::unavailable) return LOCKSTEP_UNAVAILABLE;
  const auto status = code.category() == cuda_category() ? static_cast<cudaError_t>(code.value()) : cudaErrorUnknown;
  return status == cudaErrorMemoryAllocation ? LOCKSTEP_OUT_OF_MEMORY : lockstep_status{cudaGetErrorString(status)};
}

}  // namespace

lockstep_status status_of_exception() noexcept {
  const lockstep_status unknown{cudaGetErrorString(cudaErrorUnknown)};
  try {
    throw;
  } catch (const error& failure) {
    return noted(status_of(failure.code()), failure.what());
  } catch (const std::bad_alloc&) {
    return noted(LOCKSTEP_OUT_OF_MEMORY, "the host is out of memory");
  } catch (const std::exception& failure) {
    return noted(unknown, failure.what());
  } catch (...) {
    return noted(unknown, unknown.message);
  }
}

void refuse(const char* argument, const std::string& cause) {
  throw error(errc::bad_input, std::string(argument) + ": " + cause);
}

void require_array(const void* data, std::size_t length, std::size_t limit, const char* argument) {
  if (length > limit) {
    refuse(argument, "a length of " + std::to_string(length) + " is above the limit of " + std::to_string(limit));
  }
  if (data == nullptr && length != 0) refuse(argument, "the pointer is null");
}

stream_view view_of(lockstep_stream stream) {
  const backend current = current_backend();
  // The CPU's runtime, which this file sees, refuses a stream that is not its own. The GPU's would crash on one.
  const bool made = stream != nullptr && stream != cudaStreamLegacy && stream != cudaStreamPerThread;
  unsigned flags = 0;
  if (made && current == backend::cuda &&
      cudaStreamGetFlags(static_cast<cudaStream_t>(stream), &flags) == cudaSuccess) {
    refuse("stream", "it belongs to the cpu backend, but is used with the cuda backend");
  }
  return {current, stream};
}

}  // namespace lockstep::c

const char* lockstep_last_error() { return lockstep::c::last_error; }
