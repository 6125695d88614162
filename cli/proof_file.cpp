#include "proof_file.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include <nlohmann/json.hpp>

namespace lockstep::program {
namespace {

static_assert(std::endian::native == std::endian::little, "the binary form is copied as it lies in memory");

/// Reads bincode: lengths are 64-bit, and an extension element is four canonical 32-bit words.
class binary_reader {
 public:
  binary_reader(std::string_view bytes, std::string name, std::uint32_t modulus)
      : rest_(bytes), name_(std::move(name)), modulus_(modulus) {}

  /// Never more than the rest of the file could hold.
  std::size_t length(const std::string& what, std::size_t item_bytes) {
    const auto count = take<std::uint64_t>(what);
    if (count > rest_.size() / item_bytes) {
      refuse(what, "claims a length of " + std::to_string(count) + ", but the file is cut short of that");
    }
    return count;
  }

  stored_element element(const std::string& what) {
    const auto parts = take<stored_element>(what);
    if (std::ranges::max(parts) >= modulus_) refuse(what, "a part is outside the field: it is not below the prime");
    return parts;
  }

  void finish() const {
    if (!rest_.empty()) refuse("final_value", "trailing bytes follow it");
  }

  [[noreturn]] void refuse(const std::string& what, const std::string& cause) const {
    throw error(errc::rejected, name_ + ": " + what + ": " + cause);
  }

 private:
  template <class T>
  T take(const std::string& what) {
    if (rest_.size() < sizeof(T)) refuse(what, "the file is cut short");
    T value;
    std::memcpy(&value, rest_.data(), sizeof value);
    rest_.remove_prefix(sizeof value);
    return value;
  }

