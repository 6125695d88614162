/* The result of a call across a C boundary. This header is C99. */
#ifndef LOCKSTEP_STATUS_H
#define LOCKSTEP_STATUS_H

#ifdef __cplusplus
extern "C" {
#endif

/* `message` is never null, and the caller does not free it. A status equals a constant if the two pointers do. */
typedef struct lockstep_status { /* NOLINT(modernize-use-using) */
  const char* message;
} lockstep_status;

#pragma GCC visibility push(default)
extern const lockstep_status LOCKSTEP_SUCCESS;
extern const lockstep_status LOCKSTEP_OUT_OF_MEMORY;
extern const lockstep_status LOCKSTEP_NOT_READY;
#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
