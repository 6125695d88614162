/* The provers and verifiers against SP1's known answers. */
#include <pthread.h>

#include "support.h"

static void check_assist(const known_assist* known, lockstep_workspace* workspace, lockstep_stream stream) {
  lockstep_challenger prover = known->challenger;
  lockstep_challenger verifier = known->challenger;
  lockstep_sumcheck_proof proof;
  memset(&proof, 0xff, sizeof proof);
  OK(lockstep_prove_assist(known->field, &known->problem, &prover, &proof, workspace, stream));
  SAME(proof, known->proof);
  check_next_challenge(known->field, prover, known->next_challenge);

  proof.round_polynomials[1][2].c[3] ^= 1;
  FAILS(LOCKSTEP_REJECTED, "round 1", lockstep_verify_assist(known->field, &known->problem, &verifier, &proof));
  OK(lockstep_verify_assist(known->field, &known->problem, &verifier, &known->proof));
  SAME(verifier, prover);
}

static void check_reduction(const known_reduction* known, lockstep_workspace* workspace, lockstep_stream stream) {
  const lockstep_reduction_problem* problem = &known->problem;
  lockstep_felt* dense = upload(known->dense, known->area * sizeof *dense, stream);
  lockstep_ext claims[256];
  CHECK(problem->columns <= COUNT(claims));
  OK(lockstep_column_claims(known->field, problem, dense, known->area, claims, workspace, stream));
  CHECK(memcmp(claims, problem->column_claims.data, problem->columns * sizeof *claims) == 0);

  lockstep_challenger prover = known->challenger;
  lockstep_challenger verifier = known->challenger;
  lockstep_reduction_proof proof;
  memset(&proof, 0xff, sizeof proof);
  OK(lockstep_prove_reduction(known->field, problem, dense, known->area, &prover, &proof, workspace, stream));
  SAME(proof, known->proof);
  check_next_challenge(known->field, prover, known->next_challenge);
  drop_memory(dense);

  proof.dense_value.c[0] ^= 1;
  FAILS(LOCKSTEP_REJECTED, "dense_value", lockstep_verify_reduction(known->field, problem, &verifier, &proof));
  OK(lockstep_verify_reduction(known->field, problem, &verifier, &known->proof));
  SAME(verifier, prover);
}

/* Lockstep's challenger as the caller's own. With a `salt` it is a different one. */
typedef struct own_challenger {
  lockstep_field field;
  lockstep_challenger state;
  lockstep_felt salt;
  int samples_left;
} own_challenger;

static int observe(void* context, const lockstep_ext* element) {
  own_challenger* own = context;
  OK(lockstep_observe(own->field, &own->state, element->c, 4));
  OK(lockstep_observe(own->field, &own->state, &own->salt, own->salt != 0));
  return 0;
}

static int sample(void* context, lockstep_ext* element) {
  own_challenger* own = context;
  OK(lockstep_sample(own->field, &own->state, element->c, 4));
  return own->samples_left-- == 0 ? 42 : 0;
}