  std::string_view rest_;
  std::string name_;
  std::uint32_t modulus_;
};

std::string wrong_degree(std::size_t coefficients) {
  return "a round polynomial has three coefficients, not " + std::to_string(coefficients);
}

stored_sumcheck parse_binary(binary_reader input) {
  stored_sumcheck proof;
  proof.round_polynomials.resize(input.length("round_polynomials", 8 + 3 * sizeof(stored_element)));
  for (std::size_t round = 0; round < proof.round_polynomials.size(); ++round) {
    const std::string what = "round_polynomials[" + std::to_string(round) + "]";
    if (const std::size_t count = input.length(what, sizeof(stored_element)); count != 3) {
      input.refuse(what, wrong_degree(count));
    }
    for (stored_element& coefficient : proof.round_polynomials[round]) coefficient = input.element(what);
  }
  proof.claimed_sum = input.element("claimed_sum");
  proof.point.resize(input.length("point", sizeof(stored_element)));
  for (stored_element& coordinate : proof.point) coordinate = input.element("point");
  proof.final_value = input.element("final_value");
  input.finish();
  return proof;
}

stored_sumcheck read_sumcheck(const json_value& root, std::uint32_t modulus) {
  stored_sumcheck proof;
  proof.claimed_sum = read_element(root.member("claimed_sum"), modulus);
  proof.round_polynomials = root.member("round_polynomials").list([&](const json_value& polynomial) {
    const std::vector<stored_element> coefficients = read_elements(polynomial, modulus);
    if (coefficients.size() != 3) polynomial.refuse(wrong_degree(coefficients.size()));
    return std::array{coefficients[0], coefficients[1], coefficients[2]};
  });
  proof.point = read_elements(root.member("point"), modulus);
  proof.final_value = read_element(root.member("final_value"), modulus);
  return proof;
}

stored_proof parse_json(const json_value& root, proof_kind kind) {
  stored_proof proof;
  if (kind.with_reduction) {
    proof.reduction = {read_elements(root.member("z_col"), kind.modulus),
                       read_sumcheck(root.member("reduction"), kind.modulus),
                       read_element(root.member("dense_value"), kind.modulus)};
  }
  proof.assist = read_sumcheck(kind.with_reduction ? root.member("assist") : root, kind.modulus);
  if (root.has("next_challenge")) proof.next_challenge = read_element(root.member("next_challenge"), kind.modulus);
  return proof;
}

nlohmann::ordered_json to_object(const stored_sumcheck& proof) {
  return {{"claimed_sum", proof.claimed_sum},
          {"round_polynomials", proof.round_polynomials},
          {"point", proof.point},
          {"final_value", proof.final_value}};
}

/// A proof's values with their names, in the order in which the prover finds them.
std::vector<std::pair<std::string, stored_element>> named_values(const stored_proof& proof) {
  std::vector<std::pair<std::string, stored_element>> values;
  const auto add_record = [&](const std::string& name, const stored_sumcheck& record) {
    values.emplace_back(name + "claimed_sum", record.claimed_sum);
    for (std::size_t round = 0; round < record.round_polynomials.size(); ++round) {
      const std::string place = name + "round " + std::to_string(round);
      for (std::size_t k = 0; k < 3; ++k) {
        values.emplace_back(place + ", coefficient " + std::to_string(k), record.round_polynomials[round].at(k));
      }
      if (round < record.point.size()) values.emplace_back(place + ", challenge", record.point.rbegin()[round]);
    }
    values.emplace_back(name + "final_value", record.final_value);
  };
  if (proof.reduction) {
    for (const stored_element& coordinate : proof.reduction->z_col) values.emplace_back("z_col", coordinate);
    add_record("reduction, ", proof.reduction->record);
    values.emplace_back("dense_value", proof.reduction->dense_value);
  }
  add_record(proof.reduction ? "assist, " : "", proof.assist);
  if (proof.next_challenge) values.emplace_back("next_challenge", *proof.next_challenge);
  return values;
}

}  // namespace

std::string to_json(const stored_proof& proof) {
  nlohmann::ordered_json object = to_object(proof.assist);
  if (proof.reduction) {
    object = {{"z_col", proof.reduction->z_col},
              {"reduction", to_object(proof.reduction->record)},
              {"dense_value", proof.reduction->dense_value},
              {"assist", object}};
  }
  if (proof.next_challenge) object["next_challenge"] = *proof.next_challenge;
  return object.dump() + "\n";
}

std::string to_binary(const stored_sumcheck& proof) {
  std::string bytes;
  const auto put = [&](const auto& value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); };
  const auto put_list = [&](const auto& elements) {
    put(std::uint64_t{elements.size()});
    for (const stored_element& element : elements) put(element);
  };
  put(std::uint64_t{proof.round_polynomials.size()});
  for (const auto& polynomial : proof.round_polynomials) put_list(polynomial);
  put(proof.claimed_sum);
  put_list(proof.point);
  put(proof.final_value);
  return bytes;
}

stored_proof parse_proof(std::string_view bytes, const std::filesystem::path& name, proof_kind kind) {
  // The binary form starts with a small 64-bit number, and JSON has no zero byte.
  const bool binary = name.extension() == ".bin" ||
                      (name.extension() != ".json" && bytes.substr(0, 8).find('\0') != std::string_view::npos);
  if (binary && kind.with_reduction) throw error(errc::rejected, name.string() + ": a reduction's proof is JSON only");
  if (binary) return {{}, parse_binary({bytes, name.string(), kind.modulus}), {}};
  return parse_json(json_document(bytes, name.string(), errc::rejected).root(), kind);
}

std::optional<std::string> first_difference(const stored_proof& a, const stored_proof& b) {
  if (a == b) return {};
  const auto left = named_values(a);
  const auto right = named_values(b);
  const auto [x, y] = std::ranges::mismatch(left, right);
  if (x == left.end() || y == right.end() || x->first != y->first) return "the number of values";
  return x->first + ": " + nlohmann::json(x->second).dump() + " against " + nlohmann::json(y->second).dump();
}

}  // namespace lockstep::program
