// Memory that the program has freed, while work that may use it has yet to run.
#pragma once

#include "allocations.hpp"
#include "streams/stream.hpp"

namespace lockstep::detail::cpu {

/// Releases it after the work of `stream`, or without one, after all that its device has. False if it has been freed.
bool free_later(const std::shared_ptr<allocation_record>& memory, stream_state* stream);

/// Takes memory of that size back, which `stream` will be done with before any work that it gets now. Else null.
void* reuse_freed(const memory_budget& pool, std::size_t bytes, const stream_state& stream);

std::size_t bytes_being_freed(const memory_budget& pool);

/// False if there was nothing to wait for.
bool wait_for_frees();

}  // namespace lockstep::detail::cpu
