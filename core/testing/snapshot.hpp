// What one run of a case took and gave, and how two such differ.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/testing/compare.hpp>

namespace lockstep::testing::detail {

// What fresh memory and guards hold: in the run that others are compared with, and in those others. So a result that
// depends on such bytes differs. As floats they are finite and far apart.
inline constexpr char first_fill = '\xa5';
inline constexpr char later_fill = '\x5a';

struct output_values {
  std::string type_name;
  std::size_t count = 0;
  std::string bytes;                   ///< Of all elements; or, if there are digests, of the first few.
  std::vector<std::uint64_t> digests;  ///< Of equal parts. Only a recording has them.
  element_type type;                   ///< A recording has neither this nor the rule: it takes the live run's.
  float_rule rule;
};

struct snapshot {
  std::string source;  ///< Completes "the value on ...".
  std::map<std::string, std::uint64_t> input_digests;
  std::map<std::string, output_values> outputs;
};

struct failure {
  enum class cause { values, memory, exception, recording };

  cause why;
  std::string text;
  std::vector<difference> differences = {};
};

/// As a recording spells it: "f32", "u8x4", "field2130706433x4".
std::string type_name(const element_type& type);

/// Digests of `parts` parts of a live output, each but the last of ceil(count / parts) elements. All NaNs count as one.
std::vector<std::uint64_t> part_digests(const output_values& output, std::size_t parts);

/// Why the two are not runs of one case on the same inputs; empty if they are.
std::string mismatch(const snapshot& expected, const snapshot& live);

/// The outputs that differ between two snapshots without a `mismatch`.
std::optional<failure> differences(const snapshot& expected, const snapshot& live);

}  // namespace lockstep::testing::detail
