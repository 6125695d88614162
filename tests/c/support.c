#include "support.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

static const char* data_folder;

void fail(const char* condition, const char* file, int line) {
  fprintf(stderr, "%s:%d: failed: %s\nthe last error: %s\n", file, line, condition, lockstep_last_error());
  exit(1);
}

void start_tests(int argc, char** argv) {
  const char* variant = getenv("LOCKSTEP_TEST_VARIANT");
  lockstep_backend backend = LOCKSTEP_BACKEND_AUTO;
  CHECK(argc == 2);
  data_folder = argv[1];
  OK(lockstep_get_backend(&backend)); /* A run that asks for the GPU must fail without one, not skip its tests. */
  if (variant != NULL) backend = strcmp(variant, "cuda") == 0 ? LOCKSTEP_BACKEND_CUDA : LOCKSTEP_BACKEND_CPU;
  if (variant != NULL && backend == LOCKSTEP_BACKEND_CPU) setenv("LOCKSTEP_CPU_ISA", variant, 1);
  if (lockstep_is(lockstep_set_backend(backend), LOCKSTEP_UNAVAILABLE)) {
    puts(lockstep_last_error());
    exit(77);
  }
  printf("backend: %s\n", backend == LOCKSTEP_BACKEND_CUDA ? "cuda" : "cpu");
}

void* lasting(size_t count, size_t size) {
  static void** newest; /* Each block leads to the one before it, so none counts as a leak. */
  void** block = calloc(1, sizeof(void*) + count * size);
  CHECK(block != NULL);
  *block = (void*)newest;
  newest = block;
  return (void*)(block + 1);
}

const char* read_data(const char* stem, const char* suffix) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s%s", data_folder, stem, suffix);
  FILE* file = fopen(path, "r");
  CHECK(file != NULL && fseek(file, 0, SEEK_END) == 0);
  const size_t bytes = (size_t)ftell(file);
  char* text = lasting(bytes + 1, 1);
  CHECK(fseek(file, 0, SEEK_SET) == 0 && fread(text, 1, bytes, file) == bytes && fclose(file) == 0);
  return text;
}

const char* after_key(const char* text, const char* key) {
  char quoted[64];
  const int length = snprintf(quoted, sizeof quoted, "\"%s\":", key);
  text = strstr(text, quoted);
  return text == NULL ? NULL : text + length;
}

/* All numbers in the value of `key`, which is one or lists of them. The known answers have no spaces between values. */
static uint64_t* numbers_at(const char* text, const char* key, size_t* count) {
  char* next = (char*)after_key(text, key);
  CHECK(next != NULL);
  uint64_t* numbers = lasting(strspn(next, "0123456789[],"), sizeof *numbers);
  int depth = 0;
  *count = 0;
  do {
    if (isdigit(*next)) {
      numbers[(*count)++] = strtoull(next, &next, 10);
    } else {
      depth += (*next == '[') - (*next == ']');
      ++next;
    }
  } while (depth > 0);
  return numbers;
}

static lockstep_felt* felts_at(lockstep_field field, const char* text, const char* key, size_t* count) {
  const uint64_t* numbers = numbers_at(text, key, count);
  lockstep_felt* felts = lasting(*count, sizeof *felts);
  for (size_t i = 0; i < *count; ++i) felts[i] = (uint32_t)numbers[i];
  OK(lockstep_from_canonical(field, felts, felts, *count));
  return felts;
}

lockstep_ext_list elements_at(lockstep_field field, const char* text, const char* key) {
  size_t count = 0;
  const lockstep_felt* felts = felts_at(field, text, key, &count);
  return (lockstep_ext_list){(const lockstep_ext*)felts, count / 4};
}

static lockstep_field field_in(const char* problem) {
  return strstr(problem, "\"baby-bear\"") != NULL ? LOCKSTEP_BABY_BEAR : LOCKSTEP_KOALA_BEAR;
}

