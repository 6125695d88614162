// SP1's jagged assist: a sumcheck that proves the value of the jagged indicator polynomial at a point.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <lockstep/jagged/sumcheck.hpp>
#include <lockstep/jagged/workspace.hpp>
#include <lockstep/kernel/stream.hpp>

namespace lockstep::jagged {

inline constexpr std::size_t max_columns = std::size_t{1} << 20;
inline constexpr std::uint64_t max_area = std::uint64_t{1} << 63;
inline constexpr std::size_t max_point_length = 256;

/// F is `koala_bear` or `baby_bear`.
template <class F>
struct assist_problem {
  std::vector<std::uint64_t> heights;  ///< Of the columns, padding columns included. Their sum is the area.
  point<F> z_row;
  point<F> z_col;  ///< Long enough to number the columns.
  point<F> z_index;
};

/// Throws `errc::bad_input`, naming the member and the cause, unless the problem can be proved.
template <class F>
void validate(const assist_problem<F>& problem);

/// Proves on the current backend, in `stream`, and waits for the result. Leaves `transcript` as SP1 would; after a
/// failure, as it was.
template <class F>
sumcheck_proof<F> prove_assist(const assist_problem<F>& problem, challenger<F>& transcript, workspace& memory,
                               stream_view stream = {});

template <class F>
sumcheck_proof<F> prove_assist(const assist_problem<F>& problem, challenger<F>& transcript) {
  workspace memory;
  return prove_assist(problem, transcript, memory);
}

/// Checks the proof on the host, and returns the value that it proves. Leaves `transcript` as the prover does.
/// That is sound only if `transcript` already depends on the whole problem, or the prover could not choose it.
/// For a wrong proof it throws `errc::rejected`, saying what failed, and leaves `transcript` as it was.
template <class F>
extension<F> verify_assist(const assist_problem<F>& problem, const sumcheck_proof<F>& proof, challenger<F>& transcript);

namespace detail {

/// The value that an honest proof of a valid problem claims, column by column on the host.
template <class F>
extension<F> sum_by_definition(const assist_problem<F>& problem);

/// A cooperative launch of up to 256 threads a block, and on a GPU at least 32. No blocks: the backend's best shape.
struct launch_shape {
  unsigned blocks = 0;
  unsigned threads = 0;
};

// The entries of the kernel library, for a problem that has been validated.
sumcheck_proof<koala_bear> run_assist(const assist_problem<koala_bear>& problem, challenger<koala_bear>& transcript,
                                      workspace& memory, stream_view stream, launch_shape shape);
sumcheck_proof<baby_bear> run_assist(const assist_problem<baby_bear>& problem, challenger<baby_bear>& transcript,
                                     workspace& memory, stream_view stream, launch_shape shape);

}  // namespace detail
}  // namespace lockstep::jagged
