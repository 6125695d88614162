// The entries of the reduction's kernel source, for input that has been validated.
#pragma once

#include <lockstep/jagged/reduction.hpp>

namespace lockstep::jagged::detail {

template <class F>
struct dense_columns {
  const std::vector<std::uint64_t>& heights;
  const point<F>& z_row;
  std::span<const F> dense;
  workspace& memory;
  stream_view stream;
};

/// Takes `proof.z_col`, and finds `proof.reduction`, with the sum that the data has, and `proof.dense_value`.
void run_reduction(const dense_columns<koala_bear>& input, challenger<koala_bear>& transcript,
                   reduction_proof<koala_bear>& proof, reduction_tuning tuning);
void run_reduction(const dense_columns<baby_bear>& input, challenger<baby_bear>& transcript,
                   reduction_proof<baby_bear>& proof, reduction_tuning tuning);

std::vector<extension<koala_bear>> run_column_claims(const dense_columns<koala_bear>& input);
std::vector<extension<baby_bear>> run_column_claims(const dense_columns<baby_bear>& input);

}  // namespace lockstep::jagged::detail
