/* Lockstep's C ABI, in liblockstep.so: `pkg-config --cflags --libs lockstep`. This header is C99.
 *
 * Nothing unwinds out of a call. One that fails leaves the challenger, and its other outputs on the host, as they were.
 * A null pointer is an error, but for an array of no elements and where a comment allows it. Any number of threads may
 * call at once, each with its own challenger and workspace. Pointers are the host's unless they are said to be the
 * backend's: for a GPU, device, managed or pinned memory, from `lockstep_malloc` or from the caller's CUDA runtime. */
#ifndef LOCKSTEP_LOCKSTEP_H
#define LOCKSTEP_LOCKSTEP_H

#include <stddef.h>
#include <stdint.h>

#include <lockstep/status.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)
/* NOLINTBEGIN(modernize-use-using) */

/* ---- Errors ---- */

/* With the three of <lockstep/status.h>. Any other status is a failure of the backend, in CUDA's words. */
extern const lockstep_status LOCKSTEP_BAD_INPUT;   /* An argument or a setting is wrong, or past a limit. */
extern const lockstep_status LOCKSTEP_REJECTED;    /* A proof is wrong or malformed. */
extern const lockstep_status LOCKSTEP_UNAVAILABLE; /* The backend that was asked for cannot run here. */

static inline int lockstep_is(lockstep_status a, lockstep_status b) { return a.message == b.message; }

/* The cause of this thread's last failure, in full. Never null; the thread's next failure overwrites the text. */
const char* lockstep_last_error(void);

/* The library's release, such as "0.1.0". */
const char* lockstep_version(void);

/* ---- Backends, memory and streams ---- */

typedef uint32_t lockstep_backend;
enum { LOCKSTEP_BACKEND_AUTO = 0, LOCKSTEP_BACKEND_CUDA = 1, LOCKSTEP_BACKEND_CPU = 2 };

/* Chooses the calling thread's backend. A thread starts with AUTO: what the variable LOCKSTEP_BACKEND names, else the
 * GPU if it works, else the CPU. Memory, streams and kernel handles serve only the backend that they came from. */
lockstep_status lockstep_set_backend(lockstep_backend backend);
/* Gives CUDA or CPU. */
lockstep_status lockstep_get_backend(lockstep_backend* backend);

/* Null for the default stream. On a GPU it is a `cudaStream_t`, and may be the caller's own. */
typedef void* lockstep_stream;

lockstep_status lockstep_stream_create(lockstep_stream* stream);
/* Does nothing for null. */
lockstep_status lockstep_stream_destroy(lockstep_stream stream);
lockstep_status lockstep_stream_synchronize(lockstep_stream stream);
/* LOCKSTEP_NOT_READY while the stream has work left. */
lockstep_status lockstep_stream_query(lockstep_stream stream);

/* The backend's memory, aligned to 256 bytes and not initialised. Null for no bytes. */
lockstep_status lockstep_malloc(void** memory, size_t bytes);
/* Does nothing for null. */
lockstep_status lockstep_free(void* memory);
/* Either side is the host's or the backend's. Copies in the stream's order, and waits. */
lockstep_status lockstep_copy(void* to, const void* from, size_t bytes, lockstep_stream stream);

/* ---- Fields and the challenger. These run on the host. ---- */

typedef uint32_t lockstep_field;
enum { LOCKSTEP_KOALA_BEAR = 0, LOCKSTEP_BABY_BEAR = 1 };

/* As in SP1's memory: x is held as x 2^32 modulo the prime, and is below the prime. */
typedef uint32_t lockstep_felt;

/* c[0] + c[1] X + c[2] X^2 + c[3] X^3. */
typedef struct lockstep_ext {
  lockstep_felt c[4];
} lockstep_ext;

/* As a point, it lists the most significant variable first. */
typedef struct lockstep_ext_list {
  const lockstep_ext* data;
  size_t length;
} lockstep_ext_list;

/* Between elements and their integers, which must be below the prime. `to` may be `from`. */
lockstep_status lockstep_from_canonical(lockstep_field field, lockstep_felt* to, const uint32_t* from, size_t count);
lockstep_status lockstep_to_canonical(lockstep_field field, uint32_t* to, const lockstep_felt* from, size_t count);

