// The assist's work on one pack of columns.
//
// In a round, a column's term is weight * sel(bit, T) * H(T): `bit` is the column's own bit of the variable being
// bound, and H, the machine's value, is linear in T. H at `bit` is known from the round before, so only its slope has
// to be found: from the weights that reach the layer (the prefix) and those that accept after it (the suffix).
// One sweep backwards over the layers gives the suffixes for all rounds of one prefix sum.
#pragma once

#include "assist_job.hpp"
#include "eq_table.hpp"

namespace lockstep::jagged::detail {

using lockstep::detail::load_pack;
using lockstep::detail::mask_of_bit;
using lockstep::detail::pack_offsets;

template <class F>
class column_pack {
 public:
  using element = extension<packed<F>>;

  __device__ column_pack(const assist_job<F>& job, std::size_t pack) : job_(job), pack_(pack) {}

  /// Before round 0. Keeps, for each layer, how much more accepts after it from less than from not less.
  __device__ __forceinline__ void sweep_for_next(const layer_weights<F>* layers) const {
    state_values<element> after = tail();
    for (unsigned layer = job_.layers; layer-- > 0;) {
      const pack_word b = next_bit(layer);
      for (unsigned c = 0; c < 2; ++c) suffix(layer, c) = after.less[c] - after.not_less[c];
      after = step_back({layers[layer], current_bit(layer)}, after,
                        {select(b, after.less[0], after.not_less[0]), select(b, after.less[1], after.not_less[1])});
    }
    slot(weight_slot) = column_weight();
    slot(value_slot) = after.not_less[0];
    save_prefix({{{element::one(), {}}, {}}, {}});
  }

  /// The slope in round `layer`, which binds that bit of the next prefix sum. Moves the prefix on.
  __device__ __forceinline__ element slope_in_next(const layer_weights<F>* layers, unsigned layer,
                                                   const element& last_challenge) const {
    const element gain[2]{suffix(layer, 0), suffix(layer, 1)};
    const open_prefix<element> prefix = move_prefix(layers, layer, last_challenge);
    return prefix.open[0] * gain[0] + prefix.open[1] * gain[1];
  }

  /// Once the next prefix sum is bound to `challenges`. Keeps the whole suffix of each layer.
  __device__ __forceinline__ void sweep_for_current(const layer_weights<F>* layers,
                                                    const extension<F>* challenges) const {
    state_values<element> after = tail();
    for (unsigned layer = job_.layers - 1;; --layer) {
      for (unsigned c = 0; c < 2; ++c) {
        suffix(layer, c) = after.not_less[c];
        suffix(layer, 2 + c) = after.less[c];
      }
      if (layer == 0) return;
      const element b = broadcast(challenges[layer]);
      after = step_back({layers[layer], current_bit(layer)}, after,
                        {after.not_less[0] + (after.less[0] - after.not_less[0]) * b,
                         after.not_less[1] + (after.less[1] - after.not_less[1]) * b});
    }
  }

  /// The slope in the round that binds bit `layer` of the current prefix sum, from that of the prefix, which all
  /// columns share by then.
  [[nodiscard]] __device__ __forceinline__ element slope_in_current(unsigned layer,
                                                                    const state_values<extension<F>>& prefix) const {
    return (suffix(layer, 0) * broadcast(prefix.not_less[0]) + suffix(layer, 1) * broadcast(prefix.not_less[1])) +
           (suffix(layer, 2) * broadcast(prefix.less[0]) + suffix(layer, 3) * broadcast(prefix.less[1]));
  }

  struct bound_column {
    element weight;
    element value;  ///< H, with the rounds so far bound and the column's own bits for the rest.
  };

  /// Binds the round before `round` to its challenge.
  [[nodiscard]] __device__ __forceinline__ bound_column bind(unsigned round, const element& challenge) const {
    if (round == 0) return {slot(weight_slot), slot(value_slot)};
    const pack_word bit = round_bit(round - 1);
    return {slot(weight_slot) * select(bit, challenge, element::one() - challenge),
            slot(value_slot) + slot(slope_slot) * select(bit, challenge - element::one(), challenge)};
  }

  /// Adds this round's term to `sums`, the coefficients of 1, T and T^2.
  __device__ __forceinline__ void add_term(unsigned round, const bound_column& column, const element& slope,
                                           element (&sums)[3]) const {
    keep(column, slope);
    add_product(round_bit(round), column.value * column.weight, slope * column.weight, sums);
  }

  // The rest serves assist_lookahead.hpp.

  /// A round's slope, as it depends on the challenge of the round before.
  struct line {
    element at_zero;
    element rise;
  };

  /// For round `layer`, while the prefix is still that of the round before.
  [[nodiscard]] __device__ __forceinline__ line slopes_in_next(const layer_weights<F>* layers, unsigned layer) const {
    const open_prefix<element> prefix = load_prefix();
    const layer_moves<element> moves(layers[layer], current_bit(layer));
    const auto slope_from = [&](const state_values<element>& weights) {
      const open_prefix<element> after = step_forward(moves, weights);
      return after.open[0] * suffix(layer, 0) + after.open[1] * suffix(layer, 1);
    };
    return {slope_from(prefix.at_zero),
            slope_from({{-prefix.open[0], -prefix.open[1]}, {prefix.open[0], prefix.open[1]}})};
  }

