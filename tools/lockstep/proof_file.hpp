// A proof as files hold it, in JSON or in SP1's bytes. docs/formats.md defines both.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "elements.hpp"

namespace lockstep::program {

struct stored_proof {
  stored_element claimed_sum{};
  std::vector<std::array<stored_element, 3>> round_polynomials;
  std::vector<stored_element> point;
  stored_element final_value{};
  std::optional<stored_element> next_challenge;  ///< The binary form lacks it.

  friend bool operator==(const stored_proof&, const stored_proof&) = default;
};

std::string to_json(const stored_proof& proof);
std::string to_binary(const stored_proof& proof);

/// Reads either form, as the file's name or else its content tells. Throws `errc::rejected` if it is malformed.
stored_proof parse_proof(std::string_view bytes, const std::filesystem::path& name, std::uint32_t modulus);

/// Names the first value, in the order of the protocol, in which two proofs differ, and shows it for both.
std::optional<std::string> first_difference(const stored_proof& a, const stored_proof& b);

}  // namespace lockstep::program
