// One layer of a multilinear extension, in loops that read the transition table as they run.
#pragma once

#include <lockstep/machine/state_machine.hpp>

namespace lockstep::machine::detail {

/// Writes the `states` weights that follow `before`. The machine fills the start of `table`, and fails by a move to
/// `states`. The moves between two states share one product.
template <unsigned Inputs, unsigned States, class Element>
LOCKSTEP_INLINE void step_by_table(const transition_table<Inputs, States>& table, unsigned inputs, unsigned states,
                                   const Element* before, const Element* coordinates, Element* after) {
  Element symbols[1U << Inputs];
  symbols[0] = Element::one() - coordinates[inputs - 1];
  symbols[1] = coordinates[inputs - 1];
  LOCKSTEP_ROLLED
  for (unsigned bit = 1; bit < inputs; ++bit) {
    const Element coordinate = coordinates[inputs - 1 - bit];
    const unsigned filled = 1U << bit;
    LOCKSTEP_ROLLED
    for (unsigned low = 0; low < filled; ++low) {
      const Element with_bit = symbols[low] * coordinate;
      symbols[low + filled] = with_bit;
      symbols[low] = symbols[low] - with_bit;
    }
  }

  for (unsigned to = 0; to < states; ++to) after[to] = Element{};
  const unsigned symbol_count = 1U << inputs;
  LOCKSTEP_ROLLED
  for (unsigned from = 0; from < states; ++from) {
    Element moves[States];  // By the state that they reach.
    std::uint8_t targets[States];
    unsigned target_count = 0;
    std::uint64_t reached = 0;
    LOCKSTEP_ROLLED
    for (unsigned symbol = 0; symbol < symbol_count; ++symbol) {
      const std::uint8_t to = table.next[symbol][from];
      if (to == states) continue;
      if ((reached >> to & 1) != 0) {
        moves[to] = moves[to] + symbols[symbol];
      } else {
        moves[to] = symbols[symbol];
        reached |= std::uint64_t{1} << to;
        targets[target_count++] = to;
      }
    }
    const Element source = before[from];
    LOCKSTEP_ROLLED
    for (unsigned target = 0; target < target_count; ++target) {
      const unsigned to = targets[target];
      after[to] = after[to] + moves[to] * source;
    }
  }
}

}  // namespace lockstep::machine::detail
