#include "on_device.hpp"

#include <lockstep/field/lane_challenger.hpp>
#include <lockstep/kernel/buffer.hpp>
#include <lockstep/kernel/grid.hpp>
#include <lockstep/kernel/launch.hpp>

using namespace lockstep;

namespace {

template <class F>
LOCKSTEP_STAGE extension<packed<F>> apply(operation op, const extension<packed<F>>& x, const extension<packed<F>>& y) {
  if (op == operation::add) return x + y;
  if (op == operation::subtract) return x - y;
  return op == operation::multiply ? x * y : inverse(x);
}

template <class F>
__global__ void apply_kernel(operation op, extension<F>* a, const extension<F>* b, std::size_t count) {
  for (const std::size_t pack : grid_items(packs_for(count))) {
    store_packed(a, count, pack, apply<F>(op, load_packed(a, count, pack), load_packed(b, count, pack)));
  }
}

template <class F>
LOCKSTEP_STAGE void permute_alone(F (&state)[16]) {
  poseidon2_permute(state);
}

template <class F>
__global__ void permute_kernel(F* elements, bool in_lanes) {
  F(&state)[16] = *reinterpret_cast<F(*)[16]>(elements);
  if (in_lanes && threadIdx.x < detail::lane_threads) detail::poseidon2_permute_lanes(state);
  if (!in_lanes && threadIdx.x == 0) permute_alone(state);
}

template <class F>
__global__ void advance_kernel(challenger_state<F>* state, const F* observed, unsigned count, extension<F>* sampled) {
  __shared__ F sponge[16];
  detail::lane_challenger<F> transcript(sponge, *state);
  __syncthreads();
  if (threadIdx.x >= detail::lane_threads) return;
  transcript.observe(observed, count);
  if (sampled != nullptr) {
    const extension<F> value = transcript.sample_extension();
    if (threadIdx.x == detail::lane_threads - 1) *sampled = value;
  }
  transcript.save(*state);
}

}  // namespace

template <class F>
std::vector<extension<F>> apply_packed(operation op, const std::vector<extension<F>>& a,
                                       const std::vector<extension<F>>& b) {
  buffer left(a);
  const buffer right(b);
  launch<apply_kernel<F>>({3, 32}, op, left.data(), right.data(), a.size());
  return left.to_host();
}

template <class F>
std::vector<F> permute_on_device(const std::vector<F>& state, bool in_lanes) {
  buffer elements(state);
  launch<permute_kernel<F>>({1, 32}, elements.data(), in_lanes);
  return elements.to_host();
}

template <class F>
extension<F> advance_on_device(challenger<F>& transcript, const std::vector<F>& observed, bool sample) {
  buffer state(std::vector{transcript.state()});
  const buffer elements(observed);
  buffer sampled(std::vector<extension<F>>(1));
  launch<advance_kernel<F>>({1, 32}, state.data(), elements.data(), static_cast<unsigned>(observed.size()),
                            sample ? sampled.data() : nullptr);
  transcript = challenger<F>(state.to_host()[0]);
  return sampled.to_host()[0];
}

template std::vector<extension<koala_bear>> apply_packed(operation, const std::vector<extension<koala_bear>>&,
                                                         const std::vector<extension<koala_bear>>&);
template std::vector<extension<baby_bear>> apply_packed(operation, const std::vector<extension<baby_bear>>&,
                                                        const std::vector<extension<baby_bear>>&);
template std::vector<koala_bear> permute_on_device(const std::vector<koala_bear>&, bool);
template std::vector<baby_bear> permute_on_device(const std::vector<baby_bear>&, bool);
template extension<koala_bear> advance_on_device(challenger<koala_bear>&, const std::vector<koala_bear>&, bool);
template extension<baby_bear> advance_on_device(challenger<baby_bear>&, const std::vector<baby_bear>&, bool);
