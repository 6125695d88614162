// The challenger inside a kernel.
#pragma once

#include <lockstep/field/challenger_state.hpp>
#include <lockstep/field/extension.hpp>
#include <lockstep/field/poseidon2_lanes.hpp>

namespace lockstep::detail {

/// Only the lanes' threads call its members, all of them together. The sponge is in shared memory, and each thread
/// keeps the counts.
template <class F>
class lane_challenger {
 public:
  __device__ lane_challenger(F (&sponge)[16], const challenger_state<F>& state)
      : sponge_(sponge), filled_(state.filled), left_(state.left) {
    if (threadIdx.x < lane_threads) for_own_lanes(16, [&](unsigned lane) { sponge[lane] = state.sponge[lane]; });
  }

  __device__ void observe(const F* elements, unsigned count) {
    sync_lanes();
    while (count != 0) {
      const unsigned taken = lesser(count, rate - filled_);
      // A lane writes only its own element, so the permutation can follow at once.
      for_own_lanes(filled_ + taken, [&](unsigned lane) {
        if (lane >= filled_) sponge_[lane] = elements[lane - filled_];
      });
      elements += taken;
      count -= taken;
      filled_ += taken;
      left_ = 0;
      if (filled_ == rate) turn();
    }
  }

  /// Every thread gets the element.
  __device__ extension<F> sample_extension() {
    extension<F> element;
    sync_lanes();
    for (F& part : element.c) {
      if (left_ == 0) {
        sync_lanes();
        turn();
        sync_lanes();
      }
      part = sponge_[--left_];
    }
    return element;
  }

  __device__ void save(challenger_state<F>& state) const {
    for_own_lanes(16, [&](unsigned lane) { state.sponge[lane] = sponge_[lane]; });
    if (threadIdx.x != 0) return;
    state.filled = filled_;
    state.left = left_;
  }

 private:
  static constexpr unsigned rate = challenger_state<F>::rate;

  __device__ void turn() {
    poseidon2_permute_lanes(sponge_);
    filled_ = 0;
    left_ = rate;
  }

  F (&sponge_)[16];
  unsigned filled_;
  unsigned left_;
};

}  // namespace lockstep::detail
