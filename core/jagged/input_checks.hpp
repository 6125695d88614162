// What the jagged provers ask of their input. Each check throws `errc::bad_input`.
#pragma once

#include <string>

#include <lockstep/jagged/assist.hpp>

#include "../sumcheck/checks.hpp"

namespace lockstep::jagged::detail {

inline void validate_column_count(std::uint64_t columns, const char* member = "heights") {
  require(columns != 0, member, [] { return "there are no columns"; });
  require(columns <= max_columns, member, [&] {
    return std::to_string(columns) + " columns are more than the limit of " + std::to_string(max_columns);
  });
}

template <class F>
void validate_point(const point<F>& z, const char* member) {
  require(z.size() <= max_point_length, member, [&] {
    return std::to_string(z.size()) + " coordinates are more than the limit of " + std::to_string(max_point_length);
  });
  validate_elements(z, member);
}

/// Whether a column of `height` rows can be numbered with `row_bits` bits.
inline bool fits_rows(std::uint64_t height, std::size_t row_bits) {
  return row_bits >= 64 || height <= std::uint64_t{1} << row_bits;
}

}  // namespace lockstep::jagged::detail
