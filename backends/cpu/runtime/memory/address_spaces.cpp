#include <lockstep/cpu/steps.hpp>

#include "programs/launch.hpp"
#include "scheduler/block_scheduler.hpp"
#include "scheduler/sanitizer.hpp"
#include "segments.hpp"

namespace lockstep::detail::cpu {

memory_space step::space_of(const void* pointer) {
  const unwatched runtime;
  const compiled_launch* const launch = running_launch();
  // The C library keeps a thread's thread-local storage at the top of its stack, so shared memory comes first.
  if (launch == nullptr ? segment_of(pointer) == segment::thread_local_storage : holds(shared_arena(), pointer))
    return memory_space::shared;
  if (holds(running_stack(), pointer) || holds(vector_scratch(), pointer) || sanitizer::is_moved_local(pointer))
    return memory_space::local;
  if (watcher != nullptr && watcher->is_shared(pointer)) return memory_space::shared;
  return launch != nullptr && launch->kernel.owner.has_constant_at(pointer) ? memory_space::constant
                                                                            : memory_space::global;
}

}  // namespace lockstep::detail::cpu