/* The whole state of SP1's duplex challenger, for the caller to read and write. All zeros is a fresh one. */
typedef struct lockstep_challenger {
  lockstep_felt sponge[16]; /* With the input buffer already written over its start. */
  uint32_t filled;          /* The input buffer's length: below 8. */
  uint32_t left;            /* The output buffer is the sponge's first `left` elements: at most 8, and 0 if `filled`. */
} lockstep_challenger;

/* An extension element is observed, and sampled, as its four parts in order. */
lockstep_status lockstep_observe(lockstep_field field, lockstep_challenger* challenger, const lockstep_felt* elements,
                                 size_t count);
lockstep_status lockstep_sample(lockstep_field field, lockstep_challenger* challenger, lockstep_felt* elements,
                                size_t count);

/* ---- State machines ---- */

/* It reads one word for each input, from the least significant bits up. A layer's symbol has one bit of each input, the
 * first input's as its most significant. */
typedef struct lockstep_machine {
  uint32_t inputs; /* From 1 to 8. */
  uint32_t states; /* From 1 to 64. */
  uint32_t initial;
  uint64_t accepting;         /* A bit for each state. */
  const uint8_t* transitions; /* At [symbol states + state], the next state; or `states`, to fail for good. */
  size_t transitions_length;  /* 2^inputs states. */
} lockstep_machine;

/* Its inputs are row, index, current and next. It accepts when index = current + row, and index < next. */
const lockstep_machine* lockstep_jagged_machine(void);

/* Starts to find the machine's multilinear extension at `count` points of up to 65,536 layers, and does not wait.
 * Point p's coordinate for an input and a layer is coordinates[(input layers + layer) count + p], where layer 0 goes
 * with the least significant bit. `coordinates` and the `count` values are the backend's memory, aligned to 16 bytes.
 */
lockstep_status lockstep_evaluate_machine(lockstep_field field, const lockstep_machine* machine,
                                          const lockstep_ext* coordinates, size_t coordinates_length, size_t count,
                                          uint32_t layers, lockstep_ext* values, lockstep_stream stream);

/* ---- The jagged sumchecks. Provers run in `stream` and wait; verifiers run on the host. ---- */

/* Keeps a prover's allocations from one call to the next. A prover that is given null makes and frees its own. */
typedef struct lockstep_workspace lockstep_workspace;

lockstep_status lockstep_workspace_create(lockstep_workspace** workspace);
/* Does nothing for null. */
lockstep_status lockstep_workspace_destroy(lockstep_workspace* workspace);
/* From now on the scratch memory is the caller's: the current device's, aligned to 256 bytes. A prover that needs more,
 * or runs on another device, is refused. None uses it after returning. No bytes end the loan. */
lockstep_status lockstep_workspace_borrow(lockstep_workspace* workspace, void* scratch, size_t bytes);

/* The scratch memory that is enough for these heights, on the current device: for the assist, and for
 * `lockstep_column_claims` and `lockstep_reduce`. The reduction with its assist needs the larger. */
lockstep_status lockstep_assist_scratch_bytes(lockstep_field field, const uint64_t* heights, size_t columns,
                                              size_t* bytes);
lockstep_status lockstep_reduction_scratch_bytes(lockstep_field field, const uint64_t* heights, size_t columns,
                                                 size_t* bytes);

/* Enough for any heights. */
enum { LOCKSTEP_MAX_ROUNDS = 128, LOCKSTEP_MAX_COLUMN_BITS = 32 };

/* Each array has `rounds` entries in use. A prover sets the others to zero, and a verifier ignores them. */
typedef struct lockstep_sumcheck_proof {
  size_t rounds;
  lockstep_ext claimed_sum;
  lockstep_ext round_polynomials[LOCKSTEP_MAX_ROUNDS][3]; /* The coefficients of 1, T and T^2. */
  lockstep_ext point[LOCKSTEP_MAX_ROUNDS];                /* The challenges, the last round's first. */
  lockstep_ext final_value;
} lockstep_sumcheck_proof;

typedef struct lockstep_assist_problem {
  const uint64_t* heights; /* One for each column, padding columns included. */
  size_t columns;
  lockstep_ext_list z_row;
  lockstep_ext_list z_col; /* Long enough to number the columns. */
  lockstep_ext_list z_index;
} lockstep_assist_problem;

/* Both leave the challenger as SP1 would. What an accepted proof shows is its `claimed_sum`, provided that the
 * challenger already depends on the whole problem. */
