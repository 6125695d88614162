// A histogram: the threads of a block count in shared memory, meet at barriers, and add their counts to the total.
#include <iostream>
#include <vector>

#include <lockstep/lockstep.hpp>

constexpr unsigned bins = 16;

__global__ void histogram(const unsigned* values, std::size_t count, unsigned* totals) {
  __shared__ unsigned counts[bins];
  for (unsigned bin = threadIdx.x; bin < bins; bin += blockDim.x) counts[bin] = 0;
  __syncthreads();

  // grid_items shares out the loop in the order that suits the backend.
  for (const std::size_t i : lockstep::grid_items(count)) atomicAdd(&counts[values[i] % bins], 1);
  __syncthreads();

  for (unsigned bin = threadIdx.x; bin < bins; bin += blockDim.x) atomicAdd(&totals[bin], counts[bin]);
}

int main() {
  std::vector<unsigned> values(100000);
  std::vector<unsigned> expected(bins);
  for (unsigned i = 0; i < values.size(); ++i) {
    values[i] = i * i / 7;
    ++expected[values[i] % bins];
  }

  const lockstep::buffer input(values);
  lockstep::buffer<unsigned> totals(bins);
  totals.zero();
  // resident picks the shape: many threads on a GPU, one for each core on a CPU. The kernel is right in any shape.
  lockstep::launch<histogram>(lockstep::resident<histogram>(input.size()), input.data(), input.size(), totals.data());

  const std::vector<unsigned> found = totals.to_host();
  std::cout << found[0] << " values are multiples of " << bins << '\n';
  return found == expected ? 0 : 1;
}
