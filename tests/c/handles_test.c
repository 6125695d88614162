/* Drives whole assists through the kernel handles, as SP1's host code does, with arithmetic of its own between them. */
#include "support.h"

enum { koala = LOCKSTEP_KOALA_BEAR };
static const uint64_t prime = 2130706433;
static const uint64_t montgomery_inverse = 1057030144; /* Of 2^32. */
static const lockstep_ext zero = {{0}}, one = {{0x01fffffe}}, half = {{0x00ffffff}};

static lockstep_ext add(lockstep_ext a, lockstep_ext b) {
  for (int i = 0; i < 4; ++i) a.c[i] = (uint32_t)((a.c[i] + b.c[i]) % prime);
  return a;
}

static lockstep_ext one_minus(lockstep_ext a) {
  for (int i = 0; i < 4; ++i) a.c[i] = (uint32_t)((one.c[i] + prime - a.c[i]) % prime);
  return a;
}

static lockstep_ext multiply(lockstep_ext a, lockstep_ext b) {
  lockstep_ext product = zero;
  for (int i = 0; i < 16; ++i) {
    const int power = i / 4 + i % 4;
    const uint64_t term = (uint64_t)a.c[i / 4] * b.c[i % 4] % prime * montgomery_inverse * (power < 4 ? 1 : 3);
    product.c[power % 4] = (uint32_t)((product.c[power % 4] + term) % prime);
  }
  return product;
}

static lockstep_ext value_at(const lockstep_ext polynomial[3], lockstep_ext t) {
  return add(polynomial[0], multiply(add(polynomial[1], multiply(polynomial[2], t)), t));
}

typedef struct shape {
  lockstep_dim3 grid, block;
} shape;

/* One assist's arrays, in the backend's memory. They are parts of one block, aligned only to a word where they may be.
 */
typedef struct assist_state {
  lockstep_stream stream;
  shape shape;
  char* free_memory;
  size_t columns, bits, z_row_length, z_index_length;
  lockstep_felt *current, *next, *merged;
  lockstep_ext *z_row, *z_index, *zero_and_half, *z_col_weights, *eq_weights, *terms;
  lockstep_ext* challenges_end; /* The challenges grow backwards from here, so the newest is first. */
  lockstep_ext *host_weights, *host_terms;
} assist_state;

static void* place(assist_state* s, const void* data, size_t count, size_t size) {
  s->free_memory += (size_t)(size == sizeof(size_t) ? (uintptr_t)s->free_memory % 8 : 4);
  char* memory = s->free_memory;
  s->free_memory += count * size;
  copy(memory, data != NULL ? data : lasting(count, size), count * size, s->stream);
  return memory;
}

static void place_columns(assist_state* s, const lockstep_assist_problem* problem) {
  const size_t columns = s->columns, bits = s->bits;
  lockstep_felt* by_bit = lasting(2 * bits * columns, sizeof *by_bit);
  lockstep_felt* by_column = lasting(2 * bits * columns, sizeof *by_column);
  lockstep_ext* ones = lasting(columns, sizeof *ones);
  uint64_t start = 0;
  for (size_t c = 0; c < columns; start += problem->heights[c++]) {
    for (size_t i = 0; i < 2 * bits; ++i) {
      const uint64_t sum = i < bits ? start : start + problem->heights[c];
      by_bit[i * columns + c] = by_column[c * 2 * bits + i] = (sum >> (bits - 1 - i % bits) & 1) != 0 ? one.c[0] : 0;
    }
    s->host_weights[c] = ones[c] = one;
    for (size_t bit = 0; bit < problem->z_col.length; ++bit) {
      const lockstep_ext z = problem->z_col.data[problem->z_col.length - 1 - bit];
      s->host_weights[c] = multiply(s->host_weights[c], (c >> bit & 1) != 0 ? z : one_minus(z));
    }
  }
  s->current = place(s, by_bit, 2 * bits * columns, sizeof *by_bit);
  s->next = s->current + bits * columns;
  s->merged = place(s, by_column, 2 * bits * columns, sizeof *by_column);
  s->z_col_weights = place(s, s->host_weights, columns, sizeof *ones);
  s->eq_weights = place(s, ones, columns, sizeof *ones);
  s->terms = place(s, NULL, 2 * columns, sizeof *ones);
}

