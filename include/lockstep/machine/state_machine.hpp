// State machines as compile-time types.
//
// A machine reads several words at once, from their least significant bits up. In each layer it reads a symbol: one
// bit of each input, the first input's as the most significant.
#pragma once

#include <cstdint>
#include <type_traits>

#include <lockstep/kernel/portable.hpp>

namespace lockstep::machine {

/// `next[symbol][state]`. The value `States` means that the machine fails, which it never recovers from.
template <unsigned Inputs, unsigned States>
struct transition_table {
  static_assert(Inputs >= 1 && Inputs <= 8, "a machine has from 1 to 8 inputs");
  static_assert(States >= 1 && States <= 64, "a machine has from 1 to 64 states, apart from failure");

  std::uint8_t next[1U << Inputs][States];
};

/// The table of `rule(symbol, state)`.
template <unsigned Inputs, unsigned States, class Rule>
constexpr transition_table<Inputs, States> tabulate(Rule rule) {
  transition_table<Inputs, States> table{};
  for (unsigned symbol = 0; symbol < 1U << Inputs; ++symbol) {
    for (unsigned state = 0; state < States; ++state) {
      table.next[symbol][state] = static_cast<std::uint8_t>(rule(symbol, state));
    }
  }
  return table;
}

namespace detail {

template <unsigned Inputs, unsigned States>
constexpr bool stays_in_range(const transition_table<Inputs, States>& table) {
  for (const auto& row : table.next) {
    for (const unsigned state : row) {
      if (state > States) return false;
    }
  }
  return true;
}

/// What a layer reads of one word for each input. Bits from 64 on are zero.
LOCKSTEP_INLINE constexpr unsigned symbol_at(const std::uint64_t* words, unsigned inputs, unsigned layer) {
  unsigned symbol = 0;
  for (unsigned input = 0; input < inputs && layer < 64; ++input) {
    symbol = 2 * symbol + static_cast<unsigned>(words[input] >> layer & 1);
  }
  return symbol;
}

}  // namespace detail

/// A type with the constants `inputs`, `states`, `initial`, `accepting` (a bit for each state) and `table`.
template <class M>
concept state_machine = std::is_same_v<decltype(M::table), const transition_table<M::inputs, M::states>> &&
                        M::initial < M::states &&
                        std::uint64_t{M::accepting} >> (M::states - 1) <= 1 && detail::stays_in_range(M::table);

/// The layers from `begin` up to, but without, `end`.
struct range {
  unsigned begin;
  unsigned end;

  [[nodiscard]] LOCKSTEP_INLINE constexpr bool contains(unsigned layer) const { return begin <= layer && layer < end; }
};

/// Failure is the state `M::states`, and does not accept.
template <state_machine M>
LOCKSTEP_INLINE constexpr bool accepts(unsigned state) {
  return state < M::states && (std::uint64_t{M::accepting} >> state & 1) != 0;
}

/// One word for each input.
template <state_machine M>
struct words {
  std::uint64_t input[M::inputs];
};

/// The state that M reaches from `state` by reading those layers of `word`. Bits from 64 on are zero.
template <state_machine M>
LOCKSTEP_INLINE unsigned run(const words<M>& word, range layers, unsigned state = M::initial) {
  static constexpr auto table = M::table;
  for (unsigned layer = layers.begin; layers.contains(layer) && state < M::states; ++layer) {
    state = table.next[detail::symbol_at(word.input, M::inputs, layer)][state];
  }
  return state;
}

}  // namespace lockstep::machine
