#include <algorithm>

#include <lockstep/jagged/layout.hpp>
#include <lockstep/jagged/reduction.hpp>

#include "input_checks.hpp"

namespace lockstep::jagged {

column_layout lay_out(const std::vector<std::vector<table_shape>>& rounds, unsigned log_stacking_height,
                      std::size_t row_bits) {
  using detail::require;
  const auto too_large = [] { return "the area is above the limit of 2^29"; };
  require(log_stacking_height < 64 && std::uint64_t{1} << log_stacking_height <= max_dense_area, "layout", too_large);
  const std::uint64_t stack = std::uint64_t{1} << log_stacking_height;
  const std::uint64_t tallest = std::uint64_t{1} << std::min<std::size_t>(row_bits, 63);

  column_layout layout;
  std::uint64_t area = 0;
  const auto append = [&](table_shape table) {
    if (table.columns == 0) return;
    detail::validate_column_count(table.columns, "layout");
    detail::validate_column_count(layout.heights.size() + table.columns, "layout");
    require(detail::fits_rows(table.rows, row_bits), "layout", [&] {
      return "a table's height of " + std::to_string(table.rows) + " is above 2^" + std::to_string(row_bits);
    });
    require(table.rows <= (max_dense_area - area) / table.columns, "layout", too_large);
    area += table.rows * table.columns;
    layout.heights.insert(layout.heights.end(), table.columns, table.rows);
  };
  for (const std::vector<table_shape>& round : rounds) {
    const std::uint64_t start = area;
    for (const table_shape table : round) append(table);
    std::uint64_t missing = std::max(start + stack, (area + stack - 1) / stack * stack) - area;
    do {
      layout.padding_columns.push_back(layout.heights.size());
      append({std::min(missing, tallest), 1});
      missing -= layout.heights.back();
    } while (missing != 0);
  }
  return layout;
}

}  // namespace lockstep::jagged
