// SP1's jagged reduction: a sumcheck that turns a claim about each column into one about all the data, and the assist.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <lockstep/jagged/assist.hpp>

namespace lockstep::jagged {

inline constexpr std::uint64_t max_dense_area = std::uint64_t{1} << 29;

/// F is `koala_bear` or `baby_bear`.
template <class F>
struct reduction_problem {
  /// Of the columns, padding columns included; each at most 2^`z_row.size()`. Their sum, the area, is at least 2.
  std::vector<std::uint64_t> heights;
  point<F> z_row;
  /// For each column, its multilinear extension at `z_row`. The transcript must already depend on them.
  std::vector<extension<F>> column_claims;
};

template <class F>
struct reduction_proof {
  point<F> z_col;
  sumcheck_proof<F> reduction;
  extension<F> dense_value{};  ///< The data's multilinear extension at `reduction.point`.
  sumcheck_proof<F> assist;

  friend bool operator==(const reduction_proof&, const reduction_proof&) = default;
};

/// The columns one after another, as many elements as the area, aligned to 16 bytes. The current backend must be able
/// to read them where they are: for a GPU, that is device, managed or pinned memory.
template <class F>
using dense_data = std::type_identity_t<std::span<const F>>;

/// Throws `errc::bad_input`, naming the member and the cause, unless the problem is well formed.
template <class F>
void validate(const reduction_problem<F>& problem);

// These two run on the current backend, in `stream`, and wait for the result. They neither copy nor change `dense`.

template <class F>
std::vector<extension<F>> column_claims(const std::vector<std::uint64_t>& heights, const point<F>& z_row,
                                        dense_data<F> dense, workspace& memory, stream_view stream = {});

/// Leaves `transcript` as SP1 would before it observes `dense_value`; after a failure, as it was. Throws
/// `errc::bad_input` if the claims do not sum to what the data does.
template <class F>
reduction_proof<F> prove_reduction(const reduction_problem<F>& problem, dense_data<F> dense, challenger<F>& transcript,
                                   workspace& memory, stream_view stream = {});

/// Checks the proof on the host, and leaves `transcript` as the prover does. It returns `dense_value`, which the caller
/// must still confirm from the data or its commitment: the claims hold only if that does, and only if `transcript`
/// already depends on the whole problem and on that commitment. Otherwise false claims can be made to cancel.
/// For a wrong proof it throws `errc::rejected`, saying what failed, and leaves `transcript` as it was.
template <class F>
[[nodiscard]] extension<F> verify_reduction(const reduction_problem<F>& problem, const reduction_proof<F>& proof,
                                            challenger<F>& transcript);

namespace detail {

/// All of `validate` but the claims.
template <class F>
void validate_columns(const std::vector<std::uint64_t>& heights, const point<F>& z_row);

/// What the tests force. Zeros leave the choice to the prover.
struct reduction_tuning {
  launch_shape shape;     ///< On a GPU, of whole warps.
  unsigned low_bits = 0;  ///< The logarithm of a block's length, from 5 to 8.
};

/// `prove_reduction` without the assist.
template <class F>
reduction_proof<F> reduce(const reduction_problem<F>& problem, dense_data<F> dense, challenger<F>& transcript,
                          workspace& memory, stream_view stream = {}, reduction_tuning tuning = {});

/// Reads the words as fast as the current backend can, and returns their sum modulo 2^32.
std::uint32_t read_once(std::span<const std::uint32_t> words, workspace& memory);

}  // namespace detail
}  // namespace lockstep::jagged
