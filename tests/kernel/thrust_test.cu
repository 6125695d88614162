#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

#include <lockstep/kernel/thrust.hpp>

#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <boost/test/unit_test.hpp>

BOOST_AUTO_TEST_CASE(thrust_algorithms_run_over_buffers) {
  std::mt19937 random(7);
  std::vector<unsigned> values(10000);
  std::ranges::generate(values, [&] { return static_cast<unsigned>(random() % 1000); });

  const lockstep::buffer input(values);
  BOOST_CHECK_EQUAL(thrust::reduce(device_begin(input), device_end(input)), std::reduce(values.begin(), values.end()));

  const lockstep::stream stream;
  lockstep::buffer<unsigned> sums(values.size());
  thrust::inclusive_scan(lockstep::thrust_on(stream), device_begin(input), device_end(input), device_begin(sums));
  std::inclusive_scan(values.begin(), values.end(), values.begin());
  BOOST_CHECK(sums.to_host(stream) == values);
}
