// What the tests of the provers share.
#pragma once

#include <omp.h>

#include <boost/test/unit_test.hpp>

#include "problem_parts.hpp"
#include "support/known_answers.hpp"

using heights = std::vector<std::uint64_t>;

inline heights ragged(std::mt19937_64& random, std::size_t columns, std::uint64_t most) {
  heights result(columns);
  for (std::uint64_t& height : result) height = random() % 3 == 0 ? 0 : random() % (most + 1);
  return result;
}

/// With part of a sponge absorbed, or squeezed.
template <class F>
lockstep::challenger<F> used_challenger(std::mt19937_64& random) {
  lockstep::challenger<F> transcript;
  for (auto count = random() % 20; count > 0; --count) transcript.observe(random_base<F>(random));
  for (auto count = random() % 3; count > 0; --count) transcript.sample();
  return transcript;
}

/// A challenger that has nothing in common with Lockstep's.
template <class F>
class other_challenger final : public lockstep::sumcheck::host_challenger<F> {
 public:
  void observe(const lockstep::extension<F>& element) override {
    for (const F part : element.c) state_ = (state_ ^ part.canonical()) * 0x100000001b3;
  }

  lockstep::extension<F> sample_extension() override {
    std::mt19937_64 random(++state_);
    return random_elements<F>(random, 1)[0];
  }

 private:
  std::uint64_t state_ = 0;
};

/// `prove(transcript)` must give `expected` and leave `after`, both in the kernels and round by round.
template <class F>
void check_both_ways(const lockstep::challenger<F>& before, const auto& prove, const auto& expected,
                     const lockstep::challenger<F>& after) {
  lockstep::challenger<F> transcript = before;
  BOOST_CHECK(prove(lockstep::sumcheck::challenger_ref<F>(transcript)) == expected && transcript == after);
  transcript = before;
  lockstep::program::passed_in<F> by_rounds(transcript);
  BOOST_CHECK(prove(lockstep::sumcheck::challenger_ref<F>(by_rounds)) == expected && transcript == after);
}

/// Lets the CPU backend use that many threads, and so that many cooperating blocks.
class thread_count {
 public:
  explicit thread_count(int count) { omp_set_num_threads(count); }
  thread_count(const thread_count&) = delete;
  thread_count& operator=(const thread_count&) = delete;
  ~thread_count() { omp_set_num_threads(outer_); }

 private:
  int outer_ = omp_get_max_threads();
};

/// Proves and verifies the problem `stem`.problem.json, and compares with SP1's proof beside it.
inline lockstep::program::stored_proof reproduce(const std::string& stem, lockstep::jagged::workspace& memory) {
  const auto input = lockstep::program::load_problem(stem + ".problem.json");
  input->prove(memory);
  lockstep::program::stored_proof proof = input->last_proof();
  BOOST_CHECK_MESSAGE(
      nlohmann::json::parse(to_json(proof)) == nlohmann::json::parse(std::ifstream(stem + ".proof.json")), stem);
  input->verify(proof);
  return proof;
}
