/* Null pointers, wrong lengths and words outside the field: each is named, and changes no output. */
#include "support.h"

enum { koala = LOCKSTEP_KOALA_BEAR, prime = 2130706433 };

static void in_the_runtime(void) {
  const lockstep_dim3 one = {1, 1, 1};
  char byte = 0;
  void* arguments[] = {NULL};
  REFUSED("backend: 3 names no", lockstep_set_backend(3));
  REFUSED("backend: the pointer is null", lockstep_get_backend(NULL));
  REFUSED("stream: ", lockstep_stream_create(NULL));
  REFUSED("memory: ", lockstep_malloc(NULL, 1));
  REFUSED("workspace: ", lockstep_workspace_create(NULL));
  REFUSED("to: ", lockstep_copy(NULL, &byte, 1, NULL));
  REFUSED("from: ", lockstep_copy(&byte, NULL, 1, NULL));
  REFUSED("above the limit", lockstep_copy(&byte, &byte, SIZE_MAX, NULL));
  REFUSED("kernel: ", lockstep_launch(NULL, one, one, arguments, 0, NULL));
  REFUSED("kernel: ", lockstep_launch(&byte, one, one, arguments, 0, NULL));
  REFUSED("arguments: the pointer", lockstep_launch(lockstep_transition_kernel(), one, one, NULL, 0, NULL));
  REFUSED("number 0 is null", lockstep_launch(lockstep_transition_kernel(), one, one, arguments, 0, NULL));
}

static void in_the_challenger(void) {
  const lockstep_challenger fresh = {{0}, 0, 0};
  lockstep_challenger challenger = fresh;
  lockstep_challenger impossible[] = {{{0}, 8, 0}, {{0}, 0, 9}, {{0}, 1, 1}, {{prime}, 0, 0}};
  uint32_t words[] = {1, prime};
  REFUSED("field: 2 names no", lockstep_from_canonical(2, words, words, 1));
  REFUSED("from: word 1 is not below", lockstep_from_canonical(koala, words, words, 2));
  REFUSED("from: word 1 is not below", lockstep_to_canonical(koala, words, words, 2));
  REFUSED("to: ", lockstep_from_canonical(koala, NULL, words, 1));
  REFUSED("to: ", lockstep_to_canonical(koala, NULL, words, 1));
  REFUSED("from: ", lockstep_to_canonical(koala, words, NULL, 1));
  REFUSED("elements: word 1", lockstep_observe(koala, &challenger, words, 2));
  REFUSED("elements: ", lockstep_observe(koala, &challenger, NULL, 1));
  REFUSED("elements: ", lockstep_sample(koala, &challenger, NULL, 1));
  REFUSED("above the limit", lockstep_sample(koala, &challenger, words, SIZE_MAX));
  REFUSED("challenger: ", lockstep_observe(koala, NULL, words, 1));
  for (size_t i = 0; i < COUNT(impossible); ++i) {
    REFUSED("out of range", lockstep_sample(koala, &impossible[i], words, 1));
  }
  SAME(challenger, fresh);
  CHECK(words[0] == 1);

  OK(lockstep_from_canonical(koala, words, words, 1));
  CHECK(words[0] == ((uint64_t)1 << 32) % prime);
  OK(lockstep_to_canonical(koala, words, words, 1));
  CHECK(words[0] == 1);
}

