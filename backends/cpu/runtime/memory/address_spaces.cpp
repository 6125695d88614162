#include <lockstep/cpu/address_spaces.hpp>

#include "scheduler/block_scheduler.hpp"
#include "scheduler/sanitizer.hpp"
#include "scheduler/watcher.hpp"
#include "segments.hpp"

using namespace lockstep::detail::cpu;

inline namespace lockstep_cpu {

unsigned __isShared(const void* pointer) {
  const unwatched runtime;
  return segment_of(pointer) == segment::thread_local_storage || (watcher != nullptr && watcher->is_shared(pointer))
             ? 1
             : 0;
}

unsigned __isLocal(const void* pointer) {
  const unwatched runtime;
  // The C library keeps a thread's thread-local storage at the top of its stack.
  return (holds(running_stack(), pointer) && __isShared(pointer) == 0) || sanitizer::is_moved_local(pointer) ? 1 : 0;
}

}  // namespace lockstep_cpu
