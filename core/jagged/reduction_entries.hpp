// The entries of the reduction's kernel source, for input that has been validated.
#pragma once

#include <functional>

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

template <class F>
struct reduction_call {
  dense_columns<F> columns;
  challenger_ref<F> transcript;
  std::optional<stacking<F>> stacked;
  reduction_tuning tuning;
  /// Work for the host while it would wait. It is given z_col.
  std::function<void(const point<F>&)> meanwhile;
};

/// The claimed sum is the one that the data has.
reduced_claim<koala_bear> run_reduction(const reduction_call<koala_bear>& call);
reduced_claim<baby_bear> run_reduction(const reduction_call<baby_bear>& call);

std::size_t reduction_bytes(koala_bear field, const std::vector<std::uint64_t>& heights);
std::size_t reduction_bytes(baby_bear field, const std::vector<std::uint64_t>& heights);

std::vector<extension<koala_bear>> run_column_claims(const dense_columns<koala_bear>& input);
std::vector<extension<baby_bear>> run_column_claims(const dense_columns<baby_bear>& input);

}  // namespace lockstep::jagged::detail
