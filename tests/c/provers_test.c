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
    CHECK(pthread_create(&jobs[i].thread, NULL, prove_in_a_thread, &jobs[i]) == 0);
  }
  for (size_t i = 0; i < COUNT(assists); ++i) CHECK(pthread_join(jobs[i].thread, NULL) == 0);
  CHECK(pthread_barrier_destroy(&start) == 0);
}
