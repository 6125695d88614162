// Keeps the multiples of 3 and sums them, with a warp's votes and shuffles. A warp has 32 lanes on the CPU too.
#include <algorithm>
#include <iostream>
#include <vector>

#include <lockstep/lockstep.hpp>

struct tally {
  unsigned kept;
  unsigned sum;
};

__global__ void keep_multiples(unsigned n, unsigned* out, tally* total) {
  constexpr unsigned all_lanes = 0xffffffff;
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned lane = threadIdx.x % 32;
  const bool keep = i < n && i % 3 == 0;  // No early return: every lane takes part below.

  // Lane 0 reserves room for the whole warp, and each lane counts the keepers before it.
  const unsigned keepers = __ballot_sync(all_lanes, keep);
  const unsigned reserved = lane == 0 ? atomicAdd(&total->kept, __popc(keepers)) : 0;
  const unsigned start = __shfl_sync(all_lanes, reserved, 0);
  if (keep) out[start + __popc(keepers & ((1U << lane) - 1))] = i;

  unsigned sum = keep ? i : 0;
  for (unsigned distance = 16; distance > 0; distance /= 2) sum += __shfl_down_sync(all_lanes, sum, distance);
  if (lane == 0) atomicAdd(&total->sum, sum);
}

int main() {
  lockstep::buffer<unsigned> out(334);
  lockstep::buffer<tally> total(1);
  total.zero();
  lockstep::launch<keep_multiples>(lockstep::cover(1000), 1000u, out.data(), total.data());

  const tally found = total.to_host()[0];
  std::cout << found.kept << " multiples of 3, with the sum " << found.sum << '\n';

  std::vector<unsigned> kept = out.to_host();
  std::sort(kept.begin(), kept.end());  // Warps finish in any order.
  for (unsigned i = 0; i < kept.size(); ++i) {
    if (kept[i] != 3 * i) return 1;
  }
  return found.kept == 334 && found.sum == 166833 ? 0 : 1;
}
