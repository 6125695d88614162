// One layer of the jagged machine, with its row and index coordinates folded in, as the assist's sweeps need it.
//
// Let a be the layer's bit of the current prefix sum, and b its coordinate of the next one. From carry c there is one
// move for each index bit x. It reads the row bit x ^ a ^ c, and leaves the carry a | c if x = 0, and a & c if x = 1.
// The move keeps `less` if x = b, and else sets it to b. So b matters only to an "open" move: one with x = 0 from
// not less, or with x = 1 from less. After an open move, less = b.
//
// `Element` is an extension element or a pack of them, and a `Mask` has all bits set where a bit is 1.
#pragma once

#include <lockstep/field/extension.hpp>

namespace lockstep::jagged::detail {

using lockstep::detail::select;
using lockstep::detail::spread;

template <class F>
struct layer_weights {
  extension<F> of[2][2];  ///< By row bit and index bit.
};

/// A value for each state of the machine: the weight that reaches it, or the weight that accepts from it.
template <class Element>
struct state_values {
  Element not_less[2];  ///< By carry.
  Element less[2];
};

template <class Element>
struct layer_moves {
  using mask = typename Element::base::word;

  mask a;
  Element weight[2][2];  ///< By carry and index bit.

  template <class F>
  LOCKSTEP_INLINE layer_moves(const layer_weights<F>& layer, mask current_bit) : a(current_bit) {
    LOCKSTEP_UNROLL
    for (unsigned k = 0; k < 4; ++k) {
      const unsigned c = k / 2;
      const unsigned x = k % 2;
      weight[c][x] = select(a, spread<Element>(layer.of[x ^ c ^ 1][x]), spread<Element>(layer.of[x ^ c][x]));
    }
  }
};

/// The weights after a layer whose b is still to be chosen.
template <class Element>
struct open_prefix {
  state_values<Element> at_zero;
  Element open[2];  ///< By carry: the weight that moves from not less to less as b goes from 0 to 1.

  [[nodiscard]] LOCKSTEP_INLINE state_values<Element> at(const Element& b) const {
    const Element moved[2]{open[0] * b, open[1] * b};
    return {{at_zero.not_less[0] - moved[0], at_zero.not_less[1] - moved[1]},
            {at_zero.less[0] + moved[0], at_zero.less[1] + moved[1]}};
  }
};

/// Eight products.
template <class Element>
LOCKSTEP_INLINE open_prefix<Element> step_forward(const layer_moves<Element>& moves,
                                                  const state_values<Element>& from) {
  struct arrivals {
    Element by_zero[2];  ///< By the new carry, for x = 0.
    Element by_one[2];
  };
  const auto move = [&](const Element(&weights)[2]) -> arrivals {
    const Element zero_from_0 = moves.weight[0][0] * weights[0];
    const Element one_from_1 = moves.weight[1][1] * weights[1];
    const Element none{};
    return {{select(moves.a, none, zero_from_0), moves.weight[1][0] * weights[1] + select(moves.a, zero_from_0, none)},
            {moves.weight[0][1] * weights[0] + select(moves.a, none, one_from_1), select(moves.a, one_from_1, none)}};
  };
  const arrivals not_less = move(from.not_less);
  const arrivals less = move(from.less);
  const Element open[2]{not_less.by_zero[0] + less.by_one[0], not_less.by_zero[1] + less.by_one[1]};
  return {{{not_less.by_one[0] + open[0], not_less.by_one[1] + open[1]}, {less.by_zero[0], less.by_zero[1]}},
          {open[0], open[1]}};
}

/// Eight products. `after_open` is, by carry, what accepts after an open move: `after` interpolated at b.
template <class Element>
LOCKSTEP_INLINE state_values<Element> step_back(const layer_moves<Element>& moves, const state_values<Element>& after,
                                                const Element (&after_open)[2]) {
  const auto combine = [&](unsigned c, const Element(&by_zero)[2], const Element(&by_one)[2]) {
    const Element zero = c == 1 ? by_zero[1] : select(moves.a, by_zero[1], by_zero[0]);
    const Element one = c == 0 ? by_one[0] : select(moves.a, by_one[1], by_one[0]);
    return zero * moves.weight[c][0] + one * moves.weight[c][1];
  };
  return {{combine(0, after_open, after.not_less), combine(1, after_open, after.not_less)},
          {combine(0, after.less, after_open), combine(1, after.less, after_open)}};
}

}  // namespace lockstep::jagged::detail
