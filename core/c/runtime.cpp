// The C ABI's backends, streams, memory and kernel handles.
#include <cstdint>
#include <source_location>

#include <lockstep/runtime/allocation.hpp>
#include <lockstep/version.hpp>

#include "boundary.hpp"
#include "entries.hpp"

using namespace lockstep;
using namespace lockstep::c;

namespace {

const lockstep::detail::device_api& api() { return lockstep::detail::api_of(current_backend()); }

void check_call(int status, const char* action, const std::source_location& where = std::source_location::current()) {
  lockstep::detail::check(current_backend(), status, action, where);
}

void* handle_or_null(round_kernel kernel) {
  void* handle = nullptr;
  guarded([&] { handle = handle_of(kernel); });
  return handle;
}

}  // namespace

const char* lockstep_version() { return version.data(); }

lockstep_status lockstep_set_backend(lockstep_backend backend) {
  return guarded([&] {
    if (backend > LOCKSTEP_BACKEND_CPU) refuse("backend", std::to_string(backend) + " names no backend");
    const auto named = backend == LOCKSTEP_BACKEND_CUDA ? backend::cuda : backend::cpu;
    chosen_variant = choose_variant(backend == LOCKSTEP_BACKEND_AUTO ? backend_from_environment() : named);
  });
}

lockstep_status lockstep_get_backend(lockstep_backend* backend) {
  return guarded([&] {
    required(backend, "backend") = current_backend() == backend::cuda ? LOCKSTEP_BACKEND_CUDA : LOCKSTEP_BACKEND_CPU;
  });
}

lockstep_status lockstep_stream_create(lockstep_stream* stream) {
  return guarded([&] {
    lockstep_stream& result = required(stream, "stream");
    void* created = nullptr;
    check_call(api().create_stream(&created), "creating a stream");
    result = created;
  });
}

lockstep_status lockstep_stream_destroy(lockstep_stream stream) {
  return guarded([&] {
    if (stream == nullptr) return;
    check_call(api().destroy_stream(view_of(stream).handle(current_backend())), "destroying a stream");
  });
}

lockstep_status lockstep_stream_synchronize(lockstep_stream stream) {
  return guarded([&] { view_of(stream).synchronize(); });
}

lockstep_status lockstep_stream_query(lockstep_stream stream) {
  bool busy = false;
  const lockstep_status status = guarded([&] { busy = !is_idle(view_of(stream)); });
  return busy ? LOCKSTEP_NOT_READY : status;
}

lockstep_status lockstep_malloc(void** memory, size_t bytes) {
  return guarded([&] {
    void*& result = required(memory, "memory");
    result = lockstep::detail::allocate(current_backend(), lockstep::detail::memory_kind::device, bytes, 1).release();
  });
}

lockstep_status lockstep_free(void* memory) {
  return guarded([&] {
    if (memory != nullptr) check_call(api().release(memory, lockstep::detail::memory_kind::device), "freeing memory");
  });
}

lockstep_status lockstep_copy(void* to, const void* from, size_t bytes, lockstep_stream stream) {
  return guarded([&] {
    require_array(to, bytes, PTRDIFF_MAX, "to");
    require_array(from, bytes, PTRDIFF_MAX, "from");
    const stream_view queue = view_of(stream);
    if (bytes != 0) check_call(api().copy(to, from, bytes, stream), "a copy");
    queue.synchronize();
  });
}

lockstep_status lockstep_launch(void* kernel, lockstep_dim3 grid, lockstep_dim3 block, void** arguments,
                                size_t shared_bytes, lockstep_stream stream) {
  return guarded(
      [&] { launch_handle(kernel, grid, block, &required(arguments, "arguments"), shared_bytes, view_of(stream)); });
}

void* lockstep_transition_kernel() { return handle_or_null(round_kernel::transition); }
void* lockstep_branching_program_kernel() { return handle_or_null(round_kernel::branching_program); }
void* lockstep_interpolate_and_observe_kernel() { return handle_or_null(round_kernel::interpolate_and_observe); }
void* lockstep_fix_last_variable_kernel() { return handle_or_null(round_kernel::fix_last_variable); }
