/* Tells the checker how an allocator of the program's own divides device memory. For C and C++, with any compiler and
 * any toolkit: without a checker these do nothing. */
#pragma once

#include <stddef.h>

/* NOLINTBEGIN(modernize-use-nullptr) */

enum lockstep_pool_step {
  LOCKSTEP_ADD_POOL,
  LOCKSTEP_REMOVE_POOL,
  LOCKSTEP_EMPTY_POOL,
  LOCKSTEP_ADD_PART,
  LOCKSTEP_RESIZE_PART,
  LOCKSTEP_REMOVE_PART,
  LOCKSTEP_NAME_MEMORY
};

#ifdef __cplusplus
extern "C"
#endif
    __attribute__((weak)) void
    lockstep_declare_pool(enum lockstep_pool_step step, const void* start, size_t bytes, const char* name);

#define LOCKSTEP_POOL_STEP(...) \
  if (lockstep_declare_pool != NULL) lockstep_declare_pool(__VA_ARGS__)

/* The range lies in one allocation. From now on kernels may touch only its parts. */
static __inline__ void lockstep_add_pool(const void* start, size_t bytes) {
  LOCKSTEP_POOL_STEP(LOCKSTEP_ADD_POOL, start, bytes, NULL);
}

/* The range is plain memory again. Freeing the allocation does this too. */
static __inline__ void lockstep_remove_pool(const void* start) {
  LOCKSTEP_POOL_STEP(LOCKSTEP_REMOVE_POOL, start, 0, NULL);
}

/* Removes all of its parts. */
static __inline__ void lockstep_empty_pool(const void* start) {
  LOCKSTEP_POOL_STEP(LOCKSTEP_EMPTY_POOL, start, 0, NULL);
}

static __inline__ void lockstep_add_part(const void* start, size_t bytes) {
  LOCKSTEP_POOL_STEP(LOCKSTEP_ADD_PART, start, bytes, NULL);
}

static __inline__ void lockstep_resize_part(const void* start, size_t bytes) {
  LOCKSTEP_POOL_STEP(LOCKSTEP_RESIZE_PART, start, bytes, NULL);
}

static __inline__ void lockstep_remove_part(const void* start) {
  LOCKSTEP_POOL_STEP(LOCKSTEP_REMOVE_PART, start, 0, NULL);
}

/* What reports call the part or the allocation. */
static __inline__ void lockstep_name_memory(const void* start, const char* name) {
  LOCKSTEP_POOL_STEP(LOCKSTEP_NAME_MEMORY, start, 0, name);
}

#undef LOCKSTEP_POOL_STEP

/* NOLINTEND(modernize-use-nullptr) */