static lockstep_challenger challenger_in(const char* problem) {
  lockstep_challenger challenger = {{0}, 0, 0};
  size_t count = 0;
  const lockstep_felt* transcript = felts_at(field_in(problem), problem, "transcript", &count);
  OK(lockstep_observe(field_in(problem), &challenger, transcript, count));
  return challenger;
}

static lockstep_sumcheck_proof record_in(lockstep_field field, const char* text) {
  const lockstep_ext_list point = elements_at(field, text, "point");
  lockstep_sumcheck_proof proof = {.rounds = point.length,
                                   .claimed_sum = *elements_at(field, text, "claimed_sum").data,
                                   .final_value = *elements_at(field, text, "final_value").data};
  memcpy(proof.point, point.data, point.length * sizeof(lockstep_ext));
  memcpy(proof.round_polynomials, elements_at(field, text, "round_polynomials").data,
         3 * point.length * sizeof(lockstep_ext));
  return proof;
}

known_assist load_assist(const char* stem) {
  const char* problem = read_data(stem, ".problem.json");
  const char* proof = read_data(stem, ".proof.json");
  const lockstep_field field = field_in(problem);
  known_assist known = {.field = field,
                        .problem = {.z_row = elements_at(field, problem, "z_row"),
                                    .z_col = elements_at(field, problem, "z_col"),
                                    .z_index = elements_at(field, problem, "z_index")},
                        .challenger = challenger_in(problem),
                        .proof = record_in(field, proof),
                        .next_challenge = *elements_at(field, proof, "next_challenge").data};
  known.problem.heights = numbers_at(problem, "heights", &known.problem.columns);
  return known;
}

/* The data of a problem with a seed, by the rule in docs/formats.md. */
static void fill_dense(known_reduction* known, const char* problem) {
  const uint64_t prime = known->field == LOCKSTEP_KOALA_BEAR ? 2130706433 : 2013265921;
  size_t count = 0;
  const uint64_t seed = *numbers_at(problem, "seed", &count);
  const uint64_t* padding = numbers_at(problem, "padding_columns", &count);
  for (size_t column = 0; column < known->problem.columns; ++column) known->area += known->problem.heights[column];
  known->dense = lasting(known->area, sizeof(lockstep_felt));
  for (uint64_t column = 0, i = 0, passed = 0; column < known->problem.columns; ++column) {
    const int is_padding = passed < count && padding[passed] == column;
    passed += is_padding;
    for (const uint64_t end = i + known->problem.heights[column]; i < end; ++i) {
      known->dense[i] = is_padding ? 0 : (uint32_t)((i + 1) * (i + seed) % prime);
    }
  }
  OK(lockstep_from_canonical(known->field, known->dense, known->dense, known->area));
}

known_reduction load_reduction(const char* stem) {
  const char* problem = read_data(stem, ".problem.json");
  const char* proof = read_data(stem, ".proof.json");
  const lockstep_field field = field_in(problem);
  const lockstep_ext_list z_col = elements_at(field, proof, "z_col");
  known_reduction known = {.field = field,
                           .problem = {.z_row = elements_at(field, problem, "z_row"),
                                       .column_claims = elements_at(field, problem, "column_claims")},
                           .challenger = challenger_in(problem),
                           .proof = {.z_col_length = z_col.length,
                                     .reduction = record_in(field, after_key(proof, "reduction")),
                                     .dense_value = *elements_at(field, proof, "dense_value").data,
                                     .assist = record_in(field, after_key(proof, "assist"))},
                           .next_challenge = *elements_at(field, proof, "next_challenge").data};
  memcpy(known.proof.z_col, z_col.data, z_col.length * sizeof(lockstep_ext));
  known.problem.heights = numbers_at(problem, "heights", &known.problem.columns);
  fill_dense(&known, problem);
  return known;
}

void check_next_challenge(lockstep_field field, lockstep_challenger challenger, lockstep_ext expected) {
  lockstep_ext sampled;
  OK(lockstep_sample(field, &challenger, sampled.c, 4));
  SAME(sampled, expected);
}

void* upload(const void* data, size_t bytes, lockstep_stream stream) {
  void* memory = make_memory(bytes);
  copy(memory, data, bytes, stream);
  return memory;
}
