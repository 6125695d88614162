/* Statuses, backends, memory and streams. */
#include <lockstep/cudify/sp1_status.h>

#include "support.h"

static void statuses_can_be_told_apart(void) {
  const lockstep_status all[] = {LOCKSTEP_SUCCESS,   LOCKSTEP_OUT_OF_MEMORY, LOCKSTEP_NOT_READY,
                                 LOCKSTEP_BAD_INPUT, LOCKSTEP_REJECTED,      LOCKSTEP_UNAVAILABLE};
  for (size_t i = 0; i < COUNT(all); ++i) {
    for (size_t j = 0; j < i; ++j) CHECK(strcmp(all[i].message, all[j].message) != 0);
  }
  CHECK(lockstep_is(CUDA_SUCCESS_CSL, all[0]) && lockstep_is(CUDA_OUT_OF_MEMORY, all[1]));
  CHECK(lockstep_is(CUDA_ERROR_NOT_READY_SLOP, all[2]));
}

static void memory_outlives_an_impossible_allocation(void) {
  const char text[] = "there and back";
  char back[sizeof text] = "";
  lockstep_stream stream = make_stream();
  void* memory = back;
  FAILS(LOCKSTEP_OUT_OF_MEMORY, "allocating 1125899906842624 bytes", lockstep_malloc(&memory, (size_t)1 << 50));
  CHECK(memory == back);
  OK(lockstep_malloc(&memory, sizeof text));
  CHECK((uintptr_t)memory % 256 == 0);
  OK(lockstep_copy(memory, text, sizeof text, stream));
  copy(back, memory, sizeof text, NULL);
  SAME(back, text);
  OK(lockstep_free(memory));
  OK(lockstep_stream_synchronize(stream));
  OK(lockstep_stream_query(stream));
  drop_stream(stream);

  OK(lockstep_malloc(&memory, 0));
  CHECK(memory == NULL);
  OK(lockstep_copy(NULL, NULL, 0, NULL));
  OK(lockstep_free(NULL));
  OK(lockstep_stream_destroy(NULL));
  OK(lockstep_workspace_destroy(NULL));
}

/* Where there is a GPU, it refuses what is the CPU's. Elsewhere, asking for it changes nothing. */
static void backends_do_not_mix(void) {
  lockstep_backend before = LOCKSTEP_BACKEND_AUTO;
  lockstep_backend now = LOCKSTEP_BACKEND_AUTO;
  lockstep_stream stream = NULL;
  OK(lockstep_get_backend(&before));
  OK(lockstep_set_backend(LOCKSTEP_BACKEND_CPU));
  OK(lockstep_stream_create(&stream));
  void* kernel = lockstep_transition_kernel();
  if (lockstep_is(lockstep_set_backend(LOCKSTEP_BACKEND_CUDA), LOCKSTEP_SUCCESS)) {
    const lockstep_dim3 one = {1, 1, 1};
    REFUSED("belongs to the cpu", lockstep_stream_synchronize(stream));
    REFUSED("no handle of the cuda", lockstep_launch(kernel, one, one, &kernel, 0, NULL));
    OK(lockstep_set_backend(LOCKSTEP_BACKEND_CPU));
  } else {
    FAILS(LOCKSTEP_UNAVAILABLE, "cuda is not available: ", lockstep_set_backend(LOCKSTEP_BACKEND_CUDA));
  }
  OK(lockstep_get_backend(&now));
  CHECK(now == LOCKSTEP_BACKEND_CPU);
  OK(lockstep_stream_destroy(stream));
  CHECK(strcmp(lockstep_stream_query(stream).message, "invalid resource handle") == 0);
  OK(lockstep_set_backend(before));
}

static void is_not_ready(lockstep_stream stream) {
  CHECK(lockstep_is(lockstep_stream_query(stream), LOCKSTEP_NOT_READY));
}

void test_runtime(void) {
  with_busy_stream(is_not_ready);
  statuses_can_be_told_apart();
  memory_outlives_an_impossible_allocation();
  backends_do_not_mix();
}
