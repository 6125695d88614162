#include <array>
#include <cstdint>
#include <numeric>
#include <thread>
#include <vector>

#include <boost/test/unit_test.hpp>

#include <lockstep/lockstep.hpp>

#include "support/errors.hpp"

using lockstep::buffer;
using lockstep::cover;
using lockstep::launch;

namespace launch_test {

__global__ void square(unsigned* out, unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = i * i;
}

template <class T>
__global__ void count(T* total, T step) {
  step += step;  // Each thread has its own copy.
  atomicAdd(total, step);
}

__global__ void number_threads(unsigned* out) {
  const unsigned block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
  const unsigned thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  const unsigned number = block * blockDim.x * blockDim.y * blockDim.z + thread;
  out[number] += number;
}

__global__ void visit(unsigned* visits, std::size_t n) {
  for (const std::size_t i : lockstep::grid_items(n)) ++visits[i];
}

__global__ void note_last_block(unsigned* out) {
  if (blockIdx.x == gridDim.x - 1) out[threadIdx.x] = blockIdx.x + threadIdx.x;
}

__global__ void give_up() { __trap(); }

template <class T>
buffer<T> zeros(std::size_t size) {
  buffer<T> values(size);
  values.zero();
  return values;
}

void fill_by_lambda(buffer<int>& out, int scale, lockstep::stream_view stream) {
  launch(cover(out.size(), 96).on(stream), [data = out.data(), size = out.size(), scale] __device__() {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < size) data[i] = scale * static_cast<int>(i);
  });
}

BOOST_AUTO_TEST_SUITE(launches)

BOOST_AUTO_TEST_CASE(cover_reaches_every_item_and_no_more) {
  for (const unsigned n : {1U, 255U, 256U, 257U, 1000U}) {
    auto out = zeros<unsigned>(n + 1);
    launch<square>(cover(n), out.data(), n);
    std::vector<unsigned> expected(n + 1);
    for (unsigned i = 0; i < n; ++i) expected[i] = i * i;
    BOOST_CHECK(out.to_host() == expected);
  }
}

BOOST_AUTO_TEST_CASE(a_captured_launch_runs_with_its_graph) {
  auto total = zeros<int>(1);
  const lockstep::stream stream;
  auto* const handle = static_cast<cudaStream_t>(lockstep::stream_view(stream).handle(lockstep::current_backend()));
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  BOOST_REQUIRE_EQUAL(cudaStreamBeginCapture(handle, cudaStreamCaptureModeGlobal), cudaSuccess);
  for (const int step : {1, 10}) launch<count<int>>(cover(64, 64).on(stream), total.data(), step);
  BOOST_REQUIRE_EQUAL(cudaStreamEndCapture(handle, &graph), cudaSuccess);
  BOOST_REQUIRE_EQUAL(cudaGraphInstantiate(&executable, graph), cudaSuccess);
  BOOST_CHECK_EQUAL(cudaGraphDestroy(graph), cudaSuccess);
  BOOST_CHECK_EQUAL(total.to_host()[0], 0);
  for (int i = 0; i < 3; ++i) BOOST_CHECK_EQUAL(cudaGraphLaunch(executable, handle), cudaSuccess);
  BOOST_CHECK_EQUAL(total.to_host()[0], 3 * 64 * 22);
  BOOST_CHECK_EQUAL(cudaGraphExecDestroy(executable), cudaSuccess);
}

BOOST_AUTO_TEST_CASE(covering_nothing_does_nothing) {
  auto total = zeros<int>(1);
  launch<count<int>>(cover(0), total.data(), 1);
  BOOST_CHECK_EQUAL(total.to_host()[0], 0);
}

BOOST_AUTO_TEST_CASE(arguments_convert_and_are_copied_for_each_thread) {
  auto total = zeros<unsigned long long>(1);
  launch<count<unsigned long long>>({5, 70}, total.data(), short{3});
  BOOST_CHECK_EQUAL(total.to_host()[0], 5 * 70 * 6);
}

BOOST_AUTO_TEST_CASE(three_dimensions_run_each_thread_once) {
  std::vector<unsigned> expected(std::size_t{3} * 5 * 2 * 7 * 3 * 4);
  std::iota(expected.begin(), expected.end(), 0U);
  auto out = zeros<unsigned>(expected.size());
  launch<number_threads>({dim3(3, 5, 2), dim3(7, 3, 4)}, out.data());
  BOOST_CHECK(out.to_host() == expected);
}

BOOST_AUTO_TEST_CASE(a_grid_may_have_millions_of_blocks) {
  auto out = zeros<unsigned>(2);
  launch<note_last_block>({1100000, 2}, out.data());
  BOOST_CHECK(out.to_host() == (std::vector<unsigned>{1099999, 1100000}));
}

BOOST_AUTO_TEST_CASE(grid_items_visits_each_item_once_in_any_shape) {
  for (const std::size_t n : {1, 6, 1000, 70001}) {
    for (const auto& shape : {lockstep::resident<visit>(n), {1, 1}, {7, 33}, {dim3(2, 3, 2), dim3(4, 2, 3)}}) {
      auto visits = zeros<unsigned>(n);
      launch<visit>(shape, visits.data(), n);
      BOOST_CHECK(visits.to_host() == std::vector<unsigned>(n, 1));
    }
  }
}

