// The verifier of a machine's sum. It follows the definition, and shares none of the prover's shortcuts.
#include <numeric>

#include <lockstep/machine/by_table.hpp>
#include <lockstep/machine/sum.hpp>

#include "../sumcheck/check_rounds.hpp"

namespace lockstep::machine {
namespace {

using sumcheck::point;

template <class F>
class host_machine {
 public:
  host_machine(const table_machine& machine, const sum_problem<F>& problem) : machine_(machine), problem_(problem) {
    for (unsigned symbol = 0; symbol < 1U << machine.inputs(); ++symbol) {
      for (unsigned state = 0; state < machine.states(); ++state) {
        table_.next[symbol][state] = static_cast<std::uint8_t>(machine.next(symbol, state));
      }
    }
  }

  /// The extension at the problem's points, and at `of_list(input, layer)` for its lists.
  [[nodiscard]] extension<F> value(const auto& of_list) const {
    extension<F> weights[2][max_states]{};
    weights[0][machine_.initial()] = extension<F>::one();
    for (unsigned layer = 0; layer < problem_.layers; ++layer) {
      extension<F> coordinates[max_inputs]{};
      for (unsigned input = 0; input < machine_.inputs(); ++input) {
        const auto* fixed = std::get_if<point<F>>(&problem_.inputs[input]);
        if (fixed != nullptr) coordinates[input] = sumcheck::detail::coordinate(*fixed, layer);
        if (fixed == nullptr && layer < problem_.bits) coordinates[input] = of_list(input, layer);
      }
      detail::step_by_table(table_, machine_.inputs(), machine_.states(), weights[layer % 2], coordinates,
                            weights[1 - layer % 2]);
    }
    extension<F> accepted{};
    for (unsigned state = 0; state < machine_.states(); ++state) {
      if (machine_.accepts(state)) accepted = accepted + weights[problem_.layers % 2][state];
    }
    return accepted;
  }

 private:
  const table_machine& machine_;
  const sum_problem<F>& problem_;
  transition_table<max_inputs, max_states> table_{};
};

}  // namespace

template <class F>
extension<F> detail::sum_by_definition(const table_machine& machine, const sum_problem<F>& problem) {
  const host_machine<F> on_host(machine, problem);
  std::vector<extension<F>> terms = problem.weights;
#pragma omp parallel for
  for (std::size_t term = 0; term < terms.size(); ++term) {
    terms[term] = terms[term] * on_host.value([&](unsigned input, unsigned layer) {
      return (std::get<word_list>(problem.inputs[input])[term] >> layer & 1) != 0 ? extension<F>::one()
                                                                                  : extension<F>{};
    });
  }
  return std::accumulate(terms.begin(), terms.end(), extension<F>{});
}

template <class F>
extension<F> verify_sum(const table_machine& machine, const sum_problem<F>& problem,
                        const sumcheck::sumcheck_proof<F>& proof, sumcheck::any_challenger<F> transcript) {
  validate(machine, problem);
  return sumcheck::detail::all_or_nothing(transcript, [&](sumcheck::challenger_ref<F> replay) {
    std::size_t rounds = 0;
    for (const auto& input : problem.inputs) rounds += std::holds_alternative<word_list>(input) ? problem.bits : 0;
    sumcheck::detail::check_rounds(proof, rounds, true, replay);

    std::vector<point<F>> bound(machine.inputs());
    std::vector<extension<F>> terms = problem.weights;
    auto rest = proof.point.begin();
    for (unsigned input = 0; input < machine.inputs(); ++input) {
      const word_list* words = std::get_if<word_list>(&problem.inputs[input]);
      if (words == nullptr) continue;
      bound[input].assign(rest, rest + problem.bits);
      rest += problem.bits;
      for (std::size_t term = 0; term < terms.size(); ++term)
        terms[term] = terms[term] * sumcheck::detail::eq((*words)[term], bound[input]);
    }
    const extension<F> accepted = host_machine<F>(machine, problem).value([&](unsigned input, unsigned layer) {
      return sumcheck::detail::coordinate(bound[input], layer);
    });
    sumcheck::detail::reject_unless(
        proof.final_value == accepted * std::accumulate(terms.begin(), terms.end(), extension<F>{}),
        "final_value is not the value of the problem's polynomial at the point");
    return proof.claimed_sum;
  });
}

template extension<koala_bear> detail::sum_by_definition(const table_machine&, const sum_problem<koala_bear>&);
template extension<baby_bear> detail::sum_by_definition(const table_machine&, const sum_problem<baby_bear>&);
template extension<koala_bear> verify_sum(const table_machine&, const sum_problem<koala_bear>&,
                                          const sumcheck::sumcheck_proof<koala_bear>&,
                                          sumcheck::challenger_ref<koala_bear>);
template extension<baby_bear> verify_sum(const table_machine&, const sum_problem<baby_bear>&,
                                         const sumcheck::sumcheck_proof<baby_bear>&,
                                         sumcheck::challenger_ref<baby_bear>);

}  // namespace lockstep::machine
