/* Machine evaluation, against SP1's values of the jagged machine and against what a machine means on bits. */
#include "support.h"

enum { koala = LOCKSTEP_KOALA_BEAR };

static void evaluate(lockstep_field field, const lockstep_machine* machine, const lockstep_ext* coordinates,
                     size_t count, uint32_t layers, lockstep_ext* values) {
  const size_t length = count * layers * machine->inputs;
  lockstep_stream stream = make_stream();
  lockstep_ext* given = upload(coordinates, length * sizeof *given, stream);
  lockstep_ext* found = make_memory(count * sizeof *found);
  OK(lockstep_evaluate_machine(field, machine, given, length, count, layers, found, stream));
  copy(values, found, count * sizeof *found, stream);
  drop_memory(given);
  drop_memory(found);
  drop_stream(stream);
}

static void the_jagged_machine_has_sp1s_values(lockstep_field field, const char* stem) {
  const char* keys[] = {"z_row", "z_index", "prefix_sum", "next_prefix_sum"};
  int cases = 0;
  for (const char* text = read_data(stem, ".json"); (text = after_key(text, "name")) != NULL; ++cases) {
    lockstep_ext_list inputs[4];
    for (int input = 0; input < 4; ++input) inputs[input] = elements_at(field, text, keys[input]);
    const size_t layers = (inputs[0].length > inputs[1].length ? inputs[0] : inputs[1]).length + 1;
    lockstep_ext* coordinates = lasting(4 * layers, sizeof *coordinates);
    for (size_t i = 0; i < 4 * layers; ++i) {
      const lockstep_ext_list z = inputs[i / layers];
      if (i % layers < z.length) coordinates[i] = z.data[z.length - 1 - i % layers];
    }
    lockstep_ext value;
    evaluate(field, lockstep_jagged_machine(), coordinates, 1, (uint32_t)layers, &value);
    SAME(value, *elements_at(field, text, "value").data);
  }
  CHECK(cases > 1);
}

static const uint8_t less_than_moves[] = {0, 1, 1, 1, 0, 0, 0, 1};
static const lockstep_machine less_than = {2, 2, 0, 2, less_than_moves, 8};

/* Point 8 y + x is the bits of x and y. */
static void a_callers_machine_compares_words(void) {
  enum { layers = 3, count = 61 };
  const lockstep_ext bits[] = {{{0}}, {{0x01fffffe}}};
  lockstep_ext coordinates[2 * layers * count], values[count];
  for (size_t i = 0; i < COUNT(coordinates); ++i) coordinates[i] = bits[i % count >> i / count & 1];
  evaluate(koala, &less_than, coordinates, count, layers, values);
  for (size_t point = 0; point < count; ++point) SAME(values[point], bits[point % 8 < point / 8]);
}

static void a_broken_machine_is_refused(void) {
  const uint8_t stray[] = {0, 1, 1, 3, 0, 0, 0, 1};
  lockstep_ext* memory = make_memory(4 * sizeof *memory);
  lockstep_machine machine;
#define BROKEN(member, value, cause) \
  machine = less_than;               \
  machine.member = value;            \
  REFUSED(cause, lockstep_evaluate_machine(koala, &machine, memory, 2, 1, 1, memory + 2, NULL))
  BROKEN(inputs, 0, "inputs: 0 is not");
  BROKEN(inputs, 99, "inputs: 99 is not");
  BROKEN(states, 65, "states: 65 is not");
  BROKEN(initial, 2, "initial: ");
  BROKEN(accepting, 4, "accepting: ");
  BROKEN(transitions, NULL, "transitions: the pointer is null");
  BROKEN(transitions, stray, "transitions[1][1]");
  BROKEN(transitions_length, 7, "expected 8, found 7");
#define EVALUATE(...) lockstep_evaluate_machine(koala, &less_than, __VA_ARGS__, NULL)
  REFUSED("machine: ", lockstep_evaluate_machine(koala, NULL, memory, 2, 1, 1, memory + 2, NULL));
  REFUSED("3 coordinates are not", EVALUATE(memory, 3, 1, 1, memory + 3));
  REFUSED("layers: 65537", EVALUATE(NULL, 0, 0, 65537, NULL));
  REFUSED("coordinates: the pointer is null", EVALUATE(NULL, 2, 1, 1, memory));
  REFUSED("values: the pointer is null", EVALUATE(memory, 2, 1, 1, NULL));
  REFUSED("values: a length of", EVALUATE(NULL, 0, SIZE_MAX, 0, memory));
  REFUSED("values: not aligned", EVALUATE(memory, 2, 1, 1, (lockstep_ext*)&memory[2].c[1]));
  OK(EVALUATE(NULL, 0, 0, 5, NULL));
  drop_memory(memory);
}

void test_machines(void) {
  the_jagged_machine_has_sp1s_values(koala, "machine/koala-bear");
  the_jagged_machine_has_sp1s_values(LOCKSTEP_BABY_BEAR, "machine/baby-bear");
  a_callers_machine_compares_words();
  a_broken_machine_is_refused();
}
