#include "floors.hpp"

#include <lockstep/field/poseidon2_lanes.hpp>

using lockstep::koala_bear;
using lockstep::detail::lane_threads;

namespace {

__global__ void permute(koala_bear* elements, unsigned count) {
  __shared__ koala_bear sponge[16];
  lockstep::detail::for_own_lanes(16, [&](unsigned i) { sponge[i] = elements[i]; });
  for (unsigned turn = 0; turn < count; ++turn) lockstep::detail::poseidon2_permute_lanes(sponge);
  lockstep::detail::for_own_lanes(16, [&](unsigned i) { elements[i] = sponge[i]; });
}

}  // namespace

void permute_in_a_row(lockstep::buffer<koala_bear>& sponge, unsigned count) {
  lockstep::launch<permute>({1, lane_threads}, sponge.data(), count);
  lockstep::synchronize();
}
