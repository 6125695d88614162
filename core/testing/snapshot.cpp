#include "snapshot.hpp"

#include "scalar.hpp"

namespace lockstep::testing::detail {
namespace {

constexpr std::size_t listed_indices = 8;

std::string_view element(const std::string& bytes, const element_type& type, std::size_t index) {
  return std::string_view(bytes).substr(index * type.size(), type.size());
}

bool elements_agree(const output_values& live, std::string_view a, std::string_view b) {
  for (std::size_t lane = 0; lane < live.type.lanes; ++lane) {
    const std::uint64_t x = load_scalar(a.data(), live.type, lane);
    if (!scalars_agree(live.type, live.rule, x, load_scalar(b.data(), live.type, lane))) return false;
  }
  return true;
}

std::string element_text(const element_type& type, std::string_view bytes) {
  std::string text;
  for (std::size_t lane = 0; lane < type.lanes; ++lane) {
    text.append(lane == 0 ? "" : ", ").append(scalar_text(type, load_scalar(bytes.data(), type, lane)));
  }
  return type.lanes == 1 ? text : "(" + text + ")";
}

std::string remark(const element_type& type, std::string_view a, std::string_view b) {
  if (a.find_first_not_of(first_fill) == a.npos && b.find_first_not_of(later_fill) == b.npos) {
    return " (never written, or copied from memory that was not)";
  }
  if (!is_float(type) || type.lanes != 1) return "";
  const std::uint64_t x = load_scalar(a.data(), type, 0);
  const std::uint64_t y = load_scalar(b.data(), type, 0);
  if (!std::isfinite(float_value(type, x)) || !std::isfinite(float_value(type, y))) return "";
  return " (" + chars(ulps_between(type, x, y)) + " ULP)";
}

std::string rule_text(const output_values& live) {
  if (!is_float(live.type)) return "";
  if (live.rule.by == float_rule::measure::exact) return ", compared exactly";
  if (live.rule.by == float_rule::measure::ulps) return " by more than " + chars(live.rule.ulps) + " ULP";
  return " by more than " + chars(live.rule.absolute) + " + " + chars(live.rule.relative) + " of their size";
}

std::size_t part_length(std::size_t count, std::size_t parts) { return (count + parts - 1) / parts; }

/// Adds to `found` if the output differs.
void compare_output(const std::string& name, const output_values& expected, const output_values& live, failure& found) {
  const std::string heading = "  output \"" + name + "\": ";
  difference differing{name, 0, {}};
  std::string lines;
  const std::size_t known = std::min(expected.bytes.size() / live.type.size(), live.count);
  const bool same_bytes = live.bytes.starts_with(expected.bytes);
  for (std::size_t i = 0; i < known && !same_bytes; ++i) {
    const std::string_view a = element(expected.bytes, live.type, i);
    const std::string_view b = element(live.bytes, live.type, i);
    if (elements_agree(live, a, b) || ++differing.count > listed_indices) continue;
    differing.indices.push_back(i);
    lines += "    [" + chars(i) + "] " + element_text(live.type, a) + " against " + element_text(live.type, b) +
             remark(live.type, a, b) + "\n";
  }

  std::string summary = chars(differing.count) + " of " + chars(live.count) + " elements differ" + rule_text(live);
  if (expected.count != live.count) {
    summary = chars(expected.count) + " elements against " + chars(live.count);
    differing.count += std::max(expected.count, live.count) - std::min(expected.count, live.count);
  } else if (!expected.digests.empty()) {
    const std::vector<std::uint64_t> digests = part_digests(live, expected.digests.size());
    const std::size_t length = part_length(live.count, digests.size());
    std::size_t parts = 0;
    for (std::size_t part = 0; part < digests.size(); ++part) {
      if (digests[part] == expected.digests[part] || ++parts > listed_indices) continue;
      lines += "    within [" + chars(part * length) + ", " + chars(std::min(live.count, (part + 1) * length)) + ")\n";
    }
    differing.count = std::max(differing.count, parts);
    summary = "at least " + chars(differing.count) + " of " + chars(live.count) +
              " elements differ. The recording has digests of it: raise recorded_bytes and record again for all values";
  }
  if (differing.count == 0) return;
  found.text += heading + summary + "\n" + lines;
  found.differences.push_back(std::move(differing));
}

template <class Map>
std::string unmatched(const char* what, const Map& these, const Map& those, const std::string& source) {
  for (const auto& entry : these) {
    if (!those.contains(entry.first)) return std::string(what) + " \"" + entry.first + "\" is missing on " + source;
  }
  return "";
}

}  // namespace

std::string type_name(const element_type& type) {
  constexpr const char* prefixes[]{"u", "i", "f", "bf", "field", "b", "opaque"};
  return prefixes[static_cast<int>(type.kind)] +
         chars(type.kind == scalar_kind::field ? type.modulus : 8 * type.width) +
         (type.lanes == 1 ? "" : "x" + chars(type.lanes));
}

std::vector<std::uint64_t> part_digests(const output_values& output, std::size_t parts) {
  std::string bytes = output.bytes;
  const element_type& type = output.type;
  for (std::size_t i = 0; is_float(type) && i < output.count * type.lanes; ++i) {
    if (std::isnan(float_value(type, load_scalar(bytes.data(), type, i)))) {
      std::memset(&bytes[i * type.width], 0xff, type.width);
    }
  }
  const std::size_t length = part_length(output.count, parts) * type.size();
  std::vector<std::uint64_t> digests;
  for (std::size_t part = 0; part < parts; ++part) {
    digests.push_back(digest(std::string_view(bytes).substr(std::min(part * length, bytes.size()), length)));
  }
  return digests;
}

std::string mismatch(const snapshot& expected, const snapshot& live) {
  for (const std::string& missing : {unmatched("input", expected.input_digests, live.input_digests, live.source),
                                     unmatched("input", live.input_digests, expected.input_digests, expected.source),
                                     unmatched("output", expected.outputs, live.outputs, live.source),
                                     unmatched("output", live.outputs, expected.outputs, expected.source)}) {
    if (!missing.empty()) return missing;
  }
  for (const auto& [name, value] : live.input_digests) {
    if (expected.input_digests.at(name) != value) return "input \"" + name + "\" is not the same";
  }
  for (const auto& [name, output] : live.outputs) {
    const output_values& other = expected.outputs.at(name);
    if (other.type_name != output.type_name) {
      return "output \"" + name + "\" is of " + other.type_name + " against " + output.type_name;
    }
    if (!other.digests.empty() && output.rule.by != float_rule::measure::exact) {
      return "output \"" + name + "\" was recorded for an exact comparison";
    }
    if (other.digests.empty() && other.bytes.size() != other.count * output.type.size()) {
      return "output \"" + name + "\" lacks some of its values";
    }
  }
  return "";
}

std::optional<failure> differences(const snapshot& expected, const snapshot& live) {
  failure found{failure::cause::values, "  " + expected.source + " against " + live.source + "\n"};
  for (const auto& [name, output] : live.outputs) compare_output(name, expected.outputs.at(name), output, found);
  if (found.differences.empty()) return {};
  return found;
}

}  // namespace lockstep::testing::detail
