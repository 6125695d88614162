// The assist one round at a time, for callers whose host code drives the rounds. <lockstep/lockstep.h> has the
// contracts.
#pragma once

#include <cstddef>
#include <cstdint>

#include <lockstep/lockstep.h>
#include <lockstep/field/extension.hpp>
#include <lockstep/field/poseidon2.hpp>
#include <lockstep/jagged/machine.hpp>
#include <lockstep/kernel/grid.hpp>
#include <lockstep/machine/multilinear.hpp>

namespace lockstep::c {
namespace {

using base = koala_bear;
using element = extension<base>;

// The caller's elements are aligned only to a word.

LOCKSTEP_INLINE element load(const lockstep_ext& from) {
  return {{base::from_montgomery(from.c[0]), base::from_montgomery(from.c[1]), base::from_montgomery(from.c[2]),
           base::from_montgomery(from.c[3])}};
}

LOCKSTEP_INLINE void store(lockstep_ext& to, const element& value) {
  for (unsigned part = 0; part < 4; ++part) to.c[part] = value.c[part].montgomery();
}

LOCKSTEP_INLINE element embed(lockstep_felt word) { return {{base::from_montgomery(word), base{}, base{}, base{}}}; }

/// The coordinate that goes with bit number `bit`: zero if the point is too short.
LOCKSTEP_INLINE element coordinate(lockstep_ext_list z, std::size_t bit) {
  return bit < z.length ? load(z.data[z.length - 1 - bit]) : element{};
}

/// One of the two prefix sums of all columns, as a round sees it.
struct prefix_sums {
  const lockstep_felt* words;
  std::size_t bits;
  std::size_t columns;
  lockstep_ext_list challenges;
  int round;  ///< Counted from this sum's first: negative before it, and at least `bits` once it is bound.

  [[nodiscard]] __device__ element bit_of(std::size_t column, std::size_t bit) const {
    return bit < bits ? embed(words[(bits - 1 - bit) * columns + column]) : element{};
  }

