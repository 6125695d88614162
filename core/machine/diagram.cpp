// A machine as a graph for Graphviz.
#include <map>
#include <string_view>

#include <lockstep/machine/table_machine.hpp>

namespace lockstep::machine {
namespace {

/// Inside a label's quotes, where Graphviz reads backslashes and HTML's entities. A control character shows as its
/// picture, from U+2400 on.
std::string as_label(std::string_view text) {
  std::string label;
  for (const char c : text) {
    if (c == '&') {
      label += "&amp;";
    } else if (c >= 0 && c < ' ') {
      label.append("\xe2\x90").push_back(static_cast<char>(0x80 + c));
    } else {
      if (c == '"' || c == '\\') label += '\\';
      label += c;
    }
  }
  return label;
}

/// One bit for each input, the first input's on the left.
std::string bits_of(unsigned symbol, unsigned inputs) {
  std::string bits;
  for (unsigned bit = inputs; bit-- > 0;) bits += (symbol >> bit & 1) != 0 ? '1' : '0';
  return bits;
}

std::string arrows_from(const table_machine& machine, unsigned from) {
  constexpr std::size_t symbols_in_line = 4;
  std::map<unsigned, std::vector<unsigned>> symbols_to;
  for (unsigned symbol = 0; symbol < 1U << machine.inputs(); ++symbol) {
    symbols_to[machine.next(symbol, from)].push_back(symbol);
  }
  symbols_to.erase(machine.states());
  std::string lines;
  for (const auto& [to, symbols] : symbols_to) {
    lines += "  " + std::to_string(from) + " -> " + std::to_string(to) + " [label=\"";
    for (std::size_t index = 0; index < symbols.size(); ++index) {
      if (index != 0) lines += index % symbols_in_line == 0 ? "\\n" : " ";
      lines += bits_of(symbols[index], machine.inputs());
    }
    lines += "\"];\n";
  }
  return lines;
}

}  // namespace

std::string draw(const table_machine& machine) {
  std::string names;
  for (const std::string& name : machine.input_names()) names += (names.empty() ? "" : ", ") + as_label(name);
  std::string graph = "digraph machine {\n  rankdir=LR;\n";
  graph += "  label=\"A symbol has a bit of: " + names + "\\nA symbol without an arrow fails.\";\n";
  graph += "  start [shape=point];\n";
  for (unsigned state = 0; state < machine.states(); ++state) {
    graph +=
        "  " + std::to_string(state) + (machine.accepts(state) ? " [shape=doublecircle];\n" : " [shape=circle];\n");
  }
  graph += "  start -> " + std::to_string(machine.initial()) + ";\n";
  for (unsigned state = 0; state < machine.states(); ++state) graph += arrows_from(machine, state);
  return graph + "}\n";
}

}  // namespace lockstep::machine
