// SP1's jagged reduction: a sumcheck that turns a claim about each column into one about all the data, and the assist.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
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

/// The reduction without its assist, whose z_index is `reduction.point`.
template <class F>
struct reduced_claim {
  point<F> z_col;
  sumcheck_proof<F> reduction;
  extension<F> dense_value{};
  extension<F> jagged_value{};  ///< The other factor of `reduction.final_value`: the sum that the assist proves.

  friend bool operator==(const reduced_claim&, const reduced_claim&) = default;
};

/// Asks for the stacked evaluations: the multilinear extension of each 2^`log_height` entries of the data, at the
/// first `log_height` challenges. The reduction must have that many rounds.
template <class F>
struct stacking {
  unsigned log_height;
  /// The backend's memory, for the area divided by 2^`log_height` and rounded up. It may not overlap the data.
  std::span<extension<F>> evaluations;
};

template <class F>
using optional_stacking = std::type_identity_t<std::optional<stacking<F>>>;

/// The columns one after another, as many elements as the area, aligned to 16 bytes. The current backend must be able
/// to read them where they are: for a GPU, that is device, managed or pinned memory.
template <class F>
using dense_data = std::type_identity_t<std::span<const F>>;

/// Throws `errc::bad_input`, naming the member and the cause, unless the problem is well formed.
template <class F>
void validate(const reduction_problem<F>& problem);

/// The scratch memory that is enough for `column_claims` and `reduce` with these heights, on the current device.
/// `prove_reduction` needs the larger of this and `assist_scratch_bytes`.
template <class F>
std::size_t reduction_scratch_bytes(const std::vector<std::uint64_t>& heights);

// These three run on the current backend, in `stream`, and wait for the result. They neither copy nor change `dense`.

template <class F>
std::vector<extension<F>> column_claims(const std::vector<std::uint64_t>& heights, const point<F>& z_row,
                                        dense_data<F> dense, workspace& memory, stream_view stream = {});

/// Leaves `transcript` as SP1 would before the assist. Throws `errc::bad_input` if the claims do not sum to what the
/// data does.
template <class F>
reduced_claim<F> reduce(const reduction_problem<F>& problem, dense_data<F> dense, any_challenger<F> transcript,
                        workspace& memory, stream_view stream = {}, optional_stacking<F> stacked = {});

/// `reduce`, and then the assist. Leaves `transcript` as SP1 would before it observes `dense_value`.
template <class F>
reduction_proof<F> prove_reduction(const reduction_problem<F>& problem, dense_data<F> dense,
                                   any_challenger<F> transcript, workspace& memory, stream_view stream = {},
                                   optional_stacking<F> stacked = {});

/// Checks the proof on the host, and leaves `transcript` as the prover does. It returns `dense_value`, which the caller
/// must still confirm from the data or its commitment: the claims hold only if that does, and only if `transcript`
/// already depends on the whole problem and on that commitment. Otherwise false claims can be made to cancel.
/// For a wrong proof it throws `errc::rejected`, saying what failed.
template <class F>
[[nodiscard]] extension<F> verify_reduction(const reduction_problem<F>& problem, const reduction_proof<F>& proof,
                                            any_challenger<F> transcript);

namespace detail {

/// All of `validate` but the claims.
template <class F>
void validate_columns(const std::vector<std::uint64_t>& heights, const point<F>& z_row);

template <class F>
point<F> sample_z_col(std::size_t columns, challenger_ref<F> transcript) {
  point<F> z_col(std::bit_width(columns - 1));
  for (extension<F>& coordinate : z_col) coordinate = transcript.sample_extension();
  return z_col;
}

/// What the tests force. Zeros leave the choice to the prover.
struct reduction_tuning {
  launch_shape shape;         ///< On a GPU, of whole warps.
  unsigned low_bits = 0;      ///< The logarithm of a block's length, from 5 to 8.
  bool summed_edges = false;  ///< As for short columns, whatever the heights. `low_bits` is then 5.
};

template <class F>
reduced_claim<F> reduce_tuned(const reduction_problem<F>& problem, dense_data<F> dense, any_challenger<F> transcript,
                              workspace& memory, stream_view stream, optional_stacking<F> stacked,
                              reduction_tuning tuning);

/// Reads the words as fast as the current backend can, and returns their sum modulo 2^32.
std::uint32_t read_once(std::span<const std::uint32_t> words, workspace& memory);

}  // namespace detail
}  // namespace lockstep::jagged
