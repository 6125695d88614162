// Runs as each variant.
#include <numeric>
#include <thread>

#include <boost/test/unit_test.hpp>
#include "sample.hpp"

#include "support.hpp"

using lockstep::buffer;
using lockstep::errc;
using lockstep::launch;

int allow_shared(const void* kernel, int bytes);

namespace {

const rtc::cuda_program& sample_program() {
  static const auto* const program = [] {
    const sandbox place;
    return new rtc::cuda_program(sample());
  }();
  return *program;
}

struct span {
  int begin, end;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(kernels)

BOOST_AUTO_TEST_CASE(a_template_is_found_by_its_name) {
  buffer<float> real(1);
  buffer<std::int64_t> whole(1);
  launch(sample_program().kernel("k<float>"), {1, 1}, real.data(), 1.25F);
  launch(sample_program().kernel("k<std::int64_t>"), {1, 1}, whole.data(), 1L << 40);
  BOOST_CHECK_EQUAL(real.to_host()[0], 3.5F);
  BOOST_CHECK_EQUAL(whole.to_host()[0], (1L << 41) + 1);
  BOOST_CHECK_EQUAL(sample_program().lowered_name("k<float>"), "_Z1kIfEvPT_S0_");
  BOOST_CHECK_EQUAL(sample_program().lowered_name("squares"), "squares");
  BOOST_CHECK_EQUAL(sample_program().log(), "");

  const lockstep::error unlisted = error_from([] { return sample_program().kernel("k<int>"); });
  BOOST_CHECK(unlisted.code() == errc::bad_input && mentions(unlisted, "'k<int>'") && mentions(unlisted, "'k<float>'"));
}

BOOST_AUTO_TEST_CASE(barriers_warps_and_shared_memory_work_from_many_host_threads) {
  constexpr unsigned threads = 96;
  std::vector<std::uint32_t> values(7 * threads);
  std::iota(values.begin(), values.end(), 5U);
  std::uint32_t expected = 0;
  for (unsigned i = 0; i < values.size(); ++i) expected += values[i] * (threads - 1 - i % threads);

  const rtc::cuda_program& program = sample_program();
  std::vector<std::uint32_t> totals(4);
  {
    std::vector<std::jthread> users;
    for (std::uint32_t& result : totals) {
      users.emplace_back([&, chosen = lockstep::current_variant()] {
        const lockstep::use_variant scope(chosen);
        const lockstep::stream queue;
        const buffer in(values);
        buffer<std::uint32_t> total(1);
        total.zero(queue);
        launch(program.kernel("sums::by_blocks"), {7, threads, 4 * threads, queue}, in.data(), total.data());
        result = total.to_host(queue)[0];
      });
    }
  }
  BOOST_CHECK(totals == std::vector(4, expected));
}

BOOST_AUTO_TEST_CASE(the_code_is_for_the_chosen_backend) {
  BOOST_CHECK_EQUAL(sample_program().cubin().empty(), lockstep::current_backend() == lockstep::backend::cpu);
}

BOOST_AUTO_TEST_CASE(a_resident_shape_covers_the_items) {
  using F = lockstep::koala_bear;
  std::vector<F> values;
  for (std::uint32_t i = 0; i < 1000; ++i) values.push_back(F::from_canonical(i));
  buffer on_device(values);
  const rtc::kernel squares = sample_program().kernel("squares");
  lockstep::launch_config shape = lockstep::resident(squares, values.size());
  shape.cooperative = true;
  launch(squares, shape, on_device.data(), values.size());
  launch(squares, lockstep::cover(0), on_device.data(), values.size());
  values = on_device.to_host();
  for (std::uint32_t i = 0; i < 1000; ++i) BOOST_CHECK_EQUAL(values[i].canonical(), i * i);
}

BOOST_AUTO_TEST_CASE(arguments_are_checked) {
  buffer<int> out(1);
  const rtc::kernel mixed = sample_program().kernel("mixed");
  const auto refused = [&](const char* cause, auto... arguments) {
    const lockstep::error failure = error_from([&] { launch(mixed, {1, 1}, arguments...); });
    BOOST_CHECK_MESSAGE(failure.code() == errc::bad_input && mentions(failure, cause), failure.what());
  };
  refused("mixed takes 4 arguments, but was given 1", out.data());
  refused("an integer of 1 bytes as argument 3, but was given an integer of 4", out.data(), span{}, 1, nullptr);
  refused("an object of 8 bytes as argument 2, but was given a floating-point", out.data(), 1.0, 'a', nullptr);
  refused("a pointer of 8 bytes as argument 1, but was given an integer", 0L, span{}, 'a', nullptr);
  launch(mixed, {1, 1}, out.data(), span{3, 10}, char{20}, nullptr);
  BOOST_CHECK_EQUAL(out.to_host()[0], 28);
}

BOOST_AUTO_TEST_CASE(the_runtime_takes_a_kernels_handle) {
  const rtc::kernel width = sample_program().kernel("width");
  buffer<unsigned> out(1);
  BOOST_CHECK_EQUAL(allow_shared(width.handle(), 60000), 0);
  BOOST_CHECK_NO_THROW(launch(width, {1, 1, 60000}, out.data()));
  lockstep::synchronize();
}

BOOST_AUTO_TEST_CASE(a_refused_launch_names_the_kernel) {
  const lockstep::error failure = error_from([] { launch(sample_program().kernel("stops"), {1, 1, 60000}, 0); });
  BOOST_CHECK(failure.code().category() == lockstep::cuda_category());
  BOOST_CHECK_EQUAL(failure.kernel(), "stops");
}

BOOST_AUTO_TEST_CASE(ptx_runs_on_a_gpu_alone) {
  const sandbox place;
  if (lockstep::current_backend() == lockstep::backend::cpu) {
    BOOST_CHECK(mentions(error_from([] { return rtc::ptx_program({store_ptx}); }), "PTX, which cannot run on the CPU"));
    return;
  }
  buffer<int> out(1);
  const rtc::ptx_program program({store_ptx});
  launch(program.kernel("store"), {1, 1}, out.data(), span{10, 3}, short{0});
  launch(program.kernel("nothing"), {1, 1});
  BOOST_CHECK_EQUAL(out.to_host()[0], 7);
  BOOST_CHECK(mentions(error_from([&] { launch(program.kernel("store"), {1, 1}, out.data(), 1, 2); }), "argument 2"));

  // The driver compiles what is for a virtual architecture, and nvPTXCompiler what NVRTC wrote.
  rtc::cuda_source source = writing("6");
  source.options = {"-arch=compute_80"};
  const rtc::cuda_program without_cubin(source);
  BOOST_CHECK(without_cubin.cubin().empty() && result_of(without_cubin) == 6);
  out.zero();
  launch(rtc::ptx_program({without_cubin.ptx()}).kernel(without_cubin.lowered_name("k")), {1, 1}, out.data());
  BOOST_CHECK_EQUAL(out.to_host()[0], 6);

  const rtc::kernel on_gpu = program.kernel("nothing");
  const lockstep::use_variant cpu(lockstep::variant::baseline);
  BOOST_CHECK(mentions(error_from([&] { launch(on_gpu, {1, 1}); }), "belongs to the cuda backend"));
}

BOOST_AUTO_TEST_SUITE_END()

// It runs alone: the fault is sticky.
BOOST_AUTO_TEST_CASE(a_fault_names_a_kernel_that_has_gone, *boost::unit_test::disabled()) {
  const sandbox place;
  launch(rtc::cuda_program({"__global__ void stops() { __trap(); }", {"stops"}}).kernel("stops"), {1, 1});
  const lockstep::error failure = error_from([] { lockstep::synchronize(); });
  BOOST_CHECK_EQUAL(failure.kernel(), "stops");
}