lockstep_status lockstep_prove_assist(lockstep_field field, const lockstep_assist_problem* problem,
                                      lockstep_challenger* challenger, lockstep_sumcheck_proof* proof,
                                      lockstep_workspace* workspace, lockstep_stream stream);
lockstep_status lockstep_verify_assist(lockstep_field field, const lockstep_assist_problem* problem,
                                       lockstep_challenger* challenger, const lockstep_sumcheck_proof* proof);

typedef struct lockstep_reduction_problem {
  const uint64_t* heights; /* Each at most 2^z_row.length. Their sum is from 2 to 2^29. */
  size_t columns;
  lockstep_ext_list z_row;
  lockstep_ext_list column_claims; /* Each column's multilinear extension at z_row. The transcript depends on them. */
} lockstep_reduction_problem;

typedef struct lockstep_reduction_proof {
  size_t z_col_length;
  lockstep_ext z_col[LOCKSTEP_MAX_COLUMN_BITS];
  lockstep_sumcheck_proof reduction;
  lockstep_ext dense_value; /* The data's multilinear extension at `reduction.point`. */
  lockstep_sumcheck_proof assist;
} lockstep_reduction_proof;

/* `dense` is the backend's memory, aligned to 16 bytes, and holds the columns one after another. It is neither copied
 * nor changed, nor searched for words outside the field. `dense_length` is the sum of the heights. */

/* Writes a claim for each column. It does not read the problem's own. */
lockstep_status lockstep_column_claims(lockstep_field field, const lockstep_reduction_problem* problem,
                                       const lockstep_felt* dense, size_t dense_length, lockstep_ext* claims,
                                       lockstep_workspace* workspace, lockstep_stream stream);
/* The reduction and then its assist. Leaves the challenger as SP1 would before it observes `dense_value`. */
lockstep_status lockstep_prove_reduction(lockstep_field field, const lockstep_reduction_problem* problem,
                                         const lockstep_felt* dense, size_t dense_length,
                                         lockstep_challenger* challenger, lockstep_reduction_proof* proof,
                                         lockstep_workspace* workspace, lockstep_stream stream);
/* The claims hold only once the caller has also confirmed `dense_value`, from the data or its commitment, and only if
 * the challenger already depends on the whole problem and on that commitment. */
lockstep_status lockstep_verify_reduction(lockstep_field field, const lockstep_reduction_problem* problem,
                                          lockstep_challenger* challenger, const lockstep_reduction_proof* proof);

/* ---- The same inside another prover: with any challenger, and the stacked evaluations ---- */

/* Where the challenges come from. If `duplex` is not null it is that challenger, which runs inside the kernels.
 * Otherwise it is the two functions, which are given `context`. They are called in the prover's thread, between rounds,
 * while its stream is idle. Each returns 0, or else ends the call with LOCKSTEP_BAD_INPUT. A call that fails does not
 * take back what they have seen. */
typedef struct lockstep_transcript {
  lockstep_challenger* duplex;
  void* context;
  int (*observe)(void* context, const lockstep_ext* element);
  int (*sample)(void* context, lockstep_ext* element);
} lockstep_transcript;

/* Asks for the multilinear extension of each 2^log_height entries of the data, at the first log_height challenges. The
 * reduction must have that many rounds. */
typedef struct lockstep_stacking {
  uint32_t log_height;
  lockstep_ext* evaluations; /* The backend's memory, aligned to 16 bytes, and apart from the data. */
  size_t length;             /* The area divided by 2^log_height, rounded up. */
} lockstep_stacking;

/* The reduction without its assist, whose z_index is `reduction.point`. */
typedef struct lockstep_reduced_claim {
  size_t z_col_length;
  lockstep_ext z_col[LOCKSTEP_MAX_COLUMN_BITS];
  lockstep_sumcheck_proof reduction;
  lockstep_ext dense_value;
  lockstep_ext jagged_value; /* The other factor of `reduction.final_value`: the sum that the assist proves. */
} lockstep_reduced_claim;

/* `stacking` may be null. */
lockstep_status lockstep_reduce(lockstep_field field, const lockstep_reduction_problem* problem,
                                const lockstep_felt* dense, size_t dense_length, const lockstep_transcript* transcript,
                                const lockstep_stacking* stacking, lockstep_reduced_claim* claim,
                                lockstep_workspace* workspace, lockstep_stream stream);
