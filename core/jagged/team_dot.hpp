// Inner products of blocks of base elements with one block of weights, by a team of threads.
#pragma once

#include <lockstep/field/planes.hpp>
#include <lockstep/field/product_sum.hpp>
#include <lockstep/kernel/grid.hpp>

namespace lockstep::jagged::detail {

using lockstep::detail::team_threads;

/// The `grid_items` for `tasks` tasks of a team each. Some at the end are spare, to fill a warp.
LOCKSTEP_INLINE constexpr std::size_t team_items(std::size_t tasks) { return (tasks * team_threads + 31) / 32 * 32; }

/// Adds the products for the words that fall to team member `member`. `length` is a multiple of 32.
/// `load(block, word, packs)` reads a run.
template <class F, unsigned Blocks, class Load>
__device__ __forceinline__ void add_products(lockstep::detail::product_sum<F> (&sums)[Blocks],
                                             lockstep::detail::planes<F> weights, unsigned length, unsigned member,
                                             Load load) {
  using lockstep::detail::run_packs;
  using lockstep::detail::run_words;
  LOCKSTEP_UNROLL_TWICE
  for (unsigned first = 0; first < length; first += team_threads * run_words) {
    const unsigned word = first + member * run_words;
    extension<packed<F>> factor[run_packs];
    weights.load(word, factor);
    LOCKSTEP_UNROLL
    for (unsigned block = 0; block < Blocks; ++block) {
      lockstep::detail::pack_word words[run_packs];
      load(block, word, words);
      LOCKSTEP_UNROLL
      for (unsigned pack = 0; pack < run_packs; pack += 2) {
        sums[block].add(words[pack], factor[pack], words[pack + 1], factor[pack + 1]);
      }
    }
  }
}

/// The sum over all places of the packs of all a team's threads. A warp's threads call it together.
template <class F>
__device__ __forceinline__ extension<F> team_total(const extension<packed<F>>& own) {
  const auto add = [](std::uint32_t a, std::uint32_t b) {
    return (F::from_montgomery(a) + F::from_montgomery(b)).montgomery();
  };
  extension<F> total;
  LOCKSTEP_UNROLL
  for (unsigned k = 0; k < 4; ++k) {
    total.c[k] =
        F::from_montgomery(lockstep::detail::team_sum(lockstep::detail::sum_of<F>(own.c[k]).montgomery(), add));
  }
  return total;
}

}  // namespace lockstep::jagged::detail
