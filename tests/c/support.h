/* What the C tests share: checks, SP1's known answers, and the backend's memory. A failed check ends the program. */
#ifndef LOCKSTEP_TESTS_C_SUPPORT_H
#define LOCKSTEP_TESTS_C_SUPPORT_H

#include <string.h>

#include <lockstep/lockstep.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CHECK(condition) ((condition) ? (void)0 : fail(#condition, __FILE__, __LINE__))
#define SAME(a, b) CHECK(memcmp(&(a), &(b), sizeof(a)) == 0)
#define OK(call) CHECK(lockstep_is(call, LOCKSTEP_SUCCESS))
#define FAILS(status, cause, call) CHECK(lockstep_is(call, status) && strstr(lockstep_last_error(), cause) != NULL)
#define REFUSED(cause, call) FAILS(LOCKSTEP_BAD_INPUT, cause, call)

__attribute__((noreturn)) void fail(const char* condition, const char* file, int line);

/* Takes the folder of known answers from the command line, and chooses the variant that CTest names, if any. */
void start_tests(int argc, char** argv);

/* Zeros, which last until the program ends. For the main thread only, like the readers below. */
void* lasting(size_t count, size_t size);

/* The text of tests/data/`stem``suffix`, and the place in it that follows the next `key`, or null. */
const char* read_data(const char* stem, const char* suffix);
const char* after_key(const char* text, const char* key);
lockstep_ext_list elements_at(lockstep_field field, const char* text, const char* key);

typedef struct known_assist { /* NOLINT(modernize-use-using) */
  lockstep_field field;
  lockstep_assist_problem problem;
  lockstep_challenger challenger; /* Before the proof. */
  lockstep_sumcheck_proof proof;
  lockstep_ext next_challenge;
} known_assist;

typedef struct known_reduction { /* NOLINT(modernize-use-using) */
  lockstep_field field;
  lockstep_reduction_problem problem;
  lockstep_felt* dense; /* On the host. */
  size_t area;
  lockstep_challenger challenger;
  lockstep_reduction_proof proof;
  lockstep_ext next_challenge;
} known_reduction;

known_assist load_assist(const char* stem);
known_reduction load_reduction(const char* stem);
void check_next_challenge(lockstep_field field, lockstep_challenger challenger, lockstep_ext expected);

/* Whoever owns memory and streams, and launches: owner_lockstep.c, or in owner_cudart.c the program's CUDA runtime. */
lockstep_stream make_stream(void);
void drop_stream(lockstep_stream stream);
void* make_memory(size_t bytes);
void drop_memory(void* memory);
void copy(void* to, const void* from, size_t bytes, lockstep_stream stream);
void launch(void* kernel, lockstep_dim3 grid, lockstep_dim3 block, void** arguments, lockstep_stream stream);
/* Gives `look` a stream that has work left, if the owner has a way to hold one up. */
void with_busy_stream(void (*look)(lockstep_stream));

void* upload(const void* data, size_t bytes, lockstep_stream stream);

void test_runtime(void);
void test_machines(void);
void test_provers(void);
void test_bad_input(void);
void test_handles(void);

#endif
