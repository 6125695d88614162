// Evaluates any machine's multilinear extension, from a table among the kernel's arguments.
#include <lockstep/field/packed.hpp>
#include <lockstep/kernel/grid.hpp>
#include <lockstep/kernel/launch.hpp>
#include <lockstep/machine/by_table.hpp>
#include <lockstep/machine/table_machine.hpp>

namespace lockstep::machine::detail {
namespace {

/// A machine with at most that many inputs and states, which set the size of a thread's local memory.
template <unsigned Inputs, unsigned States>
struct bounded_machine {
  transition_table<Inputs, States> table;
  unsigned inputs;
  unsigned states;
  unsigned initial;
  std::uint64_t accepting;
};

template <unsigned Inputs, unsigned States, class F>
LOCKSTEP_STAGE void evaluate_pack(const bounded_machine<Inputs, States>& machine, const extension<F>* points,
                                  batch_layout layout, std::size_t pack, extension<F>* values) {
  using element = extension<packed<F>>;
  element weights[2][States];  // Even layers read the first, and odd ones the second.
  for (unsigned state = 0; state < machine.states; ++state) weights[0][state] = element{};
  weights[0][machine.initial] = element::one();
  for (unsigned layer = 0; layer < layout.layers; ++layer) {
    element coordinates[Inputs];
    LOCKSTEP_ROLLED
    for (unsigned input = 0; input < machine.inputs; ++input) {
      coordinates[input] = load_packed(points + layout.index(0, input, layer), layout.count, pack);
    }
    step_by_table(machine.table, machine.inputs, machine.states, weights[layer % 2], coordinates,
                  weights[1 - layer % 2]);
  }
  element accepted{};
  for (unsigned state = 0; state < machine.states; ++state) {
    if ((machine.accepting >> state & 1) != 0) accepted = accepted + weights[layout.layers % 2][state];
  }
  store_packed(values, layout.count, pack, accepted);
}

template <unsigned Inputs, unsigned States, class F>
__global__ void __launch_bounds__(256)
    table_kernel(const __grid_constant__ bounded_machine<Inputs, States> machine, const extension<F>* points,
                 batch_layout layout, extension<F>* values) {
  for (const std::size_t pack : grid_items(packs_for(layout.count)))
    evaluate_pack(machine, points, layout, pack, values);
}

/// Returns false if the machine is too large.
template <unsigned Inputs, unsigned States, class F>
bool start_within(const table_machine& machine, const extension<F>* points, batch_layout layout, extension<F>* values,
                  stream_view stream) {
  if (machine.inputs() > Inputs || machine.states() > States) return false;
  bounded_machine<Inputs, States> bounded{
      {}, machine.inputs(), machine.states(), machine.initial(), machine.accepting()};
  for (unsigned symbol = 0; symbol < 1U << machine.inputs(); ++symbol) {
    for (unsigned state = 0; state < machine.states(); ++state) {
      bounded.table.next[symbol][state] = static_cast<std::uint8_t>(machine.next(symbol, state));
    }
  }
  constexpr auto kernel = table_kernel<Inputs, States, F>;
  launch<kernel>(resident<kernel>(packs_for(layout.count)).on(stream), bounded, points, layout, values);
  return true;
}

template <class F>
void start(const table_machine& machine, const extension<F>* points, batch_layout layout, extension<F>* values,
           stream_view stream) {
  if (start_within<4, 16>(machine, points, layout, values, stream)) return;
  start_within<max_inputs, max_states>(machine, points, layout, values, stream);
}

}  // namespace

void evaluate_table(const table_machine& machine, const extension<koala_bear>* points, batch_layout layout,
                    extension<koala_bear>* values, stream_view stream) {
  start(machine, points, layout, values, stream);
}

void evaluate_table(const table_machine& machine, const extension<baby_bear>* points, batch_layout layout,
                    extension<baby_bear>* values, stream_view stream) {
  start(machine, points, layout, values, stream);
}

}  // namespace lockstep::machine::detail
