// Times a machine's sum and table on the current variant, for the jagged machine. Usage: sum_bench
#include <cstdio>

#include <lockstep/lockstep.hpp>

#include "timing.hpp"

namespace {

using namespace lockstep;
using namespace std::chrono_literals;
using F = koala_bear;

double milliseconds(const auto& work) { return program::time_runs(work, 150ms, 5).median(); }

sumcheck::point<F> sampled(challenger<F>& source, std::size_t count) {
  sumcheck::point<F> z(count);
  for (extension<F>& coordinate : z) coordinate = source.sample_extension();
  return z;
}

/// As many columns and rounds as a core shard has.
void time_sum(const machine::table_machine& table, challenger<F>& transcript) {
  jagged::assist_problem<F> assist{{}, sampled(transcript, 22), sampled(transcript, 11), sampled(transcript, 29)};
  machine::word_list starts{0};
  std::vector<extension<F>> weights;
  for (std::uint64_t column = 0; column < 1697; ++column) {
    assist.heights.push_back(transcript.sample().canonical() % 400'000);
    starts.push_back(starts.back() + assist.heights.back());
    weights.push_back(sumcheck::detail::eq(column, assist.z_col));
  }
  const machine::word_list current(starts.begin(), starts.end() - 1);
  const machine::word_list next(starts.begin() + 1, starts.end());
  const machine::sum_problem<F> sum{30, 30, {assist.z_row, assist.z_index, current, next}, weights};
  sumcheck::workspace memory;
  const double general = milliseconds([&] { machine::prove_sum(table, sum, transcript, memory); });
  const double special = milliseconds([&] { jagged::prove_assist(assist, transcript, memory); });
  std::printf("%zu terms: prove_sum %.3f ms, prove_assist %.3f ms\n", weights.size(), general, special);
}

void time_table(const machine::table_machine& table, challenger<F>& source, unsigned bits) {
  const machine::table_problem<F> problem{
      30, bits, {sampled(source, 22), std::nullopt, sampled(source, 30), sampled(source, 30)}};
  sumcheck::workspace memory;
  const double tabulating = milliseconds([&] { machine::input_table(table, problem, memory); });
  const double clearing = milliseconds([&] {
    buffer<extension<F>> values(std::size_t{1} << bits);
    values.zero();
    synchronize();
  });
  std::printf("table of 2^%u values: %.3f ms and %.2f MiB of scratch; to allocate and clear it %.3f ms\n", bits,
              tabulating, static_cast<double>(memory.bytes()) / (1 << 20), clearing);
}

}  // namespace

int main() try {
  std::printf("%s: %s\n", name(current_variant()).data(), probe(current_variant()).description.c_str());
  const machine::table_machine table = machine::table_of<jagged::jagged_machine>({"row", "index", "current", "next"});
  challenger<F> source;
  time_sum(table, source);
  for (const unsigned bits : {16, 24}) time_table(table, source, bits);
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
