// The checks of a machine's sum or table, and the ways into their kernels.
#include <algorithm>
#include <bit>

#include <lockstep/machine/input_table.hpp>

#include "../sumcheck/checks.hpp"

namespace lockstep::machine {
namespace {

using std::to_string;
using sumcheck::detail::require;

void require_from_to(std::size_t value, std::size_t least, std::size_t most, const char* member,
                     const char* unit = "") {
  require(least <= value && value <= most, member, [&] {
    return "expected from " + to_string(least) + " to " + to_string(most) + unit + ", found " + to_string(value);
  });
}

void validate_input_count(const table_machine& machine, std::size_t count) {
  require(count == machine.inputs(), "inputs",
          [&] { return "the machine has " + to_string(machine.inputs()) + ", but there are " + to_string(count); });
}

std::string input_name(std::size_t input) { return "inputs[" + to_string(input) + "]"; }

template <class F>
void validate_point(const sumcheck::point<F>& z, unsigned layers, std::size_t input) {
  require_from_to(z.size(), 0, layers, input_name(input).c_str(), " coordinates, one for each layer at most");
  sumcheck::detail::validate_elements(z, input_name(input).c_str());
}

void validate_words(const word_list& words, std::size_t terms, unsigned bits, std::size_t input) {
  require(words.size() == terms, input_name(input).c_str(),
          [&] { return "there are " + to_string(words.size()) + " words for " + to_string(terms) + " weights"; });
  const std::uint64_t largest = std::ranges::max(words);
  require(static_cast<unsigned>(std::bit_width(largest)) <= bits, input_name(input).c_str(),
          [&] { return "the word " + to_string(largest) + " does not fit " + to_string(bits) + " bits"; });
}

}  // namespace

template <class F>
void validate(const table_machine& machine, const sum_problem<F>& problem) {
  require_from_to(problem.layers, 1, max_sum_layers, "layers");
  require_from_to(problem.bits, 1, 64, "bits");
  require_from_to(problem.weights.size(), 1, max_terms, "weights", " terms");
  sumcheck::detail::validate_elements(problem.weights, "weights");
  validate_input_count(machine, problem.inputs.size());
  bool has_words = false;
  for (std::size_t input = 0; input < problem.inputs.size(); ++input) {
    if (const word_list* words = std::get_if<word_list>(&problem.inputs[input])) {
      validate_words(*words, problem.weights.size(), problem.bits, input);
      has_words = true;
    } else {
      validate_point(std::get<sumcheck::point<F>>(problem.inputs[input]), problem.layers, input);
    }
  }
  require(has_words, "inputs", [] { return "none is a list of words, so there is no sum to prove"; });
}

template <class F>
sumcheck::sumcheck_proof<F> prove_sum(const table_machine& machine, const sum_problem<F>& problem,
                                      sumcheck::any_challenger<F> transcript, sumcheck::workspace& memory,
                                      stream_view stream) {
  validate(machine, problem);
  return detail::run_sum(detail::sum_call<F>{machine, problem, stream, {}}, transcript, memory);
}

template <class F>
std::size_t sum_scratch_bytes(const table_machine& machine, const sum_problem<F>& problem) {
  validate(machine, problem);
  return detail::sum_bytes(detail::sum_call<F>{machine, problem, {}, {}});
}

template <class F>
buffer<extension<F>> input_table(const table_machine& machine, const table_problem<F>& problem,
                                 sumcheck::workspace& memory, stream_view stream) {
  require_from_to(problem.layers, 1, max_sum_layers, "layers");
  require_from_to(problem.bits, 0, std::min(problem.layers, max_table_bits), "bits");
  validate_input_count(machine, problem.inputs.size());
  std::size_t free_inputs = 0;
  for (std::size_t input = 0; const auto& fixed : problem.inputs) {
    if (fixed) validate_point(*fixed, problem.layers, input);
    free_inputs += fixed ? 0 : 1;
    ++input;
  }
  require(free_inputs == 1, "inputs", [&] { return "one must be free, but " + to_string(free_inputs) + " are"; });
  buffer<extension<F>> values(std::size_t{1} << problem.bits);
  detail::fill_table(machine, problem, values.data(), memory, stream);
  return values;
}

#define LOCKSTEP_INSTANTIATE(F)                                                                                   \
  template void validate(const table_machine&, const sum_problem<F>&);                                            \
  template sumcheck::sumcheck_proof<F> prove_sum(const table_machine&, const sum_problem<F>&,                     \
                                                 sumcheck::challenger_ref<F>, sumcheck::workspace&, stream_view); \
  template std::size_t sum_scratch_bytes(const table_machine&, const sum_problem<F>&);
LOCKSTEP_INSTANTIATE(koala_bear)
LOCKSTEP_INSTANTIATE(baby_bear)
template buffer<extension<koala_bear>> input_table(const table_machine&, const table_problem<koala_bear>&,
                                                   sumcheck::workspace&, stream_view);
template buffer<extension<baby_bear>> input_table(const table_machine&, const table_problem<baby_bear>&,
                                                  sumcheck::workspace&, stream_view);

}  // namespace lockstep::machine
