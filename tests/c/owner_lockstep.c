/* A program that has no CUDA runtime of its own. */
#include "support.h"

lockstep_stream make_stream(void) {
  lockstep_stream stream = NULL;
  OK(lockstep_stream_create(&stream));
  return stream;
}

void drop_stream(lockstep_stream stream) { OK(lockstep_stream_destroy(stream)); }

void* make_memory(size_t bytes) {
  void* memory = NULL;
  OK(lockstep_malloc(&memory, bytes));
  return memory;
}

void drop_memory(void* memory) { OK(lockstep_free(memory)); }

void copy(void* to, const void* from, size_t bytes, lockstep_stream stream) {
  OK(lockstep_copy(to, from, bytes, stream));
}

void launch(void* kernel, lockstep_dim3 grid, lockstep_dim3 block, void** arguments, lockstep_stream stream) {
  OK(lockstep_launch(kernel, grid, block, arguments, 0, stream));
}

void with_busy_stream(void (*look)(lockstep_stream)) { (void)look; }
