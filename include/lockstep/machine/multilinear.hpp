// The multilinear extension of the function that is 1 on the words that a machine accepts, and 0 on the others.
//
// Each state has a weight. A layer passes it along every move, multiplied by the weight of the move's symbol.
#pragma once

#include <utility>

#include <lockstep/machine/by_table.hpp>
#include <lockstep/machine/state_machine.hpp>

namespace lockstep::machine {

/// `Element` is a field's element, an extension's, or a pack of either.
template <state_machine M, class Element>
struct weights {
  Element of[M::states];

  /// All weight on one state.
  LOCKSTEP_INLINE static weights at(unsigned state) {
    weights result;
    for (unsigned other = 0; other < M::states; ++other) result.of[other] = other == state ? Element::one() : Element{};
    return result;
  }
};

namespace detail {

/// The first symbol from `symbol` on that takes M from one state to the other, or the number of symbols.
template <class M>
constexpr unsigned next_symbol(unsigned from, unsigned to, unsigned symbol) {
  while (symbol < 1U << M::inputs && M::table.next[symbol][from] != to) ++symbol;
  return symbol;
}

/// The sum of the weights of those symbols, of which `Symbol` is one.
template <class M, unsigned From, unsigned To, unsigned Symbol, class Element>
LOCKSTEP_INLINE Element move_weight(const Element* symbols) {
  constexpr unsigned later = next_symbol<M>(From, To, Symbol + 1);
  if constexpr (later == 1U << M::inputs) {
    return symbols[Symbol];
  } else {
    return symbols[Symbol] + move_weight<M, From, To, later>(symbols);
  }
}

/// Pairs of states that no symbol connects cost nothing, and nor do the moves that fail.
template <class M, unsigned From, unsigned To, class Element>
LOCKSTEP_INLINE void pass_weight(const Element& source, const Element* symbols, Element& target) {
  constexpr unsigned first = next_symbol<M>(From, To, 0);
  if constexpr (first < 1U << M::inputs) target = target + move_weight<M, From, To, first>(symbols) * source;
}

template <class M, unsigned From, class Element, unsigned... To>
LOCKSTEP_INLINE void pass_from(const Element& source, const Element* symbols, Element* targets,
                               std::integer_sequence<unsigned, To...> /*states*/) {
  (pass_weight<M, From, To>(source, symbols, targets[To]), ...);
}

template <class M, class Element, unsigned... From>
LOCKSTEP_INLINE void pass_all(const Element* sources, const Element* symbols, Element* targets,
                              std::integer_sequence<unsigned, From...> states) {
  (pass_from<M, From>(sources[From], symbols, targets, states), ...);
}

template <state_machine M, class Element>
LOCKSTEP_INLINE weights<M, Element> unrolled_step(const weights<M, Element>& before,
                                                  const Element (&coordinates)[M::inputs]) {
  Element symbols[1U << M::inputs];
  symbols[0] = Element::one() - coordinates[M::inputs - 1];
  symbols[1] = coordinates[M::inputs - 1];
  LOCKSTEP_UNROLL
  for (unsigned bit = 1; bit < M::inputs; ++bit) {
    const unsigned filled = 1U << bit;
    LOCKSTEP_UNROLL
    for (unsigned low = 0; low < filled; ++low) {
      symbols[low + filled] = symbols[low] * coordinates[M::inputs - 1 - bit];
      symbols[low] = symbols[low] - symbols[low + filled];
    }
  }
  weights<M, Element> after{};
  pass_all<M>(before.of, symbols, after.of, std::make_integer_sequence<unsigned, M::states>());
  return after;
}

/// Whether a layer has few enough products to write each of them out. More would take minutes to compile.
template <class M>
constexpr bool is_worth_unrolling() {
  constexpr unsigned most_products = 96;
  unsigned products = 1U << M::inputs;
  for (unsigned from = 0; from < M::states && products <= most_products; ++from) {
    bool reached[M::states + 1]{};
    reached[M::states] = true;
    for (const auto& row : M::table.next) {
      products += reached[row[from]] ? 0 : 1;
      reached[row[from]] = true;
    }
  }
  return products <= most_products;
}

}  // namespace detail

/// The weights after one more layer, whose coordinate for input i is `coordinates[i]`.
template <state_machine M, class Element>
LOCKSTEP_INLINE weights<M, Element> step(const weights<M, Element>& before, const Element (&coordinates)[M::inputs]) {
  constexpr bool unrolled = detail::is_worth_unrolling<M>();
  if constexpr (unrolled) {
    return detail::unrolled_step(before, coordinates);
  } else {
    static constexpr auto table = M::table;
    weights<M, Element> after;
    detail::step_by_table(table, M::inputs, M::states, before.of, coordinates, after.of);
    return after;
  }
}

/// The weight that accepts after `layers`, if all of it starts in `state`. From `M::initial`, over the layers from 0,
/// that is the multilinear extension at the point whose coordinates are `coordinate(input, layer)`.
LOCKSTEP_TAKES_ANY_CALLABLE
template <state_machine M, class Coordinate>
LOCKSTEP_INLINE auto evaluate(Coordinate coordinate, range layers, unsigned state = M::initial) {
  using element = std::remove_cvref_t<decltype(coordinate(0U, 0U))>;
  auto current = weights<M, element>::at(state);
  for (unsigned layer = layers.begin; layers.contains(layer); ++layer) {
    element coordinates[M::inputs];
    for (unsigned input = 0; input < M::inputs; ++input) coordinates[input] = coordinate(input, layer);
    current = step(current, coordinates);
  }
  element accepted{};
  LOCKSTEP_UNROLL
  for (unsigned last = 0; last < M::states; ++last) {
    if (accepts<M>(last)) accepted = accepted + current.of[last];
  }
  return accepted;
}

}  // namespace lockstep::machine