  /// Adds the term of the round after `round`, whose challenge X is still to come. `sums` are the term's coefficients
  /// of 1 and of T^2, each as those of 1, X and X^2.
  __device__ __forceinline__ void add_next_term(unsigned round, const line& slopes, element (&sums)[6]) const {
    const element weight = slot(weight_slot);
    const pack_word bit = round_bit(round);
    const pack_word next = round_bit(round + 1);
    const element if_zero = select(next, element{}, weight);
    const element with_sign = select(next, weight, -weight);
    add_product(bit, slot(value_slot) * if_zero, slot(slope_slot) * if_zero, sums);
    add_product(bit, (slopes.at_zero + select(bit, slopes.rise, element{})) * with_sign, slopes.rise * with_sign,
                sums + 3);
    slot(next_slope_slot) = slopes.at_zero;
    slot(next_slope_slot + 1) = slopes.rise;
  }

  /// Leaves what `add_term` would have, for a round whose term was added ahead.
  __device__ __forceinline__ void catch_up(const layer_weights<F>* layers, unsigned round,
                                           const element& last_challenge) const {
    keep(bind(round, last_challenge), slot(next_slope_slot) + slot(next_slope_slot + 1) * last_challenge);
    if (job_.binds_next(round)) move_prefix(layers, round, last_challenge);
  }

 private:
  static constexpr unsigned weight_slot = 0;
  static constexpr unsigned value_slot = 1;
  static constexpr unsigned slope_slot = 2;
  static constexpr unsigned next_slope_slot = 3;
  static constexpr unsigned prefix_slot = assist_job<F>::line_slots;
  static constexpr unsigned suffix_slot = prefix_slot + assist_job<F>::prefix_slots;

  /// Adds the coefficients of (1 - T) (v + T d) where `bit` is 0, and of T (v + (T - 1) d) where it is 1.
  __device__ __forceinline__ static void add_product(pack_word bit, const element& v, const element& d, element* sums) {
    const element linear = v - d;
    sums[0] = sums[0] + select(bit, element{}, v);
    sums[1] = sums[1] + select(bit, linear, -linear);
    sums[2] = sums[2] + select(bit, d, -d);
  }

  __device__ __forceinline__ void keep(const bound_column& column, const element& slope) const {
    slot(weight_slot) = column.weight;
    slot(value_slot) = column.value;
    slot(slope_slot) = slope;
  }

  __device__ __forceinline__ open_prefix<element> move_prefix(const layer_weights<F>* layers, unsigned layer,
                                                              const element& last_challenge) const {
    const open_prefix<element> prefix =
        step_forward({layers[layer], current_bit(layer)}, load_prefix().at(last_challenge));
    save_prefix(prefix);
    return prefix;
  }

  [[nodiscard]] __device__ element& slot(unsigned number) const {
    return job_.scratch[number * job_.slot_stride + pack_];
  }

  [[nodiscard]] __device__ element& suffix(unsigned layer, unsigned part) const {
    return slot(suffix_slot + part * job_.layers + layer);
  }

  [[nodiscard]] __device__ __forceinline__ open_prefix<element> load_prefix() const {
    const auto part = [&](unsigned k) { return slot(prefix_slot + k); };
    return {{{part(0), part(1)}, {part(2), part(3)}}, {part(4), part(5)}};
  }

  __device__ __forceinline__ void save_prefix(const open_prefix<element>& prefix) const {
    for (unsigned c = 0; c < 2; ++c) {
      slot(prefix_slot + c) = prefix.at_zero.not_less[c];
      slot(prefix_slot + 2 + c) = prefix.at_zero.less[c];
      slot(prefix_slot + 4 + c) = prefix.open[c];
    }
  }

  [[nodiscard]] __device__ __forceinline__ state_values<element> tail() const {
    const state_values<extension<F>>& shared = job_.input->tail;
    return {{broadcast(shared.not_less[0]), broadcast(shared.not_less[1])},
            {broadcast(shared.less[0]), broadcast(shared.less[1])}};
  }

  [[nodiscard]] __device__ pack_word start_bit(unsigned columns_on, unsigned bit) const {
    const std::uint32_t* words = bit < 32 ? job_.start_words[0] : job_.start_words[1];
    return mask_of_bit(load_pack(words + pack_ * pack_width + columns_on), bit % 32);
  }

  [[nodiscard]] __device__ pack_word current_bit(unsigned bit) const { return start_bit(0, bit); }
  [[nodiscard]] __device__ pack_word next_bit(unsigned bit) const { return start_bit(1, bit); }

  [[nodiscard]] __device__ pack_word round_bit(unsigned round) const {
    return round < job_.bits ? next_bit(round) : current_bit(round - job_.bits);
  }

  /// eq(column, z_col), and zero for the places past the last column.
  [[nodiscard]] __device__ __forceinline__ element column_weight() const {
    const pack_word number = pack_word{static_cast<std::uint32_t>(pack_ * pack_width)} + pack_offsets();
    const pack_word exists = mask_of_bit(number - pack_word{job_.columns}, 31);
    return times_eq(select(exists, broadcast(job_.input->column_scale), element{}), number, job_.input->z_col,
                    job_.column_bits);
  }

  const assist_job<F>& job_;
  std::size_t pack_;
};

}  // namespace lockstep::jagged::detail
