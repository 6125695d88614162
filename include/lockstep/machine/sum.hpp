// The assist for any machine: a sumcheck that proves a weighted sum of the machine's multilinear extension.
#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>
#include <vector>

#include <lockstep/machine/table_machine.hpp>
#include <lockstep/sumcheck/proof.hpp>
#include <lockstep/sumcheck/workspace.hpp>

namespace lockstep::machine {

inline constexpr std::size_t max_terms = std::size_t{1} << 20;
inline constexpr unsigned max_sum_layers = 1024;

/// A word for each term.
using word_list = std::vector<std::uint64_t>;

/// The sum, over the terms, of the weight times the machine's extension at the points and at the term's words.
/// Coordinates and bits that an input lacks are zero.
template <class F>
struct sum_problem {
  unsigned layers = 0;
  /// Of each word, from 1 to 64. The machine does not read those past its layers.
  unsigned bits = 0;
  /// One for each input, and at least one list. A point has at most `layers` coordinates.
  std::vector<std::variant<sumcheck::point<F>, word_list>> inputs;
  std::vector<extension<F>> weights;  ///< One for each term.
};

/// Throws `errc::bad_input`, naming the member and the cause, unless the problem can be proved.
template <class F>
void validate(const table_machine& machine, const sum_problem<F>& problem);

/// Proves on the current backend, in `stream`, and waits for the result. The proof's point has `bits` coordinates for
/// each list, in the order of the inputs.
template <class F>
sumcheck::sumcheck_proof<F> prove_sum(const table_machine& machine, const sum_problem<F>& problem,
                                      sumcheck::any_challenger<F> transcript, sumcheck::workspace& memory,
                                      stream_view stream = {});

/// The scratch memory that `prove_sum` takes on the current device.
template <class F>
std::size_t sum_scratch_bytes(const table_machine& machine, const sum_problem<F>& problem);

/// Checks the proof on the host, and returns the sum that it proves. Leaves `transcript` as the prover does.
/// That is sound only if `transcript` already depends on the machine and the whole problem, or the prover could not
/// choose them. For a wrong proof it throws `errc::rejected`, saying what failed.
template <class F>
extension<F> verify_sum(const table_machine& machine, const sum_problem<F>& problem,
                        const sumcheck::sumcheck_proof<F>& proof, sumcheck::any_challenger<F> transcript);

namespace detail {

/// The sum of a valid problem, term by term on the host.
template <class F>
extension<F> sum_by_definition(const table_machine& machine, const sum_problem<F>& problem);

template <class F>
struct sum_call {
  const table_machine& machine;
  const sum_problem<F>& problem;
  stream_view stream;
  sumcheck::detail::launch_shape shape;
};

// The entries of the kernel library, for a problem that has been validated.
sumcheck::sumcheck_proof<koala_bear> run_sum(const sum_call<koala_bear>& call,
                                             sumcheck::challenger_ref<koala_bear> transcript,
                                             sumcheck::workspace& memory);
sumcheck::sumcheck_proof<baby_bear> run_sum(const sum_call<baby_bear>& call,
                                            sumcheck::challenger_ref<baby_bear> transcript,
                                            sumcheck::workspace& memory);
std::size_t sum_bytes(const sum_call<koala_bear>& call);
std::size_t sum_bytes(const sum_call<baby_bear>& call);

}  // namespace detail
}  // namespace lockstep::machine
