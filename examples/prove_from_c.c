/* Proves and verifies a jagged reduction through the C ABI, on the GPU if there is one.
 *
 *   cc prove_from_c.c $(pkg-config --cflags --libs lockstep) -o prove_from_c */
#include <stdio.h>
#include <stdlib.h>

#include <lockstep/lockstep.h>

static void check(lockstep_status status) {
  if (lockstep_is(status, LOCKSTEP_SUCCESS)) return;
  fprintf(stderr, "%s\n", lockstep_last_error());
  exit(1);
}

int main(void) {
  enum { field = LOCKSTEP_KOALA_BEAR, columns = 3, area = 10, row_bits = 3 };

  /* Three columns, one after another, in the backend's memory. */
  const uint64_t heights[columns] = {3, 1, 6};
  lockstep_felt data[area] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
  void* dense = NULL;
  check(lockstep_from_canonical(field, data, data, area));
  check(lockstep_malloc(&dense, sizeof data));
  check(lockstep_copy(dense, data, sizeof data, NULL));

  /* The transcript so far. A real one starts from a commitment to the data. */
  lockstep_challenger prover = {{0}, 0, 0};
  lockstep_ext z_row[row_bits];
  lockstep_ext claims[columns];
  const lockstep_reduction_problem problem = {heights, columns, {z_row, row_bits}, {claims, columns}};
  check(lockstep_observe(field, &prover, data, area));
  for (int i = 0; i < row_bits; ++i) check(lockstep_sample(field, &prover, z_row[i].c, 4));
  check(lockstep_column_claims(field, &problem, dense, area, claims, NULL, NULL));
  for (int i = 0; i < columns; ++i) check(lockstep_observe(field, &prover, claims[i].c, 4));

  lockstep_challenger verifier = prover;
  lockstep_reduction_proof proof;
  check(lockstep_prove_reduction(field, &problem, dense, area, &prover, &proof, NULL, NULL));
  check(lockstep_verify_reduction(field, &problem, &verifier, &proof));
  printf("accepted: %zu rounds, and %zu in the assist\n", proof.reduction.rounds, proof.assist.rounds);
  check(lockstep_free(dense));
  return 0;
}