/* The sums of the columns' terms at 0 and at 1/2. Those of round -1 still lack their weights. */
static void sum_columns(assist_state* s, int8_t round, lockstep_ext sums[2]) {
  const size_t bound = round < 0 ? 0 : (size_t)round;
  size_t next_length = bound < s->bits ? bound : s->bits, current_length = bound - next_length;
  const lockstep_ext* next_challenges = next_length == 0 ? NULL : s->challenges_end - next_length;
  const lockstep_ext* current_challenges = current_length == 0 ? NULL : s->challenges_end - bound;
  void* arguments[] = {&s->current,      &s->next,          &s->bits,           &s->z_row,
                       &s->z_row_length, &s->z_index,       &s->z_index_length, &current_challenges,
                       &current_length,  &next_challenges,  &next_length,       &s->columns,
                       &round,           &s->zero_and_half, &s->z_col_weights,  &s->eq_weights,
                       &s->terms};
  launch(lockstep_branching_program_kernel(), s->shape.grid, s->shape.block, arguments, s->stream);
  copy(s->host_terms, s->terms, 2 * s->columns * sizeof(lockstep_ext), s->stream);
  sums[0] = sums[1] = zero;
  for (size_t i = 0; i < 2 * s->columns; ++i) {
    const lockstep_ext term =
        round < 0 ? multiply(s->host_terms[i], s->host_weights[i % s->columns]) : s->host_terms[i];
    sums[i / s->columns] = add(sums[i / s->columns], term);
  }
}

/* SP1 keeps the inputs apart, so the sponge's start holds older words: here, ones that would spoil the result. */
static lockstep_duplex_challenger place_challenger(assist_state* s, lockstep_challenger from) {
  const size_t sizes[] = {from.filled, from.left};
  lockstep_duplex_challenger duplex;
  duplex.input_buffer = place(s, from.sponge, 8, sizeof(lockstep_felt));
  duplex.output_buffer = place(s, from.sponge, 8, sizeof(lockstep_felt));
  duplex.buffer_sizes = place(s, sizes, 2, sizeof(size_t));
  memset(from.sponge, 1, from.filled * sizeof(lockstep_felt));
  duplex.sponge_state = place(s, from.sponge, 16, sizeof(lockstep_felt));
  return duplex;
}

static lockstep_challenger fetch_challenger(const assist_state* s, lockstep_duplex_challenger duplex) {
  lockstep_challenger challenger;
  lockstep_felt outputs[8];
  size_t sizes[2];
  copy(sizes, duplex.buffer_sizes, sizeof sizes, s->stream);
  copy(outputs, duplex.output_buffer, sizeof outputs, s->stream);
  copy(challenger.sponge, duplex.sponge_state, sizeof challenger.sponge, s->stream);
  SAME(outputs, challenger.sponge);
  challenger.filled = (uint32_t)sizes[0];
  challenger.left = (uint32_t)sizes[1];
  return challenger;
}

static void run_rounds(assist_state* s, const known_assist* known) {
  const lockstep_sumcheck_proof* expected = &known->proof;
  size_t rounds = expected->rounds;
  lockstep_challenger challenger = known->challenger;
  lockstep_ext sums[2], values[LOCKSTEP_MAX_ROUNDS][3], point[LOCKSTEP_MAX_ROUNDS] = {{{0}}};
  sum_columns(s, -1, sums);
  SAME(sums[0], expected->claimed_sum);
  SAME(sums[1], expected->claimed_sum);
  lockstep_ext claim = sums[0];
  OK(lockstep_observe(koala, &challenger, claim.c, 4));
  lockstep_duplex_challenger duplex = place_challenger(s, challenger);
  lockstep_ext* device_sums = place(s, NULL, 2, sizeof claim);
  lockstep_ext* round_values = place(s, NULL, 3 * rounds, sizeof claim);

  for (size_t round = 0; round < rounds; ++round) {
    int8_t small_round = (int8_t)round;
    size_t bound = round + 1;
    lockstep_ext* challenges = s->challenges_end - bound;
    void* observing[] = {&device_sums, &duplex, &challenges, &small_round, &round_values, &claim};
    void* fixing[] = {&s->merged, &s->eq_weights, &challenges, &rounds, &s->columns, &round, &bound};
    sum_columns(s, small_round, sums);
    copy(device_sums, sums, sizeof sums, s->stream);
    launch(lockstep_interpolate_and_observe_kernel(), s->shape.grid, s->shape.block, observing, s->stream);
    launch(lockstep_fix_last_variable_kernel(), s->shape.grid, s->shape.block, fixing, s->stream);
    copy(&claim, device_sums, sizeof claim, s->stream);
  }

  copy(values, round_values, rounds * sizeof *values, s->stream);
  for (size_t round = 0; round < rounds; ++round) {
    const lockstep_ext* g = expected->round_polynomials[round];
    const lockstep_ext known_values[] = {g[0], value_at(g, half), value_at(g, one)};
    SAME(values[round], known_values);
  }
  copy(point, s->challenges_end - rounds, rounds * sizeof *point, s->stream);
  SAME(point, expected->point);
  SAME(claim, expected->final_value);
  check_next_challenge(koala, fetch_challenger(s, duplex), known->next_challenge);
}

