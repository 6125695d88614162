// A proof as files hold it, in JSON or in SP1's bytes. docs/formats.md defines both.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "elements.hpp"

namespace lockstep::program {

struct stored_sumcheck {
  stored_element claimed_sum{};
  std::vector<std::array<stored_element, 3>> round_polynomials;
  std::vector<stored_element> point;
  stored_element final_value{};

  friend bool operator==(const stored_sumcheck&, const stored_sumcheck&) = default;
};

struct stored_reduction {
  std::vector<stored_element> z_col;
  stored_sumcheck record;
  stored_element dense_value{};

  friend bool operator==(const stored_reduction&, const stored_reduction&) = default;
};

struct stored_proof {
  std::optional<stored_reduction> reduction;
  stored_sumcheck assist;
  std::optional<stored_element> next_challenge;  ///< The binary form lacks it.

  friend bool operator==(const stored_proof&, const stored_proof&) = default;
};

struct proof_kind {
  std::uint32_t modulus;
  bool with_reduction;  ///< Such a proof has no binary form.
};

std::string to_json(const stored_proof& proof);
std::string to_binary(const stored_sumcheck& proof);

/// Reads either form, as the file's name or else its content tells. Throws `errc::rejected` if it is malformed.
stored_proof parse_proof(std::string_view bytes, const std::filesystem::path& name, proof_kind kind);

/// Names the first value, in the order of the protocol, in which two proofs differ, and shows it for both.
std::optional<std::string> first_difference(const stored_proof& a, const stored_proof& b);

}  // namespace lockstep::program
