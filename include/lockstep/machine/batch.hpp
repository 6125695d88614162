// Kernels that run a machine on many words, and evaluate its multilinear extension at many points. For kernel sources.
#pragma once

#include <lockstep/kernel/buffer.hpp>
#include <lockstep/kernel/launch.hpp>
#include <lockstep/machine/batch_kernels.hpp>

namespace lockstep::machine {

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
  detail::require_points(points.size(), M::inputs, layout);
  buffer<extension<F>> values(layout.count);
  constexpr auto kernel = detail::evaluate_kernel<M, F>;
  launch<kernel>(resident<kernel>(packs_for(layout.count)).on(stream), points.data(), layout, values.data());
  return values;
}

}  // namespace lockstep::machine