BOOST_AUTO_TEST_CASE(host_threads_launch_lambdas_at_the_same_time) {
  std::array<std::vector<int>, 6> results;
  {
    std::vector<std::jthread> threads;
    for (int t = 0; t < 6; ++t) {
      threads.emplace_back([&results, t, variant = lockstep::current_variant()] {
        const lockstep::use_variant scope(variant);
        const lockstep::stream stream;
        buffer<int> out(5000);
        for (int scale = 0; scale <= 20 + t; ++scale) fill_by_lambda(out, scale, stream);
        results.at(t) = out.to_host(stream);
      });
    }
  }
  for (int t = 0; t < 6; ++t) {
    std::vector<int> expected(5000);
    for (int i = 0; i < 5000; ++i) expected[i] = (20 + t) * i;
    BOOST_CHECK(results.at(t) == expected);
  }
}

BOOST_AUTO_TEST_CASE(a_refused_launch_names_its_code_backend_kernel_and_place) {
  const auto failure = error_from([] { launch<count<int>>({1, 1025}, nullptr, 1); });
  const unsigned line = __LINE__ - 1;
  BOOST_CHECK_EQUAL(failure.code(), std::error_code(cudaErrorInvalidValue, lockstep::cuda_category()));
  BOOST_CHECK(failure.backend() == lockstep::current_backend());
#ifdef __clang__
  BOOST_CHECK_EQUAL(failure.kernel(), "launch_test::count");
#else
  BOOST_CHECK_EQUAL(failure.kernel(), "launch_test::count<int>");
#endif
  BOOST_CHECK_EQUAL(failure.where().line(), line);
  BOOST_CHECK(mentions(failure, "launch_test.cu:" + std::to_string(line)));
  BOOST_CHECK_EQUAL(cudaGetLastError(), cudaSuccess);
}

BOOST_AUTO_TEST_CASE(both_backends_refuse_the_same_shapes) {
  const std::vector<lockstep::launch_config> shapes{
      {1, 0}, {1, dim3(1, 1, 65)}, {1, dim3(32, 33)}, {dim3(1, 65536), 1}, {0x80000000U, 1}, {1, 1, 49153}};
  for (const auto& shape : shapes) {
    BOOST_CHECK_EQUAL(error_from([&] { launch<square>(shape, nullptr, 0U); }).code().value(), cudaErrorInvalidValue);
  }
  const lockstep::launch_config too_many{.grid = 1000000, .block = 32, .cooperative = true};
  BOOST_CHECK_EQUAL(error_from([&] { launch<square>(too_many, nullptr, 0U); }).code().value(),
                    cudaErrorCooperativeLaunchTooLarge);
  BOOST_CHECK(error_from([] { cover(std::size_t{1} << 60); }).code() == lockstep::errc::bad_input);
}

// A fault spoils the process, so CTest runs this case by itself.
BOOST_AUTO_TEST_CASE(a_fault_names_its_launch_and_is_sticky, *boost::unit_test::disabled()) {
  launch<give_up>({4, 64});
  const auto failure = error_from([] { lockstep::synchronize(); });
  BOOST_CHECK_EQUAL(failure.code().value(), cudaErrorLaunchFailure);
  BOOST_CHECK_EQUAL(failure.kernel(), "launch_test::give_up");
  BOOST_CHECK(mentions(failure, "sticky"));
  BOOST_CHECK_EQUAL(error_from([] { return buffer<int>(1); }).code().value(), cudaErrorLaunchFailure);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(buffers)

BOOST_AUTO_TEST_CASE(values_make_the_round_trip) {
  const std::vector<double> values{1.5, -2, 1e300};
  buffer first(values);
  BOOST_CHECK_EQUAL(reinterpret_cast<std::uintptr_t>(first.data()) % 256, 0);
  const buffer<double> second = std::move(first);
  BOOST_CHECK(second.to_host() == values);
  BOOST_CHECK(buffer<int>(0).to_host().empty());
}

BOOST_AUTO_TEST_CASE(a_copy_of_the_wrong_size_is_refused) {
  buffer<int> values(3);
  BOOST_CHECK(error_from([&] { values.copy_from(std::vector<int>(4)); }).code() == lockstep::errc::bad_input);
}

BOOST_AUTO_TEST_CASE(the_next_call_works_after_an_impossible_allocation) {
  for (const std::size_t size : {std::size_t{1} << 45, std::size_t{1} << 62}) {
    BOOST_CHECK_EQUAL(error_from([&] { return buffer<double>(size); }).code().value(), cudaErrorMemoryAllocation);
    BOOST_CHECK(zeros<int>(2).to_host() == std::vector<int>(2));
  }
}

BOOST_AUTO_TEST_CASE(a_stream_of_the_other_backend_is_refused) {
  using lockstep::backend;
  const lockstep::stream_view foreign(lockstep::current_backend() == backend::cpu ? backend::cuda : backend::cpu,
                                      nullptr);
  BOOST_CHECK(mentions(error_from([&] { launch<square>(cover(1).on(foreign), nullptr, 0U); }), "the stream belongs"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace launch_test
