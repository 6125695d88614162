// A `move_graph` in the backend's memory, with each move's weight in each layer.
#pragma once

#include <algorithm>

#include <lockstep/kernel/grid.hpp>

#include "../sumcheck/staging.hpp"
#include "move_graph.hpp"

namespace lockstep::machine::detail {

using sumcheck::detail::launch_shape;
using sumcheck::detail::shaped;
using sumcheck::detail::staging;

template <class F>
struct weighted_moves {
  const move_link* links;
  const std::uint16_t* link_starts;
  extension<F>* weights;          ///< By layer and move.
  const extension<F>* accepting;  ///< By state, after the last of these layers.
  unsigned layers;
  unsigned patterns;
  unsigned states;
  unsigned initial;
  unsigned moves;

  /// The weight that flows to `state` through `layer`, when `weight_of(other state)` is on the layer's other side.
  template <class WeightOf>
  [[nodiscard]] __device__ __forceinline__ extension<F> flowing(flow way, unsigned layer, unsigned pattern,
                                                                unsigned state, WeightOf weight_of) const {
    const std::uint16_t* const list = link_starts + (static_cast<unsigned>(way) * patterns + pattern) * states + state;
    extension<F> total{};
    for (unsigned link = list[0], end = list[1]; link != end; ++link) {
      const move_link found = links[link];
      total = total + weight_of(found.other_state) * weights[layer * moves + found.move];
    }
    return total;
  }

  [[nodiscard]] __device__ __forceinline__ extension<F> starting(unsigned state) const {
    return state == initial ? extension<F>::one() : extension<F>{};
  }
};

template <class F>
struct symbol_source {
  const std::uint8_t* next;  ///< By symbol and state.
  unsigned inputs;
  const extension<F>* coordinates[max_inputs];  ///< By bit of the symbol, and layer. Null for a word's bit.
};

template <class F>
__global__ void weigh_moves(const weighted_moves<F> graph, const move* moves,
                            const __grid_constant__ symbol_source<F> source) {
  unsigned fixed_bits = 0;
  for (unsigned bit = 0; bit < source.inputs; ++bit) fixed_bits |= source.coordinates[bit] == nullptr ? 0 : 1U << bit;
  for (const std::size_t item : grid_items(graph.layers * graph.moves)) {
    const unsigned layer = static_cast<unsigned>(item) / graph.moves;
    const move own = moves[static_cast<unsigned>(item) % graph.moves];
    extension<F> total{};
    unsigned bits = 0;
    do {  // Over the subsets of the fixed bits.
      if (source.next[(own.symbol | bits) * graph.states + own.from] == own.to) {
        extension<F> product = extension<F>::one();
        for (unsigned bit = 0; bit < source.inputs; ++bit) {
          if (source.coordinates[bit] == nullptr) continue;
          const extension<F> set = source.coordinates[bit][layer];
          product = product * ((bits >> bit & 1) != 0 ? set : extension<F>::one() - set);
        }
        total = total + product;
      }
      bits = (bits - fixed_bits) & fixed_bits;
    } while (bits != 0);
    graph.weights[item] = total;
  }
}

/// The host's side. Step 0 has the given points fixed, and each further step also the last input that was still words.
template <class F>
class staged_moves {
 public:
  /// Kernels see the layers up to `swept`. In the others, up to `layers`, all words are zero.
  staged_moves(staging& memory, const table_machine& machine, fixed_points<F> points, unsigned swept, unsigned layers)
      : machine_(machine),
        points_(std::move(points)),
        tail_{swept, layers},
        next_(memory.mirror<std::uint8_t>(machine.states() << machine.inputs())),
        coordinates_(memory.mirror<extension<F>>(machine.inputs() * swept)),
        accepting_(memory.mirror<extension<F>>(machine.states())) {
    unsigned word_bits = 0;
    for (const auto* fixed : points_) word_bits = 2 * word_bits + (fixed == nullptr ? 1 : 0);
    std::size_t most_moves = 0;
    for (; word_bits != 0; word_bits &= word_bits - 1) {
      move_graph graph(machine, word_bits);
      most_moves = std::max(most_moves, graph.moves.size());
      const auto moves = memory.mirror<move>(graph.moves.size());
      const auto links = memory.mirror<move_link>(graph.links.size());
      const auto link_starts = memory.mirror<std::uint16_t>(graph.link_starts.size());
      steps_.push_back({std::move(graph), moves, links, link_starts});
    }
    weights_ = memory.scratch<extension<F>>(most_moves * swept);
  }

  [[nodiscard]] unsigned steps() const { return static_cast<unsigned>(steps_.size()); }

  /// Fills the mirrored arrays.
  void write(const staging& memory) const {
    for (unsigned entry = 0; entry < next_.count; ++entry) {
      memory.host(next_)[entry] =
          static_cast<std::uint8_t>(machine_.next(entry / machine_.states(), entry % machine_.states()));
    }
    for (unsigned entry = 0; entry < coordinates_.count; ++entry) {
      const auto* fixed = points_[entry / tail_.begin];
      if (fixed != nullptr)
        memory.host(coordinates_)[entry] = sumcheck::detail::coordinate(*fixed, entry % tail_.begin);
    }
    std::ranges::copy(accepting_weights(machine_, points_, tail_), memory.host(accepting_));
    for (const staged_graph& step : steps_) {
      std::ranges::copy(step.graph.moves, memory.host(step.moves));
      std::ranges::copy(step.graph.links, memory.host(step.links));
      std::ranges::copy(step.graph.link_starts, memory.host(step.link_starts));
    }
  }

  /// Starts to find a step's weights, in place of the last one's. The inputs that steps have fixed are at the points
  /// that follow each other from `challenges` on, `bits` apart.
  [[nodiscard]] weighted_moves<F> weigh(const staging& memory, unsigned step, const extension<F>* challenges,
                                        unsigned bits, launch_shape shape, stream_view stream) const {
    const staged_graph& own = steps_[step];
    const weighted_moves<F> graph{memory.device(own.links),
                                  memory.device(own.link_starts),
                                  memory.device(weights_),
                                  memory.device(accepting_),
                                  tail_.begin,
                                  1U << (steps() - step),
                                  machine_.states(),
                                  machine_.initial(),
                                  static_cast<unsigned>(own.moves.count)};
    symbol_source<F> source{memory.device(next_), machine_.inputs(), {}};
    for (unsigned bit = 0, bound = 0; bit < source.inputs; ++bit) {
      const unsigned input = source.inputs - 1 - bit;
      if (points_[input] != nullptr) {
        source.coordinates[bit] = memory.device(coordinates_) + input * tail_.begin;
      } else if (bound < step) {
        source.coordinates[bit] = challenges + bits * bound++;
      }
    }
    launch<weigh_moves<F>>(shaped<weigh_moves<F>>(shape, graph.layers * graph.moves, stream), graph,
                           memory.device(own.moves), source);
    return graph;
  }

 private:
  struct staged_graph {
    move_graph graph;
    staging::array<move> moves;
    staging::array<move_link> links;
    staging::array<std::uint16_t> link_starts;
  };

  const table_machine& machine_;
  fixed_points<F> points_;
  range tail_;
  staging::array<std::uint8_t> next_;
  staging::array<extension<F>> coordinates_;
  staging::array<extension<F>> accepting_;
  std::vector<staged_graph> steps_;
  staging::array<extension<F>> weights_{};
};

}  // namespace lockstep::machine::detail
