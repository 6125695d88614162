// How SP1 lays tables out as columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace lockstep::jagged {

struct table_shape {
  std::uint64_t rows;
  std::uint64_t columns;
};

struct column_layout {
  std::vector<std::uint64_t> heights;
  std::vector<std::size_t> padding_columns;  ///< Indices into `heights`, in rising order.

  friend bool operator==(const column_layout&, const column_layout&) = default;
};

/// The columns of each round's tables, and then its padding: zeros up to a positive multiple of
/// 2^`log_stacking_height`, in columns of at most 2^`row_bits` rows. A round has at least one padding column, perhaps
/// an empty one. `row_bits` is the length of z_row. Throws `errc::bad_input` for a layout past the reduction's limits.
column_layout lay_out(const std::vector<std::vector<table_shape>>& rounds, unsigned log_stacking_height,
                      std::size_t row_bits);

}  // namespace lockstep::jagged
