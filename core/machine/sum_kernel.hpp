// The rounds of a machine's sum that bind one input, as one stage.
//
// A term's polynomial in a round is weight * sel(bit, T) * H(T), where H, the machine's value, is linear. H at 0 and at
// 1 comes from the weights that reach the round's layer (the prefix), and those that accept after it (the suffix). One
// sweep backwards gives the suffixes for all of the stage.
#pragma once

#include "../sumcheck/rounds.hpp"
#include "weighted_moves.hpp"

namespace lockstep::machine::detail {

using sumcheck::detail::round_job;

template <class F>
struct sum_job {
  /// What a term keeps between rounds: H at 0 and 1; for each state, its prefix, the next one at 0 and 1, and its
  /// suffixes.
  static constexpr unsigned value_slots = 2;
  static constexpr unsigned prefix_slots = 3;

  weighted_moves<F> graph;
  const std::uint64_t* words;  ///< By list and term.
  unsigned lists;              ///< Those not yet bound. The stage binds the last of them.
  unsigned terms;
  extension<F>* weights;  ///< By term. They take in each challenge's factor.
  extension<F>* scratch;
  std::size_t slot_stride;
};

template <class F>
class sum_term {
  using element = extension<F>;

 public:
  __device__ sum_term(const sum_job<F>& job, std::size_t term) : job_(job), graph_(job.graph), term_(term) {}

  __device__ __forceinline__ void sweep() const {
    for (unsigned state = 0; state < graph_.states; ++state) {
      prefix(state) = graph_.starting(state);
      suffix(graph_.layers - 1, state) = graph_.accepting[state];
    }
    for (unsigned layer = graph_.layers - 1; layer > 0; --layer) {
      const unsigned own = pattern(layer);
      for (unsigned state = 0; state < graph_.states; ++state) {
        suffix(layer - 1, state) =
            graph_.flowing(flow::backward, layer, own, state, [&](unsigned to) { return suffix(layer, to); });
      }
    }
  }

  __device__ __forceinline__ void bind_weight(unsigned layer, const element& challenge) const {
    job_.weights[term_] = job_.weights[term_] * (own_bit(layer) ? challenge : element::one() - challenge);
  }

  /// Adds the polynomial of the round that binds bit `layer`, after binding the bit before to `last_challenge`.
  __device__ __forceinline__ void add_to(element (&sums)[3], unsigned layer, const element& last_challenge) const {
    if (layer != 0) bind_weight(layer - 1, last_challenge);
    if (layer < graph_.layers) {
      for (unsigned state = 0; state < graph_.states && layer != 0; ++state) {
        prefix(state) = between(next_prefix(0, state), next_prefix(1, state), last_challenge);
      }
      step(layer);
    } else {
      value(0) = value(1) = between(value(0), value(1), last_challenge);  // The machine does not read this bit.
    }
    // (1 - T) (v + T d) where the bit is 0, and T (v + T d) where it is 1.
    const element v = value(0) * job_.weights[term_];
    const element d = (value(1) - value(0)) * job_.weights[term_];
    const bool bit = own_bit(layer);
    sums[0] = sums[0] + (bit ? element{} : v);
    sums[1] = sums[1] + (bit ? v : d - v);
    sums[2] = sums[2] + (bit ? d : -d);
  }

 private:
  __device__ __forceinline__ static element between(const element& zero, const element& one, const element& at) {
    return zero + (one - zero) * at;
  }

  __device__ __forceinline__ void step(unsigned layer) const {
    const unsigned others = pattern(layer) & ~1U;
    LOCKSTEP_ROLLED
    for (unsigned bit = 0; bit < 2; ++bit) {
      element accepted{};
      for (unsigned state = 0; state < graph_.states; ++state) {
        const element after = suffix(layer, state);
        const element reaching =
            graph_.flowing(flow::forward, layer, others | bit, state, [&](unsigned from) { return prefix(from); });
        next_prefix(bit, state) = reaching;
        accepted = accepted + reaching * after;
      }
      value(bit) = accepted;
    }
  }

  [[nodiscard]] __device__ unsigned bit_of(unsigned list, unsigned layer) const {
    return static_cast<unsigned>(job_.words[std::size_t{list} * job_.terms + term_] >> layer & 1);
  }

  [[nodiscard]] __device__ bool own_bit(unsigned layer) const { return bit_of(job_.lists - 1, layer) != 0; }

  [[nodiscard]] __device__ unsigned pattern(unsigned layer) const {
    unsigned bits = 0;
    for (unsigned list = 0; list < job_.lists; ++list) bits = 2 * bits + bit_of(list, layer);
    return bits;
  }

  [[nodiscard]] __device__ element& value(unsigned slot) const { return job_.scratch[slot * job_.slot_stride + term_]; }
  [[nodiscard]] __device__ element& of_state(unsigned slot, unsigned state) const {
    return value(sum_job<F>::value_slots + slot * graph_.states + state);
  }
  [[nodiscard]] __device__ element& prefix(unsigned state) const { return of_state(0, state); }
  [[nodiscard]] __device__ element& next_prefix(unsigned bit, unsigned state) const { return of_state(1 + bit, state); }
  [[nodiscard]] __device__ element& suffix(unsigned layer, unsigned state) const {
    return of_state(sum_job<F>::prefix_slots + layer, state);
  }

  const sum_job<F>& job_;
  const weighted_moves<F>& graph_;
  std::size_t term_;
};

template <class F>
LOCKSTEP_STAGE void add_terms(const sum_job<F>& job, unsigned layer, sumcheck::detail::round_exchange<F>& exchange) {
  const extension<F> last_challenge = exchange.challenge;
  extension<F> sums[3]{};
  for (const std::size_t number : grid_items(job.terms)) {
    const sum_term<F> term(job, number);
    if (layer == 0) term.sweep();
    term.add_to(sums, layer, last_challenge);
  }
  // Terms differ in their moves, so they make no packs.
  const extension<packed<F>> packs[3]{load_packed(sums, 1, 0), load_packed(sums + 1, 1, 0),
                                      load_packed(sums + 2, 1, 0)};
  exchange.sum.add(packs);
}

template <class F>
__global__ void __launch_bounds__(sumcheck::detail::max_block_threads, 1)
    sum_rounds(const sum_job<F> job, const round_job<F> rounds) {
  __shared__ sumcheck::detail::round_exchange<F> exchange;
  auto transcript = exchange.open(rounds);
  __syncthreads();
  for (unsigned round = rounds.first; round < rounds.end; ++round) {
    add_terms(job, round - rounds.stage_first, exchange);
    __syncthreads();
    exchange.draw(rounds, round, transcript);
    __syncthreads();
  }
  exchange.close(rounds, transcript);
  if (!rounds.ends_stage()) return;
  for (const std::size_t number : grid_items(job.terms)) {
    sum_term<F>(job, number).bind_weight(rounds.end - 1 - rounds.stage_first, exchange.challenge);
  }
}

}  // namespace lockstep::machine::detail
