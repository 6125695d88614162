#include <numeric>

#include <lockstep/lockstep.hpp>

#include "jagged/proving.hpp"
#include "support/errors.hpp"

using namespace lockstep;
using F = koala_bear;
using sumcheck::device_id;
using sumcheck::workspace;

bool use_device(int number);

namespace {

struct an_assist {
  std::mt19937_64 random{1};
  jagged::assist_problem<F> problem{ragged(random, 50, 100), random_elements<F>(random, 7),
                                    random_elements<F>(random, 6), random_elements<F>(random, 12)};

  sumcheck::sumcheck_proof<F> prove(workspace& memory) const {
    challenger<F> transcript;
    return jagged::prove_assist(problem, transcript, memory);
  }
};

/// Goes wrong in its third round.
struct faulty_challenger final : sumcheck::host_challenger<F> {
  explicit faulty_challenger(bool throws) : throws_(throws) {}

  void observe(const extension<F>& /*element*/) override {}

  extension<F> sample_extension() override {
    if (++samples_ == 3 && throws_) throw std::range_error("the caller's");
    return {{F::from_montgomery(samples_ == 3 ? F::modulus : 5)}};
  }

 private:
  bool throws_;
  int samples_ = 0;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(workspaces, an_assist)

BOOST_AUTO_TEST_CASE(borrowed_memory_of_the_size_asked_for_is_enough) {
  workspace memory;
  BOOST_CHECK(!memory.device());
  const auto expected = prove(memory);
  BOOST_CHECK(memory.device() == (device_id{current_backend(), 0}));
  const std::size_t bytes = jagged::assist_scratch_bytes<F>(problem.heights);
  BOOST_CHECK_EQUAL(memory.bytes(), bytes);

  const std::vector<std::byte> pattern(bytes + 4096, std::byte{0xff});
  buffer<std::byte> own(pattern);
  memory.borrow({own.data(), bytes});
  BOOST_CHECK(prove(memory) == expected);
  const std::vector<std::byte> after = own.to_host();
  BOOST_CHECK(after != pattern && std::equal(after.begin() + bytes, after.end(), pattern.begin()));

  memory.borrow({own.data(), bytes - 1});
  BOOST_CHECK(mentions(error_from([&] { prove(memory); }), "the prover needs " + std::to_string(bytes)));
  BOOST_CHECK(mentions(error_from([&] { memory.borrow({own.data() + 16, bytes}); }), "aligned to 256"));
  memory.borrow({});
  BOOST_CHECK(memory.bytes() == 0 && prove(memory) == expected);
}

BOOST_AUTO_TEST_CASE(the_reductions_query_covers_the_claims_too) {
  for (const heights& columns : {heights(30000, 1), heights{70000, 3, 9000}}) {
    buffer<F> data(std::reduce(columns.begin(), columns.end()));
    data.zero();
    buffer<std::byte> own(jagged::reduction_scratch_bytes<F>(columns));
    workspace memory;
    memory.borrow({own.data(), own.size()});
    jagged::reduction_problem<F> zeros{columns, random_elements<F>(random, 17), {}};
    zeros.column_claims = jagged::column_claims(columns, zeros.z_row, {data.data(), data.size()}, memory);
    challenger<F> transcript;
    BOOST_CHECK(jagged::reduce(zeros, {data.data(), data.size()}, transcript, memory).dense_value == extension<F>{});
  }
}

BOOST_AUTO_TEST_CASE(a_challenger_that_fails_leaves_the_workspace_good) {
  workspace memory;
  const auto expected = prove(memory);
  faulty_challenger throwing(true);
  BOOST_CHECK_THROW(jagged::prove_assist(problem, throwing, memory), std::range_error);
  faulty_challenger outside(false);
  BOOST_CHECK(mentions(error_from([&] { jagged::prove_assist(problem, outside, memory); }), "not below the field's"));
  BOOST_CHECK(prove(memory) == expected);
}

BOOST_AUTO_TEST_CASE(with_two_devices_memory_stays_with_its_own, *boost::unit_test::disabled()) {
  workspace memory;
  const auto expected = prove(memory);
  buffer<std::byte> first(memory.bytes());
  workspace borrower;
  borrower.borrow({first.data(), first.size()});

  BOOST_REQUIRE(use_device(1));
  BOOST_CHECK(prove(memory) == expected && memory.device() == (device_id{current_backend(), 1}));
  BOOST_CHECK(mentions(error_from([&] { prove(borrower); }), "memory of device 0"));
  BOOST_REQUIRE(use_device(0));
  BOOST_CHECK(prove(borrower) == expected);
}

BOOST_AUTO_TEST_SUITE_END()
