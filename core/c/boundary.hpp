// The frame of every call of the C ABI: the thread's backend going in, and a status in place of an exception coming
// out.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include <lockstep/lockstep.h>
#include <lockstep/kernel/stream.hpp>
#include <lockstep/runtime/error.hpp>

namespace lockstep::c {

/// What `lockstep_set_backend` chose. It has no destructor, so it still holds while the thread or the process exits.
inline thread_local std::optional<variant> chosen_variant;

/// The status for the exception that is being handled, whose text becomes the last error. It allocates nothing.
lockstep_status status_of_exception() noexcept;

lockstep_status guarded(const auto& call) noexcept try {
  std::optional<use_variant> scope;
  if (chosen_variant) scope.emplace(*chosen_variant);
  call();
  return LOCKSTEP_SUCCESS;
} catch (...) {
  return status_of_exception();
}

/// Throws `errc::bad_input`.
[[noreturn]] void refuse(const char* argument, const std::string& cause);

template <class T>
T& required(T* pointer, const char* argument) {
  if (pointer == nullptr) refuse(argument, "the pointer is null");
  return *pointer;
}

/// Checks an array before any of it is read.
void require_array(const void* data, std::size_t length, std::size_t limit, const char* argument);

/// The caller's stream, for the current backend.
stream_view view_of(lockstep_stream stream);

}  // namespace lockstep::c
