// Threads that wait for each other: barriers, warps and spin loops.
#include <numeric>
#include <vector>

#include <boost/test/unit_test.hpp>

#include <lockstep/lockstep.hpp>

#include "support/errors.hpp"

using lockstep::buffer;
using lockstep::launch;

namespace cooperation_test {

constexpr unsigned all_lanes = 0xffffffff;

__global__ void reverse(unsigned* values) {
  auto* tile = lockstep::dynamic_shared<unsigned>();
  const unsigned threads = blockDim.x * blockDim.y;
  const unsigned t = threadIdx.x + blockDim.x * threadIdx.y;
  tile[t] = values[blockIdx.x * threads + t];
  __syncthreads();
  values[blockIdx.x * threads + threadIdx.x + blockDim.x * threadIdx.y] = tile[threads - 1 - t];
}

/// Block b keeps the threads from 13 b on, and block 0 reaches no barrier.
__global__ void count_late_threads(unsigned* counts) {
  if (blockIdx.x == 0 || threadIdx.x < 13 * blockIdx.x) return;
  __shared__ unsigned total;
  if (threadIdx.x == blockDim.x - 1) total = 0;
  __syncthreads();
  atomicAdd(&total, 1U);
  const int odd = __syncthreads_count(static_cast<int>(threadIdx.x % 2));
  if (threadIdx.x == blockDim.x - 1) counts[blockIdx.x] = 1000 * total + static_cast<unsigned>(odd);
}

/// The even lanes sum among themselves, while the odd lanes do something else.
__global__ void sum_divergently(double* out) {
  double value = threadIdx.x;
  if (threadIdx.x % 2 == 0) {
    for (int distance = 2; distance < 32; distance *= 2) value += __shfl_xor_sync(0x55555555, value, distance);
  } else {
    value = __reduce_max_sync(0xaaaaaaaa, threadIdx.x);
  }
  out[threadIdx.x] = value + __shfl_sync(all_lanes, value, 1);
}

/// Each thread waits for the next, so the last must be let run first.
__global__ void count_down(unsigned* order) {
  __shared__ unsigned finished;
  if (threadIdx.x == 0) finished = 0;
  __syncthreads();
  while (atomicAdd(&finished, 0U) != blockDim.x - 1 - threadIdx.x) {
  }
  order[threadIdx.x] = atomicAdd(&finished, 1U);
}

__global__ void meet_all_blocks(unsigned* arrived, unsigned* seen) {
  atomicAdd(arrived, 1U);
  while (atomicAdd(arrived, 0U) < gridDim.x * blockDim.x) {
  }
  atomicAdd(seen, 1U);
}

__global__ void use_large_frames(unsigned* out, unsigned stride) {
  constexpr unsigned words = 16384;
  unsigned local[words];
  for (unsigned i = 0; i < words; ++i) local[i * stride % words] = threadIdx.x + i;
  __syncthreads();
  out[threadIdx.x] = local[stride];
}

__global__ void trap_before_a_barrier() {
  __syncthreads();
  if (threadIdx.x == 70) __trap();
  __syncthreads();
}

BOOST_AUTO_TEST_SUITE(cooperation)

BOOST_AUTO_TEST_CASE(a_barrier_orders_shared_memory) {
  for (const dim3 block : {dim3(1), dim3(33), dim3(5, 9), dim3(1024)}) {
    const unsigned threads = block.x * block.y;
    std::vector<unsigned> values(std::size_t{3} * threads);
    std::iota(values.begin(), values.end(), 0U);
    buffer on_device(values);
    launch<reverse>({3, block, threads * sizeof(unsigned)}, on_device.data());
    for (unsigned& value : values) value = value / threads * threads + (threads - 1 - value % threads);
    BOOST_CHECK(on_device.to_host() == values);
  }
}

BOOST_AUTO_TEST_CASE(threads_that_have_returned_count_as_arrived) {
  buffer<unsigned> counts(5);
  counts.zero();
  launch<count_late_threads>({5, 100}, counts.data());
  BOOST_CHECK(counts.to_host() == (std::vector<unsigned>{0, 87044, 74037, 61031, 48024}));
}

BOOST_AUTO_TEST_CASE(parts_of_a_warp_exchange_separately) {
  buffer<double> out(64);
  launch<sum_divergently>({1, 64}, out.data());
  const std::vector<double> values = out.to_host();
  for (unsigned t = 0; t < 64; ++t) {
    const double even_sum = t < 32 ? 240 : 752;
    const double odd_max = t < 32 ? 31 : 63;
    BOOST_CHECK_EQUAL(values[t], (t % 2 == 0 ? even_sum : odd_max) + odd_max);
  }
}

BOOST_AUTO_TEST_CASE(a_spinning_thread_lets_the_others_run) {
  buffer<unsigned> order(40);
  launch<count_down>({1, 40}, order.data());
  std::vector<unsigned> expected(40);
  std::iota(expected.rbegin(), expected.rend(), 0U);
  BOOST_CHECK(order.to_host() == expected);
}

BOOST_AUTO_TEST_CASE(the_blocks_of_a_cooperative_launch_run_together) {
  buffer<unsigned> counters(2);
  counters.zero();
  launch<meet_all_blocks>({.grid = 2, .block = 48, .cooperative = true}, counters.data(), counters.data() + 1);
  BOOST_CHECK(counters.to_host() == (std::vector<unsigned>{96, 96}));
}

BOOST_AUTO_TEST_CASE(local_arrays_survive_a_barrier) {
  buffer<unsigned> out(8);
  launch<use_large_frames>({1, 8}, out.data(), 5U);
  BOOST_CHECK(out.to_host() == (std::vector<unsigned>{1, 2, 3, 4, 5, 6, 7, 8}));
}

// A fault spoils the process, so CTest runs this case by itself.
BOOST_AUTO_TEST_CASE(a_fault_cancels_the_threads_at_a_barrier, *boost::unit_test::disabled()) {
  launch<trap_before_a_barrier>({4, 128});
  BOOST_CHECK_EQUAL(error_from([] { lockstep::synchronize(); }).code().value(), cudaErrorLaunchFailure);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cooperation_test
