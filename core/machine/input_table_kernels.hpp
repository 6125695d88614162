// The table of a machine over one input.
//
// A word's value is the inner product of the weights that its low half brings to the middle layer, and those that its
// high half accepts from there. Each half has about the square root of the table's words.
#pragma once

#include <lockstep/field/planes.hpp>

#include "weighted_moves.hpp"

namespace lockstep::machine::detail {

template <class F>
struct table_job {
  weighted_moves<F> graph;
  unsigned low_bits;
  /// Two sets, for even and odd layers, of a weight for each state and half: the low halves, and then the high ones.
  lockstep::detail::planes<F> halves;
  extension<F>* values;

  [[nodiscard]] LOCKSTEP_INLINE unsigned lows() const { return 1U << low_bits; }
  [[nodiscard]] LOCKSTEP_INLINE unsigned highs() const { return 1U << (graph.layers - low_bits); }

  /// The weights on the low side of `layer`.
  [[nodiscard]] LOCKSTEP_INLINE lockstep::detail::planes<F> before(unsigned layer, unsigned state) const {
    return halves + std::size_t{layer % 2 * graph.states + state} * (lows() + highs());
  }
};

template <class F>
__global__ void sweep_halves(const table_job<F> job) {
  const weighted_moves<F>& graph = job.graph;
  for (const std::size_t half : grid_items(job.lows() + job.highs())) {
    const bool low = half < job.lows();
    const std::size_t word = low ? half : (half - job.lows()) << job.low_bits;
    unsigned place = low ? 0 : graph.layers;
    for (unsigned state = 0; state < graph.states; ++state) {
      job.before(place, state).set(half, low ? graph.starting(state) : graph.accepting[state]);
    }
    for (; place != job.low_bits; low ? ++place : --place) {
      const unsigned layer = low ? place : place - 1;
      const auto weight_of = [&](unsigned other) { return job.before(place, other).get(half); };
      for (unsigned state = 0; state < graph.states; ++state) {
        job.before(place + 1, state)
            .set(half, graph.flowing(low ? flow::forward : flow::backward, layer, word >> layer & 1, state, weight_of));
      }
    }
  }
}

template <class F>
LOCKSTEP_STAGE void join_pack(const table_job<F>& job, std::size_t pack) {
  const std::size_t word = pack * pack_width;
  extension<packed<F>> total{};
  for (unsigned state = 0; state < job.graph.states; ++state) {
    const lockstep::detail::planes<F> middle = job.before(job.low_bits, state);
    total = total + middle.load(word & (job.lows() - 1)) * broadcast(middle.get(job.lows() + (word >> job.low_bits)));
  }
  store_packed(job.values, std::size_t{1} << job.graph.layers, pack, total);
}

template <class F>
__global__ void __launch_bounds__(256) join_halves(const table_job<F> job) {
  for (const std::size_t pack : grid_items(packs_for(std::size_t{1} << job.graph.layers))) join_pack(job, pack);
}

}  // namespace lockstep::machine::detail