lockstep_status lockstep_prove_reduction_with(lockstep_field field, const lockstep_reduction_problem* problem,
                                              const lockstep_felt* dense, size_t dense_length,
                                              const lockstep_transcript* transcript, const lockstep_stacking* stacking,
                                              lockstep_reduction_proof* proof, lockstep_workspace* workspace,
                                              lockstep_stream stream);
lockstep_status lockstep_verify_reduction_with(lockstep_field field, const lockstep_reduction_problem* problem,
                                               const lockstep_transcript* transcript,
                                               const lockstep_reduction_proof* proof);
lockstep_status lockstep_prove_assist_with(lockstep_field field, const lockstep_assist_problem* problem,
                                           const lockstep_transcript* transcript, lockstep_sumcheck_proof* proof,
                                           lockstep_workspace* workspace, lockstep_stream stream);
lockstep_status lockstep_verify_assist_with(lockstep_field field, const lockstep_assist_problem* problem,
                                            const lockstep_transcript* transcript,
                                            const lockstep_sumcheck_proof* proof);

/* ---- Kernel handles: the assist round by round, over KoalaBear, with the arguments of SP1 v6.4.0's kernels ---- */

typedef struct lockstep_dim3 {
  uint32_t x, y, z;
} lockstep_dim3;

/* Starts a kernel of the four below, and does not wait. `arguments` has the address of each of its arguments; what they
 * point to is the backend's memory, and is not checked. Any shape gives the same results. An empty grid does nothing.
 * On a GPU a handle is a `cudaKernel_t`, which the caller's own `cudaLaunchKernel` takes too. */
lockstep_status lockstep_launch(void* kernel, lockstep_dim3 grid, lockstep_dim3 block, void** arguments,
                                size_t shared_bytes, lockstep_stream stream);

/* Each of these returns a handle of the calling thread's backend, or null if that cannot run. */

/* (size_t* table): writes the jagged machine's next state for each of 16 symbols and 5 states, row by row. */
void* lockstep_transition_kernel(void);

/* (const lockstep_felt* current, const lockstep_felt* next, size_t bits,
 *  const lockstep_ext* z_row, size_t z_row_length, const lockstep_ext* z_index, size_t z_index_length,
 *  const lockstep_ext* current_challenges, size_t current_length, const lockstep_ext* next_challenges,
 *  size_t next_length, size_t columns, int8_t round, const lockstep_ext* zero_and_half,
 *  const lockstep_ext* z_col_weights, const lockstep_ext* eq_weights, lockstep_ext* terms)
 *
 * Writes column c's term of the round at 0 to terms[c], and at 1/2 to terms[columns + c]. Round -1 writes the machine's
 * bare value to both. Bit b of the column's prefix sums is at [(bits - 1 - b) columns + c] of `current` and `next`.
 * The first `bits` rounds bind `next`, and the others `current`. Each list of challenges has its newest first. */
void* lockstep_branching_program_kernel(void);

/* SP1's challenger on a device: four pointers to the backend's memory. */
typedef struct lockstep_duplex_challenger {
  lockstep_felt* sponge_state;  /* 16 elements. */
  lockstep_felt* input_buffer;  /* Room for 8. */
  size_t* buffer_sizes;         /* The input's length, which is below 8, and the output's. */
  lockstep_felt* output_buffer; /* Room for 8. */
} lockstep_duplex_challenger;

/* (lockstep_ext* sums, lockstep_duplex_challenger challenger, lockstep_ext* challenge, int8_t round,
 *  lockstep_ext* round_values, lockstep_ext claim)
 *
 * From the round's values at 0 and 1/2, which are sums[0] and sums[1], finds its quadratic and observes it. Writes the
 * sampled challenge, the value there to sums[0], and the values at 0, 1/2 and 1 from round_values[3 round] on. */
void* lockstep_interpolate_and_observe_kernel(void);

/* (const lockstep_felt* prefix_sums, lockstep_ext* eq_weights, const lockstep_ext* challenges, size_t both_bits,
 *  size_t columns, size_t round, size_t challenges_length)
 *
 * Multiplies eq_weights[c] by eq(challenges[0], prefix_sums[(c + 1) both_bits - 1 - round]). A column's `both_bits`
 * elements are the bits of its current and then of its next prefix sum, the most significant first. */
void* lockstep_fix_last_variable_kernel(void);

/* NOLINTEND(modernize-use-using) */
#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