static void in_the_assist(void) {
  const known_assist known = load_assist("assist/three-columns");
  const lockstep_ext outside = {{0, 0, prime, 0}};
  lockstep_challenger challenger = known.challenger;
  lockstep_sumcheck_proof proof = known.proof;
  lockstep_assist_problem problem;
#define BOTH_REFUSE(member, value, cause)                                                  \
  problem = known.problem;                                                                 \
  problem.member = value;                                                                  \
  REFUSED(cause, lockstep_prove_assist(koala, &problem, &challenger, &proof, NULL, NULL)); \
  REFUSED(cause, lockstep_verify_assist(koala, &problem, &challenger, &proof))
  BOTH_REFUSE(heights, NULL, "heights: the pointer is null");
  BOTH_REFUSE(columns, 0, "heights: there are no columns");
  BOTH_REFUSE(columns, SIZE_MAX, "heights: a length of");
  BOTH_REFUSE(z_row.data, NULL, "z_row: the pointer is null");
  BOTH_REFUSE(z_col.length, 1, "z_col: too short");
  BOTH_REFUSE(z_index.length, 257, "z_index: a length of 257");
  BOTH_REFUSE(z_index, ((lockstep_ext_list){&outside, 1}), "z_index: an element is not below");
  REFUSED("problem: ", lockstep_prove_assist(koala, NULL, &challenger, &proof, NULL, NULL));
  REFUSED("challenger: ", lockstep_prove_assist(koala, &known.problem, NULL, &proof, NULL, NULL));
  REFUSED("proof: ", lockstep_prove_assist(koala, &known.problem, &challenger, NULL, NULL, NULL));
  REFUSED("problem: ", lockstep_verify_assist(koala, NULL, &challenger, &proof));
  REFUSED("proof: ", lockstep_verify_assist(koala, &known.problem, &challenger, NULL));
  SAME(proof, known.proof);

  proof.rounds = SIZE_MAX;
  FAILS(LOCKSTEP_REJECTED, "room for 128", lockstep_verify_assist(koala, &known.problem, &challenger, &proof));
  proof.rounds = known.proof.rounds - 1;
  FAILS(LOCKSTEP_REJECTED, "there are 9", lockstep_verify_assist(koala, &known.problem, &challenger, &proof));
  SAME(challenger, known.challenger);
}

static void in_the_reduction(void) {
  const known_reduction known = load_reduction("reduce/area-16");
  lockstep_felt* dense = upload(known.dense, 16 * sizeof *dense, NULL);
  lockstep_challenger challenger = known.challenger;
  lockstep_reduction_problem problem = known.problem;
  lockstep_reduction_proof proof = known.proof;
  lockstep_ext claims[5] = {{{0}}};
#define PROVE(data, length) lockstep_prove_reduction(koala, &problem, data, length, &challenger, &proof, NULL, NULL)
  REFUSED("dense: the pointer is null", PROVE(NULL, 16));
  REFUSED("dense: 15 elements", PROVE(dense, 15));
  REFUSED("dense: a length of", PROVE(dense, SIZE_MAX));
  REFUSED("dense: not aligned", PROVE(dense + 1, 16));
  lockstep_backend backend = LOCKSTEP_BACKEND_AUTO;
  OK(lockstep_get_backend(&backend));
  if (backend == LOCKSTEP_BACKEND_CUDA) {
    __attribute__((aligned(16))) const lockstep_felt on_the_host[16] = {0};
    REFUSED("dense: the backend cannot read", PROVE(on_the_host, 16));
  }
  problem.column_claims = (lockstep_ext_list){claims, 4};
  REFUSED("4 claims for 5 columns", PROVE(dense, 16));
  problem.column_claims.length = 5;
  REFUSED("do not match the data", PROVE(dense, 16));
  problem.column_claims.data = NULL;
  REFUSED("column_claims: the pointer is null", PROVE(dense, 16));
  problem = known.problem;
  REFUSED("problem: ", lockstep_column_claims(koala, NULL, dense, 16, claims, NULL, NULL));
  REFUSED("claims: ", lockstep_column_claims(koala, &problem, dense, 16, NULL, NULL, NULL));
  REFUSED("problem: ", lockstep_prove_reduction(koala, NULL, dense, 16, &challenger, &proof, NULL, NULL));
  REFUSED("proof: ", lockstep_prove_reduction(koala, &problem, dense, 16, &challenger, NULL, NULL, NULL));
  REFUSED("problem: ", lockstep_verify_reduction(koala, NULL, &challenger, &proof));
  REFUSED("proof: ", lockstep_verify_reduction(koala, &problem, &challenger, NULL));
  SAME(proof, known.proof);

  proof.z_col_length = 33;
  FAILS(LOCKSTEP_REJECTED, "room for 32", lockstep_verify_reduction(koala, &problem, &challenger, &proof));
  SAME(challenger, known.challenger);
  drop_memory(dense);
}

void test_bad_input(void) {
  in_the_runtime();
  in_the_challenger();
  in_the_assist();
  in_the_reduction();
}
