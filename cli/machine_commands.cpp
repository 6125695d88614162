#include "machine_commands.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <iomanip>
#include <sstream>

#include <lockstep/machine/compiled_machine.hpp>
#include <lockstep/machine/files.hpp>

#include "elements.hpp"

namespace lockstep::program {
namespace {

using machine::table_machine;

template <class F>
std::string values_as_json(const table_machine& table, const machine::point_list<F>& list, bool compile) {
  const buffer points(list.coordinates);
  const auto evaluate = [&](const auto& form) { return machine::evaluate_batch(form, points, list.layout).to_host(); };
  std::ostringstream text;
  text << '[';
  const char* before = "\n  [";
  for (const stored_element& value : store(compile ? evaluate(machine::compiled_machine<F>(table)) : evaluate(table))) {
    text << std::exchange(before, ",\n  [") << value[0] << ", " << value[1] << ", " << value[2] << ", " << value[3]
         << ']';
  }
  return text.str() + (list.layout.count == 0 ? "]\n" : "\n]\n");
}

/// Decimal, or with 0x or 0b in front.
template <class Number>
Number read_number(const std::string& place, std::string_view digits) {
  const int base = digits.starts_with("0x") ? 16 : digits.starts_with("0b") ? 2 : 10;
  if (base != 10) digits.remove_prefix(2);
  Number number = 0;
  const auto [end, problem] = std::from_chars(digits.begin(), digits.end(), number, base);
  if (problem == std::errc() && end == digits.end()) return number;
  throw error(errc::bad_input,
              excerpt(place, 300) + ": expected a whole number below 2^" + std::to_string(8 * sizeof number));
}

std::vector<std::uint64_t> read_words(const table_machine& table, const std::vector<std::string>& assignments) {
  const std::vector<std::string>& names = table.input_names();
  std::vector<std::optional<std::uint64_t>> found(names.size());
  for (const std::string& assignment : assignments) {
    const auto refuse = [&](const char* cause) {
      throw error(errc::bad_input, excerpt(assignment, 300) + ": " + cause);
    };
    const std::size_t equals = assignment.rfind('=');
    if (equals == std::string::npos) refuse("expected NAME=NUMBER");
    const auto name = std::ranges::find(names, assignment.substr(0, equals));
    if (name == names.end()) refuse("the machine has no such input");
    std::optional<std::uint64_t>& word = found[static_cast<std::size_t>(name - names.begin())];
    if (word) refuse("the input is given more than once");
    word = read_number<std::uint64_t>(assignment, std::string_view(assignment).substr(equals + 1));
  }
  std::vector<std::uint64_t> words;
  for (const std::optional<std::uint64_t>& word : found) {
    if (!word) throw error(errc::bad_input, excerpt(names[words.size()], 300) + ": the input is missing");
    words.push_back(*word);
  }
  return words;
}

/// A row for each layer: its bits, and the move that they cause.
std::string trace_as_table(const table_machine& table, const std::vector<std::uint64_t>& words,
                           const std::vector<unsigned>& states) {
  const auto state_name = [&](unsigned state) { return state == table.states() ? "fail" : std::to_string(state); };
  std::ostringstream text;
  std::vector<int> widths;
  text << std::left << "layer  ";
  for (const std::string& name : table.input_names()) {
    const std::string shown = excerpt(name, 300) + "  ";
    widths.push_back(static_cast<int>(shown.size()));
    text << shown;
  }
  text << "state\n";
  for (unsigned layer = 0; layer + 1 < states.size(); ++layer) {
    text << std::setw(7) << layer;
    for (std::size_t input = 0; input < words.size(); ++input) {
      text << std::setw(widths[input]) << machine::detail::symbol_at(&words[input], 1, layer);
    }
    text << state_name(states[layer]) << " -> " << state_name(states[layer + 1]) << '\n';
  }
  text << (table.accepts(states.back()) ? "accepted" : "rejected") << " in state " << state_name(states.back()) << '\n';
  return text.str();
}

}  // namespace

exit_status evaluate_machine(const arguments& given) {
  const table_machine table = machine::read_machine(given.machine);
  const auto points = machine::read_points(given.points, table);
  const use_variant scope(choose_variant(given.backend));
  write_standard_output(
      std::visit([&](const auto& list) { return values_as_json(table, list, given.compile); }, points));
  return done;
}

exit_status run_machine(const arguments& given) {
  const table_machine table = machine::read_machine(given.machine);
  const std::vector<std::uint64_t> words = read_words(table, given.words);
  const unsigned layers = given.layers ? read_number<unsigned>("--layers " + *given.layers, *given.layers)
                                       : static_cast<unsigned>(std::bit_width(std::ranges::max(words) | 1));
  const std::vector<unsigned> states = machine::trace(table, words, layers);
  write_standard_output(trace_as_table(table, words, states));
  return table.accepts(states.back()) ? done : rejected_or_different;
}

exit_status draw_machine(const arguments& given) {
  write_standard_output(machine::draw(machine::read_machine(given.machine)));
  return done;
}

}  // namespace lockstep::program
