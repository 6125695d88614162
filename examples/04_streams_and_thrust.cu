// Two streams each fill a buffer with a lambda, and sum it with Thrust: its CUDA system on a GPU, OpenMP on a CPU.
#include <iostream>

#include <lockstep/kernel/thrust.hpp>
#include <lockstep/lockstep.hpp>

#include <thrust/reduce.h>

constexpr unsigned n = 1000;

void fill_with_progression(lockstep::buffer<unsigned>& values, unsigned first, lockstep::stream_view stream) {
  unsigned* const out = values.data();
  lockstep::launch(lockstep::cover(n).on(stream), [=] __device__() {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = first + 2 * i;
  });
}

unsigned sum(const lockstep::buffer<unsigned>& values, lockstep::stream_view stream) {
  return thrust::reduce(lockstep::thrust_on(stream), device_begin(values), device_end(values));
}

int main() {
  const lockstep::stream left, right;
  lockstep::buffer<unsigned> odd(n), even(n);
  fill_with_progression(odd, 1, left);  // On a GPU, the two may overlap.
  fill_with_progression(even, 2, right);

  const unsigned odd_sum = sum(odd, left);  // Runs after the stream's earlier work.
  const unsigned even_sum = sum(even, right);
  std::cout << "odd numbers: " << odd_sum << ", even numbers: " << even_sum << '\n';
  return odd_sum == n * n && even_sum == n * (n + 1) ? 0 : 1;
}
