// The entries of the C ABI's kernel sources. Each runs as the current variant.
#pragma once

#include <cstddef>

#include <lockstep/lockstep.h>
#include <lockstep/kernel/stream.hpp>

namespace lockstep::c {

enum class round_kernel { transition, branching_program, interpolate_and_observe, fix_last_variable };

void* handle_of(round_kernel kernel);

/// Throws `errc::bad_input` unless `handle` came from `handle_of`, under this variant.
void launch_handle(void* handle, lockstep_dim3 grid, lockstep_dim3 block, void* const* arguments,
                   std::size_t shared_bytes, stream_view stream);

/// Whether the stream's work is done. Throws if any of it failed.
bool is_idle(stream_view stream);

}  // namespace lockstep::c