static void drive_assist(const known_assist* known, shape shape) {
  const lockstep_assist_problem* problem = &known->problem;
  const lockstep_ext zero_and_half[] = {zero, half};
  const size_t rounds = known->proof.rounds;
  char* memory = make_memory(65536 + problem->columns * (8 * rounds + 64));
  assist_state s = {.stream = make_stream(),
                    .shape = shape,
                    .free_memory = memory,
                    .columns = problem->columns,
                    .bits = rounds / 2,
                    .z_row_length = problem->z_row.length,
                    .z_index_length = problem->z_index.length,
                    .host_weights = lasting(problem->columns, sizeof zero),
                    .host_terms = lasting(2 * problem->columns, sizeof zero)};
  s.z_row = place(&s, problem->z_row.data, s.z_row_length, sizeof zero);
  s.z_index = place(&s, problem->z_index.data, s.z_index_length, sizeof zero);
  s.zero_and_half = place(&s, zero_and_half, 2, sizeof zero);
  s.challenges_end = (lockstep_ext*)place(&s, NULL, rounds, sizeof zero) + rounds;
  place_columns(&s, problem);
  run_rounds(&s, known);
  drop_memory(memory);
  drop_stream(s.stream);
}

/* Whatever the input buffer holds, the kernel leaves the challenger that the host's calls do. */
static void observe_after(uint32_t filled) {
  const lockstep_dim3 single = {1, 1, 1};
  const lockstep_ext polynomial[] = {{{1, 2, 3, 4}}, {{5, 6, 7, 8}}, {{9, 10, 11, 12}}};
  const lockstep_ext sums[] = {polynomial[0], value_at(polynomial, half)};
  lockstep_ext claim = add(polynomial[0], value_at(polynomial, one)), challenge;
  lockstep_challenger expected = {{21, 22, 23, 24, 25, 26, 27, 28, 29}, filled, filled == 0 ? 3 : 0};
  char* memory = make_memory(1024);
  assist_state s = {.free_memory = memory};
  lockstep_duplex_challenger duplex = place_challenger(&s, expected);
  void *device_sums = place(&s, sums, 2, sizeof claim), *sampled = place(&s, NULL, 1, sizeof claim);
  void* values = place(&s, NULL, 3, sizeof claim);
  int8_t round = 0;
  void* arguments[] = {&device_sums, &duplex, &sampled, &round, &values, &claim};
  launch(lockstep_interpolate_and_observe_kernel(), single, single, arguments, NULL);
  for (int i = 0; i < 3; ++i) OK(lockstep_observe(koala, &expected, polynomial[i].c, 4));
  OK(lockstep_sample(koala, &expected, challenge.c, 4));
  const lockstep_challenger found = fetch_challenger(&s, duplex);
  SAME(found, expected);
  drop_memory(memory);
}

static void check_transitions(shape shape) {
  size_t table[16][5];
  void* memory = make_memory(sizeof table);
  void* arguments[] = {&memory};
  launch(lockstep_transition_kernel(), shape.grid, shape.block, arguments, NULL);
  copy(table, memory, sizeof table, NULL);
  for (size_t symbol = 0; symbol < 16; ++symbol) {
    const size_t row = symbol >> 3, index = symbol >> 2 & 1, current = symbol >> 1 & 1, next = symbol & 1;
    for (size_t state = 0; state < 5; ++state) {
      const size_t sum = row + current + state % 2, less = index == next ? state / 2 : next;
      CHECK(table[symbol][state] == (state == 4 || sum % 2 != index ? 4 : 2 * less + sum / 2));
    }
  }
  /* A shape that the backend refuses is an error, and the next launch works. */
  CHECK(!lockstep_is(
      lockstep_launch(lockstep_transition_kernel(), shape.grid, (lockstep_dim3){1025, 1, 1}, arguments, 0, NULL),
      LOCKSTEP_SUCCESS));
  drop_memory(memory);
}

void test_handles(void) {
  const char* stems[] = {"assist/recursion-recorded", "assist/area-256",  "assist/area-one",  "assist/long-row",
                         "assist/area-max",           "assist/zero-runs", "assist/columns-33"};
  const shape shapes[] = {{{3, 2, 1}, {256, 1, 1}},
                          {{1, 1, 1}, {1, 1, 1}},
                          {{2, 1, 2}, {5, 3, 2}},
                          {{1, 1, 1}, {1024, 1, 1}}}; /* The first is SP1's. */
  for (size_t i = 0; i < COUNT(shapes); ++i) check_transitions(shapes[i]);
  for (uint32_t filled = 0; filled < 8; ++filled) observe_after(filled);
  for (size_t i = 0; i < COUNT(stems); ++i) {
    const known_assist known = load_assist(stems[i]);
    drive_assist(&known, shapes[i % COUNT(shapes)]);
  }
}
