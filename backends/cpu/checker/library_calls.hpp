// What a library such as cuBLAS reads and writes. Each call counts as a launch of one thread.
#pragma once

#include "streams/library_work.hpp"
#include "timeline.hpp"

namespace lockstep::detail::cpu::checked {

/// This is `runtime_watcher`'s, for a caller that holds the baton.
void watch_library_call(const char* name, stream_name stream, const std::function<void(const admission&)>& run);

}  // namespace lockstep::detail::cpu::checked
