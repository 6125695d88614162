// What an access of neighbouring lanes finds in its cells, and does to them, in loops that compilers vectorise.
#pragma once

#include <cstring>

#include "programs/finisher.hpp"
#include "readers.hpp"

namespace lockstep::detail::cpu::checked {

/// Of a cell, what an access finds and must do, as bits. Without any, what the cell has serves for all lanes.
namespace verdict {
constexpr std::uint64_t doubtful = 1;
constexpr std::uint64_t replaces = 2;
constexpr std::uint64_t pairs = 4;
constexpr std::uint64_t personal = 8;  ///< Another lane might find otherwise.
}  // namespace verdict

/// A condition, in the top bit. Compilers vectorise this arithmetic far better than comparisons of 64 bits.
struct truth {
  std::uint64_t bits;

  /// For numbers below 2^63.
  static truth less(std::uint64_t a, std::uint64_t b) { return {a - b}; }
  static truth is_zero(std::uint64_t a) { return less(a, 1); }

  truth operator&(truth other) const { return {bits & other.bits}; }
  truth operator|(truth other) const { return {bits | other.bits}; }
  truth operator~() const { return {~bits}; }
  /// Else zero.
  [[nodiscard]] std::uint64_t then(std::uint64_t value) const { return -(bits >> 63) & value; }
};

/// The tests of `plainly_before` and of `quick_bounds`, for the lanes of the running gang.
struct standing {
  standing(const quick_bounds& known, stamp earlier, stamp own) {
    const auto is_below = [&](std::uint64_t bound) { return truth::less(earlier.bits >> 1, bound >> 1); };
    const std::uint64_t rank = earlier.bits & stamp::rank_bits;
    const truth in_block = ~is_below(known.before_barrier.first);
    in_gang = in_block & ~truth::less(rank, known.gang.first) & truth::less(rank, known.gang.end());
    is_own = in_block & truth::is_zero(rank ^ (own.bits & stamp::rank_bits));
    precedes_gang = is_below(known.floor) | (in_block & is_below(known.before_barrier.end())) |
                    (in_gang & is_below(known.before_sync));
    may_witness = ~is_below(known.witnesses.first) & is_below(known.witnesses.end());
  }