/* The steps of SP1's prover, in the caller's memory and with its challenger. */
static void check_pipeline(const known_reduction* known) {
  const lockstep_field field = known->field;
  const lockstep_reduction_problem* problem = &known->problem;
  size_t bytes[2];
  OK(lockstep_reduction_scratch_bytes(field, problem->heights, problem->columns, &bytes[0]));
  OK(lockstep_assist_scratch_bytes(field, problem->heights, problem->columns, &bytes[1]));
  void* scratch[2] = {make_memory(bytes[0]), make_memory(bytes[1])};
  lockstep_workspace* workspace = NULL;
  OK(lockstep_workspace_create(&workspace));
  lockstep_felt* dense = upload(known->dense, known->area * sizeof *dense, NULL);
  const lockstep_stacking whole = {(uint32_t)known->proof.reduction.rounds, make_memory(sizeof(lockstep_ext)), 1};
  own_challenger own = {field, known->challenger, 0, -1};
  const lockstep_transcript transcript = {NULL, &own, observe, sample};

  lockstep_reduced_claim claim;
  OK(lockstep_workspace_borrow(workspace, scratch[0], 256));
  REFUSED("borrowed 256 bytes",
          lockstep_reduce(field, problem, dense, known->area, &transcript, &whole, &claim, workspace, NULL));
  OK(lockstep_workspace_borrow(workspace, scratch[0], bytes[0]));
  OK(lockstep_reduce(field, problem, dense, known->area, &transcript, &whole, &claim, workspace, NULL));
  SAME(claim.z_col, known->proof.z_col);
  SAME(claim.reduction, known->proof.reduction);
  SAME(claim.dense_value, known->proof.dense_value);
  SAME(claim.jagged_value, known->proof.assist.claimed_sum);
  lockstep_ext stacked;
  copy(&stacked, whole.evaluations, sizeof stacked, NULL);
  SAME(stacked, known->proof.dense_value);

  const lockstep_assist_problem assist = {problem->heights,
                                          problem->columns,
                                          problem->z_row,
                                          {claim.z_col, claim.z_col_length},
                                          {claim.reduction.point, claim.reduction.rounds}};
  const own_challenger between = own;
  lockstep_reduction_proof proof;
  OK(lockstep_workspace_borrow(workspace, scratch[1], bytes[1]));
  OK(lockstep_prove_assist_with(field, &assist, &transcript, &proof.assist, workspace, NULL));
  SAME(proof.assist, known->proof.assist);
  check_next_challenge(field, own.state, known->next_challenge);
  own = between;
  OK(lockstep_verify_assist_with(field, &assist, &transcript, &proof.assist));
  own.samples_left = 3;
  REFUSED("sample returned 42",
          lockstep_prove_assist_with(field, &assist, &transcript, &proof.assist, workspace, NULL));
  REFUSED("transcript: ", lockstep_prove_assist_with(field, &assist, NULL, &proof.assist, workspace, NULL));

  const own_challenger different = {field, known->challenger, 7, -1};
  OK(lockstep_workspace_borrow(workspace, NULL, 0));
  own = different;
  OK(lockstep_prove_reduction_with(field, problem, dense, known->area, &transcript, NULL, &proof, workspace, NULL));
  own = different;
  OK(lockstep_verify_reduction_with(field, problem, &transcript, &proof));
  own = different;
  FAILS(LOCKSTEP_REJECTED, "round 0", lockstep_verify_reduction_with(field, problem, &transcript, &known->proof));

  OK(lockstep_workspace_destroy(workspace));
  void* owned[] = {scratch[0], scratch[1], dense, whole.evaluations};
  for (size_t i = 0; i < COUNT(owned); ++i) drop_memory(owned[i]);
}

typedef struct job {
  pthread_t thread;
  pthread_barrier_t* start;
  lockstep_backend backend;
  known_assist assist;
  known_reduction reduction;
} job;

static void* prove_in_a_thread(void* argument) {
  const job* own = argument;
  lockstep_workspace* workspace = NULL;
  CHECK(*lockstep_last_error() == '\0');
  OK(lockstep_set_backend(own->backend));
  OK(lockstep_workspace_create(&workspace));
  lockstep_stream stream = make_stream();
  pthread_barrier_wait(own->start);
  for (int pass = 0; pass < 2; ++pass) {
    check_assist(&own->assist, workspace, stream);
    check_reduction(&own->reduction, workspace, stream);
  }
  drop_stream(stream);
  OK(lockstep_workspace_destroy(workspace));
  return NULL;
}

void test_provers(void) {
  const char* assists[] = {"assist/recursion-recorded", "assist/area-max", "assist/area-one",   "assist/bb-medium",
                           "assist/bb-zero-runs",       "assist/long-row", "assist/columns-33", "assist/one-column"};
  const char* reductions[] = {"reduce/two-rounds", "reduce/bb-two-rounds", "reduce/area-37-no-padding",
                              "reduce/area-65536"};
  job* jobs = lasting(COUNT(assists), sizeof *jobs);
  pthread_barrier_t start;
  CHECK(pthread_barrier_init(&start, NULL, COUNT(assists)) == 0);
  for (size_t i = 0; i < COUNT(assists); ++i) {
    jobs[i] = (job){.start = &start,
                    .assist = load_assist(assists[i]),
                    .reduction = load_reduction(reductions[i % COUNT(reductions)])};
    OK(lockstep_get_backend(&jobs[i].backend));
    check_assist(&jobs[i].assist, NULL, NULL);
    check_reduction(&jobs[i].reduction, NULL, NULL);
    if (i < COUNT(reductions)) check_pipeline(&jobs[i].reduction);
    CHECK(pthread_create(&jobs[i].thread, NULL, prove_in_a_thread, &jobs[i]) == 0);
  }
  for (size_t i = 0; i < COUNT(assists); ++i) CHECK(pthread_join(jobs[i].thread, NULL) == 0);
  CHECK(pthread_barrier_destroy(&start) == 0);
}
