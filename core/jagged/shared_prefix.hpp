// The prefix that all columns share in the rounds of the current prefix sum.
#pragma once

#include "layer.hpp"

namespace lockstep::jagged::detail {

/// Lives in shared memory. It is prepared `Ahead` rounds early, for all values of the bits that are then still unbound.
template <class F, unsigned Ahead>
class shared_prefix {
 public:
  using values = state_values<extension<F>>;

  /// Finds the prefixes after `layer`, while the challenges of the `Ahead` layers before are not yet known. `earlier`
  /// is the challenge before those. The block's last threads do it, as the first are busy with the challenger.
  LOCKSTEP_STAGE void prepare(unsigned layer, const layer_weights<F>& weights, const extension<F>& b,
                              const extension<F>& earlier) {
    for (unsigned corner = blockDim.x - 1 - threadIdx.x; corner < corners; corner += blockDim.x) {
      values before{{extension<F>::one(), {}}, {}};
      if (layer > 0) {
        const values* const known = corners_[(layer - 1) % 2] + corner / 2;
        before = between(known[0], known[corners / 2], earlier);
      }
      corners_[layer % 2][corner] = step_forward<extension<F>>({weights, 0 - corner % 2}, before).at(b);
    }
  }

  /// How the prefix after `layer` changes as that layer's bit goes from 0 to 1. Of the `Ahead` layers before, the
  /// first is bound to `challenge`, and the others to `later_bits`.
  [[nodiscard]] __device__ __forceinline__ values slope(unsigned layer, const extension<F>& challenge,
                                                        unsigned later_bits = 0) const {
    const auto rise = [](const auto& zero, const auto& one) { return one - zero; };
    const values* const known = corners_[layer % 2] + 2 * later_bits;
    return between(zip(known[0], known[1], rise), zip(known[corners / 2], known[corners / 2 + 1], rise), challenge);
  }

 private:
  static constexpr unsigned corners = 2U << Ahead;

  template <class Combine>
  __device__ __forceinline__ static values zip(const values& a, const values& b, Combine combine) {
    return {{combine(a.not_less[0], b.not_less[0]), combine(a.not_less[1], b.not_less[1])},
            {combine(a.less[0], b.less[0]), combine(a.less[1], b.less[1])}};
  }

  __device__ __forceinline__ static values between(const values& a, const values& b, const extension<F>& at) {
    return zip(a, b, [&](const auto& zero, const auto& one) { return zero + (one - zero) * at; });
  }

  values corners_[2][corners];  ///< By the layer's parity, and those bits, with the layer's own as the lowest.
};

}  // namespace lockstep::jagged::detail
