// The kernels behind batch.hpp.
#pragma once

#include <cstddef>

#include <lockstep/field/packed.hpp>
#include <lockstep/kernel/grid.hpp>
#include <lockstep/machine/batch_layout.hpp>
#include <lockstep/machine/multilinear.hpp>

namespace lockstep::machine::detail {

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

}  // namespace lockstep::machine::detail
