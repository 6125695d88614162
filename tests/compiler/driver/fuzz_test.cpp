// The rewriter over much text: real headers, and seeded random input. The program's arguments are the preprocessed
// headers and a directory of CUDA sources. LOCKSTEP_FUZZ_SEED changes the seed.
#include <array>
#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

#include <boost/test/unit_test.hpp>

#include "failure.hpp"
#include "rewrite.hpp"

using namespace lockstep::cc;

namespace {

std::string argument(int index) {
  const auto& suite = boost::unit_test::framework::master_test_suite();
  BOOST_REQUIRE_LT(index, suite.argc);
  return suite.argv[index];
}

std::string contents(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

struct seeded {
  std::size_t below(std::size_t end) { return random() % end; }

  template <class Choices>
  std::string one_of(const Choices& choices) {
    return choices[below(choices.size())];
  }

  const char* seed = std::getenv("LOCKSTEP_FUZZ_SEED");
  std::mt19937_64 random{seed != nullptr ? std::stoull(seed) : 1};
};

// clang-format off
constexpr std::array plain_pieces{
    "(", ")", "[", "]", "{", "}", ">", ">>>", "< x", "<< x", ",", ";", "::", "->", "...", "=", "*", "&", ":", "a", "T",
    "void", "extern", "template", "operator", "decltype", "__func__", "__attribute__", "asm", "1'0", "0x1p-3", "'\"'",
    "\"<<<\"", "R\"x()\" __global__\n)x\"", "/* __shared__ */", "// k<<<\n", "\n", "\n# 5 \"b.h\" 1 3\n",
    "\n# 9 \"a.cu\" 2\n", "\n#pragma pack(1)\n", "constexpr", "const"};
constexpr std::array cuda_pieces{
    "<<<", "k<<<1, 1>>>(", "__global__", "__global__ void k(", ") {", "__device__", "__host__ __device__ int f() {",
    "__shared__", "extern __shared__ int s[]", "__constant__", "__launch_bounds__", "__noinline__",
    "\n#pragma unroll\n", "\"", "'", "R\"", "/*", "\\", "#", "\n# 1 \"", "\xff"};
// clang-format on

/// Any text either is rewritten or is refused. Any other exception, a crash or a hang fails the test.
bool is_accepted(const std::string& text) {
  try {
    return !rewrite(text).empty();
  } catch (const failure&) {
    return false;
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(large_real_headers_come_out_as_they_went_in) {
  const std::string headers = contents(argument(1));
  BOOST_REQUIRE_GT(headers.size(), 5'000'000U);
  BOOST_CHECK(rewrite(headers) == headers);
}

BOOST_FIXTURE_TEST_CASE(random_text_without_cuda_comes_out_as_it_went_in, seeded) {
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (std::size_t n = below(60); n > 0; --n) text += one_of(plain_pieces) + ' ';
    BOOST_REQUIRE_EQUAL(rewrite(text), text);
  }
}

BOOST_FIXTURE_TEST_CASE(random_text_with_cuda_is_rewritten_or_refused, seeded) {
  int accepted = 0;
  constexpr int rounds = 10000;
  for (int round = 0; round < rounds; ++round) {
    std::string text;
    for (std::size_t n = below(40); n > 0; --n) {
      text += (below(4) == 0 ? one_of(cuda_pieces) : one_of(plain_pieces)) + (below(8) == 0 ? "" : " ");
    }
    accepted += is_accepted(text) ? 1 : 0;
  }
  BOOST_CHECK(accepted > rounds / 4 && accepted < rounds);
}

BOOST_FIXTURE_TEST_CASE(damaged_programs_are_merged_and_then_rewritten_or_refused, seeded) {
  const std::string program = contents(argument(2) + "/launch_syntax.cu");
  BOOST_REQUIRE(is_accepted(program));
  int accepted = 0;
  constexpr int rounds = 200;
  for (int round = 0; round < rounds; ++round) {
    std::string damaged = program;
    for (std::size_t n = 1 + below(6); n > 0; --n) {
      damaged.replace(below(damaged.size()), below(12), below(2) == 0 ? one_of(cuda_pieces) : one_of(plain_pieces));
    }
    accepted += is_accepted(damaged) ? 1 : 0;
    is_accepted(merge_passes(program, damaged));
    is_accepted(merge_passes(damaged, program));
  }
  BOOST_CHECK(accepted > rounds / 4 && accepted < rounds);
}
