// A constraint that reads "the next row" needs a column, rotated by one row, at a random point z. That is the sum over
// the rows y of column[y] * next(z, y), where the machine `next` accepts when y = x + 1 modulo the height.
#include <cstdio>

#include <lockstep/lockstep.hpp>

namespace machine = lockstep::machine;
using F = lockstep::koala_bear;
using element = lockstep::extension<F>;

// Its state is the carry of x + 1. Both states accept, so the last row wraps around to the first.
struct next_row {
  static constexpr unsigned inputs = 2;
  static constexpr unsigned states = 2;
  static constexpr unsigned initial = 1;
  static constexpr std::uint64_t accepting = 0b11;
  static constexpr auto table = machine::tabulate<inputs, states>([](unsigned symbol, unsigned carry) {
    const unsigned sum = (symbol >> 1) + carry;
    return sum % 2 == (symbol & 1) ? sum / 2 : states;
  });
};

int main() try {
  constexpr unsigned bits = 16;
  const machine::table_machine next = machine::table_of<next_row>({"x", "y"});

  // A column with few entries that are not zero. The transcript must depend on it before z is drawn.
  const machine::word_list rows{0, 7, 8, 40000};
  std::vector<element> entries;
  lockstep::challenger<F> prover;
  for (const std::uint64_t row : rows) {
    entries.push_back({{F::from_canonical(static_cast<std::uint32_t>(3 * row + 5))}});
    prover.observe(F::from_canonical(static_cast<std::uint32_t>(row)));
    prover.observe(entries.back());
  }
  std::vector<element> z(bits);
  for (element& coordinate : z) coordinate = prover.sample_extension();
  lockstep::challenger<F> verifier = prover;

  // Prove the sum. The verifier evaluates the machine only once.
  lockstep::sumcheck::workspace memory;
  const machine::sum_problem<F> problem{.layers = bits, .bits = bits, .inputs = {z, rows}, .weights = entries};
  const auto proof = machine::prove_sum(next, problem, prover, memory);
  const element proved = machine::verify_sum(next, problem, proof, verifier);

  // A dense column wants next(z, y) for every y instead: the table over the input that is left free.
  const std::vector<element> table =
      machine::input_table<F>(next, {.layers = bits, .bits = bits, .inputs = {z, std::nullopt}}, memory).to_host();

  // Both give the multilinear extension of the column that has entry y in row y - 1.
  element from_table{};
  element rotated{};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    from_table = from_table + entries[i] * table[rows[i]];
    element term = entries[i];
    for (unsigned bit = 0; bit < bits; ++bit) {
      term = term * (((rows[i] - 1) >> bit & 1) != 0 ? z[bits - 1 - bit] : element::one() - z[bits - 1 - bit]);
    }
    rotated = rotated + term;
  }
  const bool right = proved == rotated && from_table == rotated;
  std::printf("%zu rounds %s the rotated column's value\n", proof.point.size(), right ? "prove" : "miss");
  return right ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
