// What the provers ask of their input. Each check throws `errc::bad_input`, and names the member and the cause.
#pragma once

#include <string>

#include <lockstep/jagged/assist.hpp>
#include <lockstep/runtime/error.hpp>

#include "elements.hpp"

namespace lockstep::jagged::detail {

void require(bool holds, const char* member, const auto& cause) {
  if (!holds) throw error(errc::bad_input, std::string(member) + ": " + cause());
}

inline void validate_column_count(std::uint64_t columns, const char* member = "heights") {
  require(columns != 0, member, [] { return "there are no columns"; });
  require(columns <= max_columns, member, [&] {
    return std::to_string(columns) + " columns are more than the limit of " + std::to_string(max_columns);
  });
}

template <class F>
void validate_elements(const std::vector<extension<F>>& elements, const char* member) {
  require(in_field<F>(elements), member, [] { return "an element is not below the field's prime"; });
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
