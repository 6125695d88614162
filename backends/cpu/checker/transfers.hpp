// The tasks that are no kernels, but touch memory: copies, sets, a library's calls, and allocations in a stream.
#pragma once

#include "scheduler/watcher.hpp"
#include "timeline.hpp"

namespace lockstep::detail::cpu::checked {

// These are `runtime_watcher`'s, for a caller that holds the baton.

bool admit_transfer(address pointer, std::size_t offset, std::size_t bytes);
void note_transfer(std::size_t width, std::size_t rows, const std::function<transfer_row(std::size_t)>& row);
void watch_library_call(const char* name, const std::function<void(const admission&)>& run);
void note_ordered_allocation(address pointer);

/// Reports the accesses to it that the running task, or else the host, has not waited for.
void examine_free(address pointer);

/// A copy or a set leaves its stamps only when something comes that has not waited for it, as they take four times the
/// memory. This is for an access to that range by one who knows of `known`.
void stamp_transfers(const clock& known, address start = 0, std::size_t bytes = ~std::size_t{0});

void forget_transfers(address start, std::size_t bytes);

}  // namespace lockstep::detail::cpu::checked
