// `kernel<<<shape>>>(arguments)` becomes `(pending_launch(shape), kernel(arguments))`: an ordinary call, which finds
// its shape waiting for it.
#include "failure.hpp"
#include "rewrite.hpp"

namespace lockstep::cc {
namespace {

using std::size_t;

/// Whether this word can stand before an expression without being part of it.
bool is_statement_word(const token& word) {
  return word.is_any(
      {"return", "co_return", "else", "do", "if", "constexpr", "while", "for", "switch", "__extension__"});
}

bool is_name(const token& word) { return word.is_word() && !is_statement_word(word); }

/// The `<` that this `>` closes, or `no_token`.
size_t opening_angle(const token_list& tokens, size_t close) {
  int depth = 0;
  for (size_t i = close; i < tokens.size() && !tokens.opens(i) && tokens[i] != ";"; i = tokens[i].partner - 1) {
    if (tokens[i] == ">") ++depth;
    // A launch is never an operand of `<`, so in `kernel<N < 4>` the second one compares.
    if (tokens[i] == "<" && tokens[i - 1].is_word() && --depth <= 0 && tokens[i - 2] != "<") return i;
  }
  return no_token;
}

/// Whether the brackets that end here belong to the expression that goes on after them.
bool continues_expression(const token_list& tokens, size_t close) {
  if (!tokens.closes(close) || tokens[close] == "}") return false;
  const size_t open = tokens[close].partner;
  if (tokens[close] == "]") return tokens[open + 1] != "[";
  const bool is_condition = tokens[open - 1].is_any({"if", "constexpr", "while", "for", "switch"});
  return !is_condition && tokens[open + 1] != "void";
}

/// The first token of the postfix expression that ends before `end`, or `no_token`.
size_t callee_start(const token_list& tokens, size_t end) {
  for (size_t i = end - 1; i < tokens.size();) {
    if (tokens[i] == ">") {
      i = opening_angle(tokens, i);
      if (i == no_token) break;
      --i;
    } else if (tokens.closes(i) && tokens[i] != "}") {
      const size_t open = tokens[i].partner;
      if (!is_name(tokens[open - 1]) && tokens[open - 1] != ">" && !continues_expression(tokens, open - 1)) return open;
      i = open - 1;
    } else if (is_name(tokens[i])) {
      const size_t joint = tokens[i - 1] == "template" ? i - 2 : i - 1;
      if (!tokens[joint].is_any({"::", ".", "->"})) return i;
      const token& left = tokens[joint - 1];
      const bool after_decltype = left == ")" && tokens[left.partner - 1] == "decltype";
      if (tokens[joint] == "::" && !is_name(left) && left != ">" && !after_decltype) return joint;
      i = joint - 1;
    } else {
      break;
    }
  }
  return no_token;
}

/// The `(` after the `>>>` that ends the shape, or `no_token`. `f<A<B<int>>>(x)` may be part of the shape, so the
/// first `>>>(` that leaves no template open is taken. Where a comparison upsets that count, it is the last.
size_t arguments_start(const token_list& tokens, size_t first) {
  size_t candidate = no_token;
  int open_angles = 0;
  for (size_t i = first; i < tokens.size() && !tokens.closes(i) && tokens[i] != ";"; i = tokens.skip(i)) {
    if (tokens[i] == "<<" && tokens[i + 1] == "<") break;
    if (tokens[i] == "<" && tokens[i - 1].is_word()) ++open_angles;
    if (tokens[i] == ">") --open_angles;
    if (tokens[i] == "(" && tokens.opens(i) && tokens[i - 1] == ">" && tokens[i - 2] == ">" && tokens[i - 3] == ">") {
      candidate = i;
      if (open_angles <= -3) break;
    }
  }
  return candidate;
}

}  // namespace

void rewrite_launch(const token_list& tokens, size_t chevrons, editor& edit) {
  const size_t callee = callee_start(tokens, chevrons);
  if (callee == no_token) throw failure("expected a kernel before '<<<'", tokens.place(chevrons));
  const size_t arguments = arguments_start(tokens, chevrons + 2);
  if (arguments == no_token) {
    throw failure("expected '>>>' and the kernel's arguments after '<<<'", tokens.place(chevrons));
  }

  const std::string kernel = edit.cut({callee, chevrons});
  const std::string refusal = tokens[chevrons].runs_in == space::device ? support + "dynamic_parallelism(), " : "";
  edit.replace(chevrons, '(' + refusal + support + "pending_launch");
  edit.replace(chevrons + 1, "(");
  edit.replace(arguments - 3, ")");
  edit.replace(arguments - 2, ",");
  edit.replace(arguments - 1, kernel);
  edit.insert_after(tokens[arguments].partner, ")");
}

}  // namespace lockstep::cc
