// A machine's moves when some inputs are words, and the others are fixed at points.
//
// A pattern is a layer's bits of the words, the first input's as the most significant. Under a pattern, all symbols
// that take one state to another are one move. Its weight in a layer is the same for all words.
#pragma once

#include <cstdint>
#include <vector>

#include <lockstep/machine/table_machine.hpp>
#include <lockstep/sumcheck/proof.hpp>

namespace lockstep::machine::detail {

struct move {
  std::uint8_t symbol;  ///< With the pattern's bits, and zeros for the other inputs.
  std::uint8_t from;
  std::uint8_t to;
};

/// A move as one of its states sees it.
struct move_link {
  std::uint16_t move;
  std::uint16_t other_state;
};

/// Weights flow forward to a state along the moves that end in it, and backward along those that start in it.
enum class flow : unsigned { forward, backward };

struct move_graph {
  std::vector<move> moves;
  std::vector<move_link> links;
  /// Where each state's links start, by flow, pattern and state, and then where the last end.
  std::vector<std::uint16_t> link_starts;

  /// `word_bits` has the bits of a symbol that come from words.
  move_graph(const table_machine& machine, unsigned word_bits);
};

/// For each input its point, or null for words.
template <class F>
using fixed_points = std::vector<const sumcheck::point<F>*>;

/// By state, the weight that accepts over `layers`, in which all words have zeros.
template <class F>
std::vector<extension<F>> accepting_weights(const table_machine& machine, const fixed_points<F>& points, range layers);

}  // namespace lockstep::machine::detail