  truth in_gang{};
  truth is_own{};
  truth precedes_gang{};
  truth may_witness{};
};

template <use Kind>
[[gnu::always_inline]] inline std::uint64_t judge(const quick_bounds& known, cell past, stamp own, truth may_pair) {
  const standing write(known, past.write, own);
  const standing read(known, past.read, own);
  const auto has_form = [&](use kind, std::uint64_t flipped) {
    return truth::is_zero((past.read.bits ^ stamp::of(0, 0, kind, 0).bits ^ flipped) &
                          (stamp::kind_bits | stamp::more));
  };
  const truth follows = write.precedes_gang | write.is_own;
  if constexpr (Kind == use::write) {
    const truth is_one = truth::is_zero(past.read.bits & stamp::more);
    const truth is_two = has_form(use::read, pair_bits) | has_form(use::atomic_write, pair_bits);
    const truth passes = (read.precedes_gang & (is_one | is_two)) | (read.is_own & is_one);
    return (~(follows & passes)).then(verdict::doubtful) | verdict::replaces;
  }
  const truth is_one = has_form(Kind, 0) | truth::is_zero(past.read.bits >> 1);
  const truth is_alike = is_one | has_form(Kind, pair_bits);
  const truth replaces = (read.precedes_gang & is_alike) | (read.is_own & is_one);
  const truth pairs = ~replaces & is_one & read.in_gang;
  const truth serves = is_alike & read.may_witness & (may_pair | ~pairs);
  return (~(follows & (replaces | serves))).then(verdict::doubtful) | replaces.then(verdict::replaces) |
         pairs.then(verdict::pairs) | (~write.precedes_gang).then(verdict::personal);
}

/// Of each lane in a run of several.
constexpr std::size_t most_cells = 4;

/// The cells of one lane's access, or those of neighbouring lanes.
struct cell_run {
  cell* cells;
  std::uint64_t* more;
  std::uint8_t* states;
  std::size_t count;
  stamp first;
  unsigned shift;  ///< From a cell's number to its lane's.
  bool may_pair;
};

/// Returns all the verdicts. If one is doubtful, it changes nothing. A cell is for the bytes of a `Unit`.
template <use Kind, class Unit>
[[gnu::always_inline]] inline std::uint64_t settle(const cell_run run, std::size_t count, unsigned shift) {
  constexpr auto usual = static_cast<Unit>(usual_states<sizeof(Unit)>);
  constexpr auto unheeded = static_cast<Unit>(Kind == use::write ? each_byte<sizeof(Unit)>(state::written) : 0);
  Unit unusual = 0;
  for (std::size_t i = 0; i != count; ++i) {
    Unit states = 0;
    std::memcpy(&states, run.states + i * sizeof states, sizeof states);
    unusual |= states ^ usual;
  }
  if ((unusual & ~unheeded) != 0) return verdict::doubtful;

  const quick_bounds known = bounds;
  const truth may_pair = ~truth::is_zero(run.may_pair ? 1 : 0);
  const auto own = [&](std::size_t i) { return stamp{run.first.bits + (i >> shift << stamp::rank_shift)}; };
  std::array<std::uint64_t, most_lanes * most_cells> verdicts;  // NOLINT(*-member-init)
  std::uint64_t all = 0;
  for (std::size_t i = 0; i != count; ++i) all |= verdicts[i] = judge<Kind>(known, run.cells[i], own(i), may_pair);
  if ((all & verdict::doubtful) != 0) return all;

  if constexpr (Kind == use::write) {
    if (unusual != 0) std::memset(run.states, usual & 0xff, count * sizeof usual);
    for (std::size_t i = 0; i != count; ++i) {
      run.cells[i].write = own(i);
      run.cells[i].read = {};
    }
    return all;
  }
  if ((all & (verdict::replaces | verdict::pairs)) == 0) return all;
  const auto has = [&](std::size_t i, std::uint64_t which) { return ~truth::is_zero(verdicts[i] & which); };
  for (std::size_t i = 0; i != count; ++i) {
    const std::uint64_t kept = run.cells[i].read.bits ^ has(i, verdict::pairs).then(pair_bits);
    // This changes nothing, but compilers vectorise only a store of both halves.
    run.cells[i].write.bits = run.cells[i].write.bits | (verdicts[i] & verdict::doubtful);
    run.cells[i].read.bits = kept ^ has(i, verdict::replaces).then(kept ^ own(i).bits);
  }
  if ((all & verdict::pairs) == 0) return all;
  for (std::size_t i = 0; i != count; ++i) run.more[i] ^= has(i, verdict::pairs).then(run.more[i] ^ own(i).bits);
  return all;
}

/// The loops cost far less with a constant count, and most runs are whole gangs with a cell for each lane.
template <use Kind, class Unit>
[[gnu::always_inline]] inline std::uint64_t settle_run(const cell_run& run) {
  if (run.shift != 0 || run.count % 16 != 0) return settle<Kind, Unit>(run, run.count, run.shift);
  return run.count == 32 ? settle<Kind, Unit>(run, 32, 0) : settle<Kind, Unit>(run, 16, 0);
}

template <use Kind, class Unit>
[[gnu::target("avx512f,avx512vl,avx512bw,avx512dq"), gnu::flatten]] std::uint64_t with_avx512(const cell_run& run) {
  return settle_run<Kind, Unit>(run);
}

template <use Kind, class Unit>
[[gnu::target("avx2"), gnu::flatten]] std::uint64_t with_avx2(const cell_run& run) {
  return settle_run<Kind, Unit>(run);
}

template <use Kind, class Unit>
[[gnu::flatten]] std::uint64_t with_baseline(const cell_run& run) {
  return settle_run<Kind, Unit>(run);
}

template <use Kind, class Unit>
std::uint64_t settle_in_vectors(const cell_run& run) {
  static const auto chosen = for_chosen_isa(with_avx512<Kind, Unit>, with_avx2<Kind, Unit>, with_baseline<Kind, Unit>);
  return chosen(run);
}

}  // namespace lockstep::detail::cpu::checked
