// What the host hands to the assist's kernel.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include <lockstep/field/packed.hpp>
#include <lockstep/jagged/assist.hpp>

#include "shared_prefix.hpp"

namespace lockstep::jagged::detail {

inline constexpr unsigned max_bits = 64;  ///< Of a prefix sum.

template <class F>
struct assist_input {
  layer_weights<F> layers[max_bits];
  /// What accepts from each state after `assist_job::layers`. Any later layer reads zeros of both prefix sums.
  state_values<extension<F>> tail;
  extension<F> z_col[std::bit_width(max_columns - 1)];  ///< By bit of the column's number.
  extension<F> column_scale;                            ///< The factor from the coordinates of z_col beyond those.
};

template <class F>
struct assist_job {
  using element = extension<packed<F>>;

  /// What a pack of columns keeps between rounds, in elements: see assist_columns.hpp.
  static constexpr unsigned line_slots = 5;
  static constexpr unsigned prefix_slots = 6;
  static constexpr unsigned slots_for_layer = 4;

  const assist_input<F>* input;
  /// The low and the high words of the prefix sums, with the area repeated to fill the last pack.
  const std::uint32_t* start_words[2];
  element* scratch;
  std::size_t slot_stride;        ///< From one slot of a pack to its next.
  shared_prefix<F, 1>* prefixes;  ///< Two: a launch that ends before round r leaves the next one entry r % 2.

  unsigned columns;
  unsigned column_bits;
  unsigned bits;    ///< Of a prefix sum. The sumcheck has twice as many rounds.
  unsigned layers;  ///< The machine reads only this many of those bits.

  // The machine's value has no slope in the rounds of the bits past its layers.
  [[nodiscard]] LOCKSTEP_INLINE bool binds_next(unsigned round) const { return round < layers; }
  [[nodiscard]] LOCKSTEP_INLINE bool binds_current(unsigned round) const {
    return bits <= round && round < bits + layers;
  }

  /// Called by all threads of a block.
  __device__ __forceinline__ void copy_layers(layer_weights<F>* to) const {
    for (unsigned layer = threadIdx.x; layer < layers; layer += blockDim.x) to[layer] = input->layers[layer];
  }
};

}  // namespace lockstep::jagged::detail
