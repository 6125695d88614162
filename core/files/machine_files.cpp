#include <algorithm>
#include <limits>

#include <lockstep/machine/files.hpp>

#include "elements.hpp"

namespace lockstep::machine {
namespace {

using program::json_document;
using program::json_value;

constexpr program::json_limits point_limits{
    .bytes = std::size_t{128} << 20, .values = 40'000'000, .keys = 4'000'000, .inner_keys_repeat = false};

unsigned read_state(const json_value& value) {
  return static_cast<unsigned>(value.number(std::numeric_limits<unsigned>::max(), "past the limit of 64 states"));
}

std::vector<std::optional<unsigned>> read_moves(const json_value& row) {
  return row.list(
      [](const json_value& move) { return move.is_null() ? std::nullopt : std::optional(read_state(move)); });
}

/// For each input in turn, its coordinates from layer 0 up.
std::vector<program::stored_element> read_point(const json_value& point, const table_machine& machine, unsigned layers,
                                                std::uint32_t modulus) {
  std::vector<program::stored_element> all;
  for (const std::string& name : machine.input_names()) {
    const json_value list = point.member(name.c_str());
    const auto own = program::read_elements(list, modulus);
    if (own.size() != layers) {
      list.refuse("expected " + std::to_string(layers) + " coordinates, one for each layer, found " +
                  std::to_string(own.size()));
    }
    all.insert(all.end(), own.rbegin(), own.rend());
  }
  for (const std::string& key : point.keys()) {
    if (std::ranges::count(machine.input_names(), key) == 0)
      point.refuse("the machine has no input \"" + program::excerpt(key) + '"');
  }
  return all;
}

template <class F>
point_list<F> read_points_in(const json_value& root, const table_machine& machine) {
  const std::string past_limit = "past the limit of " + std::to_string(max_layers);
  const auto layers = static_cast<unsigned>(root.member("layers").number(max_layers, past_limit.c_str()));
  const auto points = root.member("points").list(
      [&](const json_value& point) { return read_point(point, machine, layers, F::modulus); });
  point_list<F> result{{points.size(), layers}, std::vector<extension<F>>(points.size() * machine.inputs() * layers)};
  for (std::size_t point = 0; point < points.size(); ++point) {
    for (unsigned k = 0; k < points[point].size(); ++k) {
      result.coordinates[result.layout.index(point, k / layers, k % layers)] = program::restore<F>(points[point][k]);
    }
  }
  return result;
}

}  // namespace

table_machine read_machine(const std::filesystem::path& path) {
  const json_document document(program::read_file(path), path.string(), errc::bad_input);
  const json_value root = document.root();
  description given{root.member("inputs").list([](const json_value& name) { return name.text(); }),
                    read_state(root.member("states")), read_state(root.member("initial")),
                    root.member("accept").list(read_state), root.member("transitions").list(read_moves)};
  try {
    return table_machine(std::move(given));
  } catch (const error& refusal) {
    root.refuse(refusal.what());
  }
}

std::variant<point_list<koala_bear>, point_list<baby_bear>> read_points(const std::filesystem::path& path,
                                                                        const table_machine& machine) {
  const json_document document(program::read_file(path, point_limits.bytes), path.string(), errc::bad_input,
                               point_limits);
  const json_value root = document.root();
  using result = std::variant<point_list<koala_bear>, point_list<baby_bear>>;
  return program::in_named_field(root, [&]<class F>(F) -> result { return read_points_in<F>(root, machine); });
}

}  // namespace lockstep::machine