  [[nodiscard]] __device__ element at(std::size_t column, int bit, const element& variable) const {
    if (bit < round || round >= static_cast<int>(bits)) return coordinate(challenges, bit);
    return bit == round ? variable : bit_of(column, bit);
  }
};

LOCKSTEP_STAGE element machine_value(lockstep_ext_list z_row, lockstep_ext_list z_index, const prefix_sums& current,
                                     const prefix_sums& next, std::size_t column, const element& variable) {
  const auto layers = static_cast<unsigned>((z_row.length > z_index.length ? z_row : z_index).length + 1);
  const auto point = [&](unsigned input, unsigned layer) {
    if (input < 2) return coordinate(input == 0 ? z_row : z_index, layer);
    return (input == 2 ? current : next).at(column, static_cast<int>(layer), variable);
  };
  return machine::evaluate<jagged::jagged_machine>(point, {0, layers});
}

/// Observes a round's polynomial and samples its challenge. Observing discards the outputs, so only the inputs matter.
LOCKSTEP_STAGE element challenge_for(const element (&polynomial)[3], const lockstep_duplex_challenger& duplex) {
  constexpr unsigned rate = 8;
  constexpr unsigned observed = 12;
  std::size_t filled = duplex.buffer_sizes[0];
  if (filled >= rate) __trap();
  base sponge[16];
  for (unsigned i = 0; i < 16; ++i) {
    sponge[i] = base::from_montgomery((i < filled ? duplex.input_buffer : duplex.sponge_state)[i]);
  }
  LOCKSTEP_ROLLED
  for (unsigned i = 0; i < observed; ++i) {
    sponge[filled++] = polynomial[i / 4].c[i % 4];
    // One permutation follows the last element: it fills the buffer, or else the first sample asks for one.
    if (filled < rate && i + 1 < observed) continue;
    poseidon2_permute(sponge);
    filled = 0;
  }
  for (unsigned i = 0; i < 16; ++i) duplex.sponge_state[i] = sponge[i].montgomery();
  for (unsigned i = 0; i < rate; ++i) duplex.output_buffer[i] = sponge[i].montgomery();
  duplex.buffer_sizes[0] = 0;
  duplex.buffer_sizes[1] = rate - 4;
  return {{sponge[rate - 1], sponge[rate - 2], sponge[rate - 3], sponge[rate - 4]}};
}

__global__ void transition(std::size_t* table) {
  using namespace jagged;
  for (const std::size_t i : grid_items(bit_state_count * memory_state_count)) {
    table[i] = static_cast<std::size_t>(jagged::transition(static_cast<bit_state>(i / memory_state_count),
                                                           static_cast<memory_state>(i % memory_state_count)));
  }
}

// The bounds hold the registers to what a block of any size may have.

__global__ void __launch_bounds__(1024)
    branching_program(const lockstep_felt* current_words, const lockstep_felt* next_words, std::size_t bits,
                      const lockstep_ext* z_row, std::size_t z_row_length, const lockstep_ext* z_index,
                      std::size_t z_index_length, const lockstep_ext* current_challenges, std::size_t current_length,
                      const lockstep_ext* next_challenges, std::size_t next_length, std::size_t columns,
                      std::int8_t round, const lockstep_ext* zero_and_half, const lockstep_ext* z_col_weights,
                      const lockstep_ext* eq_weights, lockstep_ext* terms) {
  const prefix_sums next{next_words, bits, columns, {next_challenges, next_length}, round};
  const prefix_sums current{
      current_words, bits, columns, {current_challenges, current_length}, round - static_cast<int>(bits)};
  const prefix_sums& open = current.round < 0 ? next : current;
  for (const std::size_t i : grid_items(2 * columns)) {
    const bool at_half = i >= columns;
    const std::size_t column = at_half ? i - columns : i;
    const element variable = round < 0 ? element{} : load(zero_and_half[at_half ? 1 : 0]);
    element term = machine_value({z_row, z_row_length}, {z_index, z_index_length}, current, next, column, variable);
    if (round >= 0) {
      // The eq weight of the open variable: at 1/2 it is 1/2, whatever the column's bit.
      const element own = at_half ? variable : element::one() - open.bit_of(column, open.round);
      term = term * own * load(z_col_weights[column]) * load(eq_weights[column]);
    }
    store(terms[i], term);
  }
}

__global__ void __launch_bounds__(1024)
    interpolate_and_observe(lockstep_ext* sums, lockstep_duplex_challenger challenger, lockstep_ext* challenge,
                            std::int8_t round, lockstep_ext* round_values, lockstep_ext claim) {
  for ([[maybe_unused]] const std::size_t only : grid_items(1)) {
    const element values[]{load(sums[0]), load(sums[1]), load(claim) - load(sums[0])};
    for (int i = 0; i < 3; ++i) store(round_values[3 * round + i], values[i]);
    const element bend = values[0] + values[2] - values[1] - values[1];  // Half the coefficient of T^2.
    const element polynomial[]{values[0], values[2] - values[0] - bend - bend, bend + bend};
    const element sampled = challenge_for(polynomial, challenger);
    store(*challenge, sampled);
    store(sums[0], polynomial[0] + (polynomial[1] + polynomial[2] * sampled) * sampled);
  }
}

__global__ void fix_last_variable(const lockstep_felt* prefix_words, lockstep_ext* eq_weights,
                                  const lockstep_ext* challenges, std::size_t both_bits, std::size_t columns,
                                  std::size_t round, std::size_t /*challenges_length*/) {
  for (const std::size_t column : grid_items(columns)) {
    const element at_one = load(challenges[0]);
    const element at_zero = element::one() - at_one;
    const base bit = base::from_montgomery(prefix_words[(column + 1) * both_bits - 1 - round]);
    store(eq_weights[column], load(eq_weights[column]) * (at_zero + (at_one - at_zero) * bit));
  }
}

}  // namespace
}  // namespace lockstep::c
