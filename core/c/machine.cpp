// The C ABI's state machines.
#include <cstdint>

#include <lockstep/jagged/machine.hpp>
#include <lockstep/machine/table_machine.hpp>

#include "conversions.hpp"

using namespace lockstep;
using namespace lockstep::c;

namespace {

machine::table_machine machine_in(const lockstep_machine& given) {
  const auto require_count = [](const char* member, std::uint32_t count, unsigned most) {
    if (count < 1 || count > most) refuse(member, std::to_string(count) + " is not from 1 to " + std::to_string(most));
  };
  require_count("inputs", given.inputs, machine::max_inputs);
  require_count("states", given.states, machine::max_states);
  const std::size_t moves = std::size_t{given.states} << given.inputs;
  if (given.transitions_length != moves) {
    refuse("transitions", "expected " + std::to_string(moves) + ", found " + std::to_string(given.transitions_length));
  }
  required(given.transitions, "transitions");
  if (given.accepting >> (given.states - 1) > 1) refuse("accepting", "a bit is set past the last state's");

  machine::description described{{}, given.states, given.initial, {}, {}};
  for (unsigned input = 0; input < given.inputs; ++input) described.inputs.push_back(std::to_string(input));
  for (unsigned state = 0; state < given.states; ++state) {
    if ((given.accepting >> state & 1) != 0) described.accept.push_back(state);
  }
  described.transitions.resize(moves / given.states);
  for (std::size_t move = 0; move < moves; ++move) {
    const unsigned next = given.transitions[move];
    described.transitions[move / given.states].push_back(next == given.states ? std::nullopt : std::optional(next));
  }
  return machine::table_machine(std::move(described));
}

void require_on_backend(const lockstep_ext* data, std::size_t length, const char* argument) {
  require_array(data, length, PTRDIFF_MAX / sizeof *data, argument);
  if (length == 0) return;
  if (reinterpret_cast<std::uintptr_t>(data) % 16 != 0) refuse(argument, "not aligned to 16 bytes");
  if (!lockstep::detail::reaches(current_backend(), data)) {
    refuse(argument, "the backend cannot use this memory: a GPU needs device, managed or pinned memory");
  }
}

}  // namespace

const lockstep_machine* lockstep_jagged_machine() {
  using M = jagged::jagged_machine;
  static constexpr lockstep_machine known{M::inputs,    M::states,        M::initial,
                                          M::accepting, M::table.next[0], sizeof M::table.next};
  return &known;
}

lockstep_status lockstep_evaluate_machine(lockstep_field field, const lockstep_machine* machine,
                                          const lockstep_ext* coordinates, size_t coordinates_length, size_t count,
                                          uint32_t layers, lockstep_ext* values, lockstep_stream stream) {
  return with_field(field, [&]<class F>(F) {
    const machine::table_machine table = machine_in(required(machine, "machine"));
    if (layers > machine::max_layers) {
      refuse("layers", std::to_string(layers) + " is above the limit of " + std::to_string(machine::max_layers));
    }
    machine::detail::require_points(coordinates_length, table.inputs(), {count, layers});
    require_on_backend(coordinates, coordinates_length, "coordinates");
    require_on_backend(values, count, "values");
    machine::detail::evaluate_table(table, reinterpret_cast<const extension<F>*>(coordinates), {count, layers},
                                    reinterpret_cast<extension<F>*>(values), view_of(stream));
  });
}
