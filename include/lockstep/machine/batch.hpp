// Kernels that run a machine on many words, and evaluate its multilinear extension at many points. For kernel sources.
#pragma once

#include <cstddef>
#include <string>

#include <lockstep/field/packed.hpp>
#include <lockstep/kernel/buffer.hpp>
#include <lockstep/kernel/grid.hpp>
#include <lockstep/kernel/launch.hpp>
#include <lockstep/machine/multilinear.hpp>

namespace lockstep::machine {

/// How the coordinates of `count` points lie in an array: those that neighbouring threads read are neighbours.
struct batch_layout {
  std::size_t count;
  unsigned layers;

  /// Layer 0 goes with the least significant bit.
  [[nodiscard]] LOCKSTEP_INLINE constexpr std::size_t index(std::size_t point, unsigned input, unsigned layer) const {
    return (std::size_t{input} * layers + layer) * count + point;
  }
};

namespace detail {

template <state_machine M>
__global__ void run_kernel(const words<M>* word, std::size_t count, unsigned layers, std::uint8_t* states) {
  for (const std::size_t i : grid_items(count)) states[i] = static_cast<std::uint8_t>(run<M>(word[i], {0, layers}));
}

template <state_machine M, class F>
LOCKSTEP_STAGE void evaluate_pack(const extension<F>* points, batch_layout layout, std::size_t pack,
                                  extension<F>* values) {
  const auto coordinate = [&](unsigned input, unsigned layer) {
    return load_packed(points + layout.index(0, input, layer), layout.count, pack);
  };
  store_packed(values, layout.count, pack, evaluate<M>(coordinate, {0, layout.layers}));
}

template <state_machine M, class F>
__global__ void __launch_bounds__(256)
    evaluate_kernel(const extension<F>* points, batch_layout layout, extension<F>* values) {
  for (const std::size_t pack : grid_items(packs_for(layout.count))) evaluate_pack<M>(points, layout, pack, values);
}

}  // namespace detail

/// The state that M ends in for each of `word`, after `layers` layers: `M::states` where it fails. Does not wait.
template <state_machine M>
buffer<std::uint8_t> run_batch(const buffer<words<M>>& word, unsigned layers, stream_view stream = {}) {
  buffer<std::uint8_t> states(word.size());
  constexpr auto kernel = detail::run_kernel<M>;
  launch<kernel>(resident<kernel>(word.size()).on(stream), word.data(), word.size(), layers, states.data());
  return states;
}

/// M's multilinear extension at each point. Does not wait.
template <state_machine M, class F>
buffer<extension<F>> evaluate_batch(const buffer<extension<F>>& points, batch_layout layout, stream_view stream = {}) {
  const std::size_t each = std::size_t{M::inputs} * layout.layers;
  if (each == 0 ? !points.empty() : points.size() % each != 0 || points.size() / each != layout.count) {
    throw error(errc::bad_input, std::to_string(points.size()) + " coordinates are not " +
                                     std::to_string(layout.count) + " points of " + std::to_string(each));
  }
  buffer<extension<F>> values(layout.count);
  constexpr auto kernel = detail::evaluate_kernel<M, F>;
  launch<kernel>(resident<kernel>(packs_for(layout.count)).on(stream), points.data(), layout, values.data());
  return values;
}

}  // namespace lockstep::machine
