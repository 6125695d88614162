// SP1's jagged assist: a sumcheck that proves the value of the jagged indicator polynomial at a point.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <lockstep/jagged/sumcheck.hpp>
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

/// Proves on the current backend, in `stream`, and waits for the result. Leaves `transcript` as SP1 would.
template <class F>
sumcheck_proof<F> prove_assist(const assist_problem<F>& problem, any_challenger<F> transcript, workspace& memory,
                               stream_view stream = {});

template <class F>
sumcheck_proof<F> prove_assist(const assist_problem<F>& problem, any_challenger<F> transcript) {
  workspace memory;
  return prove_assist(problem, transcript, memory);
}

/// The scratch memory that is enough for `prove_assist` with these heights, on the current device.
template <class F>
std::size_t assist_scratch_bytes(const std::vector<std::uint64_t>& heights);

/// Checks the proof on the host, and returns the value that it proves. Leaves `transcript` as the prover does.
/// That is sound only if `transcript` already depends on the whole problem, or the prover could not choose it.
/// For a wrong proof it throws `errc::rejected`, saying what failed.
template <class F>
extension<F> verify_assist(const assist_problem<F>& problem, const sumcheck_proof<F>& proof,
                           any_challenger<F> transcript);

namespace detail {

/// The value that an honest proof of a valid problem claims, column by column on the host.
template <class F>
extension<F> sum_by_definition(const assist_problem<F>& problem);

// The entries of the kernel library, for a problem that has been validated.
sumcheck_proof<koala_bear> run_assist(const assist_problem<koala_bear>& problem, challenger_ref<koala_bear> transcript,
                                      workspace& memory, stream_view stream, launch_shape shape);
sumcheck_proof<baby_bear> run_assist(const assist_problem<baby_bear>& problem, challenger_ref<baby_bear> transcript,
                                     workspace& memory, stream_view stream, launch_shape shape);
std::size_t assist_bytes(koala_bear field, const std::vector<std::uint64_t>& heights);
std::size_t assist_bytes(baby_bear field, const std::vector<std::uint64_t>& heights);

}  // namespace detail
}  // namespace lockstep::jagged
