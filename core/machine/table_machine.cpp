#include <algorithm>
#include <bit>

#include <lockstep/machine/table_machine.hpp>

namespace lockstep::machine {
namespace {

using std::to_string;

constexpr std::size_t max_name_bytes = 256;

[[noreturn]] void refuse(const std::string& place, const std::string& cause) {
  throw error(errc::bad_input, place + ": " + cause);
}

std::string item(const std::string& list, std::size_t index) { return list + "[" + to_string(index) + "]"; }

void check_count(const char* what, std::size_t count, unsigned most) {
  if (count >= 1 && count <= most) return;
  refuse(what, "a machine has from 1 to " + to_string(most) + " " + what + ", not " + to_string(count));
}

void check_state(const std::string& place, unsigned state, unsigned states) {
  if (state < states) return;
  refuse(place, "state " + to_string(state) + " is out of range: the last is " + to_string(states - 1));
}

void check_names(const std::vector<std::string>& names) {
  for (std::size_t input = 0; input < names.size(); ++input) {
    const std::string place = item("inputs", input);
    if (names[input].empty()) refuse(place, "the name is empty");
    if (names[input].find('\0') != std::string::npos) refuse(place, "the name holds a zero byte");
    if (names[input].size() > max_name_bytes) {
      refuse(place, "the name is longer than the limit of " + to_string(max_name_bytes) + " bytes");
    }
    const auto first = static_cast<std::size_t>(std::ranges::find(names, names[input]) - names.begin());
    if (first != input) refuse(place, "the name repeats that of " + item("inputs", first));
  }
}

void check_transitions(const description& given) {
  const std::size_t symbols = std::size_t{1} << given.inputs.size();
  if (given.transitions.size() != symbols) {
    refuse("transitions", "expected " + to_string(symbols) + " rows, one for each symbol, found " +
                              to_string(given.transitions.size()));
  }
  for (std::size_t symbol = 0; symbol < symbols; ++symbol) {
    const auto& row = given.transitions[symbol];
    const std::string place = item("transitions", symbol);
    if (row.size() != given.states) {
      refuse(place,
             "expected " + to_string(given.states) + " entries, one for each state, found " + to_string(row.size()));
    }
    for (unsigned state = 0; state < given.states; ++state) {
      check_state(item(place, state), row[state].value_or(0), given.states);
    }
  }
}

}  // namespace

table_machine::table_machine(description given) : given_(std::move(given)) {
  check_count("inputs", given_.inputs.size(), max_inputs);
  check_names(given_.inputs);
  check_count("states", states(), max_states);
  check_state("initial", initial(), states());
  for (std::size_t index = 0; index < given_.accept.size(); ++index) {
    check_state(item("accept", index), given_.accept[index], states());
    accepting_ |= std::uint64_t{1} << given_.accept[index];
  }
  check_transitions(given_);
}

std::vector<unsigned> trace(const table_machine& machine, std::span<const std::uint64_t> words, unsigned layers) {
  if (words.size() != machine.inputs()) {
    refuse("words",
           "expected " + to_string(machine.inputs()) + ", one for each input, found " + to_string(words.size()));
  }
  if (layers > max_layers) refuse("layers", to_string(layers) + " is past the limit of " + to_string(max_layers));
  for (const std::uint64_t word : words) {
    const auto bits = static_cast<unsigned>(std::bit_width(word));
    if (bits > layers)
      refuse("layers", "the word " + to_string(word) + " needs " + to_string(bits) + ", not " + to_string(layers));
  }
  std::vector states{machine.initial()};
  for (unsigned layer = 0; layer < layers; ++layer) {
    states.push_back(machine.next(detail::symbol_at(words.data(), machine.inputs(), layer), states.back()));
  }
  return states;
}

void detail::require_points(std::size_t coordinates, unsigned inputs, batch_layout layout) {
  const std::size_t each = std::size_t{inputs} * layout.layers;
  if (each == 0 ? coordinates == 0 : coordinates % each == 0 && coordinates / each == layout.count) return;
  throw error(errc::bad_input, to_string(coordinates) + " coordinates are not " + to_string(layout.count) +
                                   " points of " + to_string(each));
}

}  // namespace lockstep::machine
