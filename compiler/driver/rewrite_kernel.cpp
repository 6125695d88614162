// The definition of a `__global__` function becomes a stub, which runs the old body, now a lambda, for every thread.
#include "failure.hpp"
#include "rewrite.hpp"

namespace lockstep::cc {
namespace {

using std::size_t;

struct kernel_parameter {
  std::string name;
  std::string dots;  ///< "..." for a pack.
};

/// The `(` of the parameter list, or `no_token`.
size_t parameters_start(const token_list& tokens, token_range head) {
  for (size_t i = head.first; i < head.end;) {
    const bool follows_name = !is_specifier_with_operand(tokens[i - 1]) && tokens[i - 1] != "void";
    if (tokens[i] == "(" && tokens.opens(i) && follows_name) return i;
    i = tokens[i] == "<" ? skip_angles(tokens, i) : tokens.skip(i);
  }
  return no_token;
}

/// Gives a name to each parameter that has none.
std::vector<kernel_parameter> read_parameters(const token_list& tokens, size_t open, editor& edit) {
  std::vector<kernel_parameter> parameters;
  if (tokens[open + 1] == "void" && tokens[open + 2] == ")") return parameters;
  for (const token_range item : split_list(tokens, {open + 1, tokens[open].partner})) {
    const declarator found = read_declarator(tokens, item);
    std::string name(tokens[found.name].text);
    if (!found.named) {
      name = "lockstep_unnamed" + std::to_string(parameters.size());
      edit.insert_before(found.name, ' ' + name + ' ');
    }
    parameters.push_back({name, found.pack ? "..." : ""});
  }
  return parameters;
}

/// Makes what a lambda would change mean what it did in the function. Returns the declarations that this needs.
std::string keep_meanings(const token_list& tokens, token_range body, const std::vector<kernel_parameter>& parameters,
                          editor& edit) {
  std::map<std::string, std::string> needed;
  for (size_t i = body.first; i < body.end; ++i) {
    if (tokens[i].is_any({"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"})) {
      const std::string word(tokens[i].text);
      needed[word] = joined({"static constexpr auto& lockstep", word, " = ", word, "; "});
      edit.replace(i, "lockstep" + word);
    }
    if (tokens[i] != "decltype" || tokens[i + 3] != ")") continue;
    for (const auto& [name, dots] : parameters) {
      if (tokens[i + 2] != name || !dots.empty()) continue;
      needed[name] = joined({"using lockstep_type_of_", name, " = decltype(", name, "); "});
      edit.insert_before(i, joined({" ", support, "as_declared<lockstep_type_of_", name, ", "}));
      edit.insert_after(i + 3, "> ");
    }
  }
  std::string declarations;
  for (const auto& entry : needed) declarations += entry.second;
  return declarations;
}

/// Counts the shared variables of the body's outermost block. Those further in may be code that a GPU never gets.
void count_static_shared(const token_list& tokens, token_range body, editor& edit) {
  for (size_t i = body.first; i < body.end; i = tokens.skip(i)) {
    if (tokens[i] != "__shared__") continue;
    const token_range declaration = declaration_around(tokens, i);
    if (tokens[declaration.end] != ";" || find_outside_brackets(tokens, declaration, "extern") != no_token) continue;
    for (const token_range item : split_list(tokens, declaration)) {
      const declarator found = read_declarator(tokens, item, item.first == declaration.first);
      if (!found.named) continue;
      edit.insert_after(declaration.end, " static_cast<void>(" + support + "static_shared<lockstep_kernel, " +
                                             std::to_string(found.name - body.first) + ", sizeof(" +
                                             std::string(tokens[found.name].text) + ")>::counted);");
    }
  }
}

}  // namespace

void rewrite_kernel(const token_list& tokens, size_t global, editor& edit) {
  edit.erase(global);
  const token_range head = declaration_around(tokens, global);
  std::string bounds;
  const size_t bounds_at = find_outside_brackets(tokens, head, "__launch_bounds__");
  if (bounds_at != no_token && tokens.opens(bounds_at + 1)) {
    bounds = edit.cut({bounds_at + 2, tokens[bounds_at + 1].partner});
    edit.cut({bounds_at, tokens.skip(bounds_at + 1)});
  }
  if (tokens[head.end] != "{" || !tokens.opens(head.end)) return;
  const size_t open = parameters_start(tokens, {global + 1, head.end});
  if (open == no_token) throw failure("expected a function after '__global__'", tokens.place(global));

  const std::vector<kernel_parameter> parameters = read_parameters(tokens, open, edit);
  std::string types;
  std::string declared;
  std::string passed;
  for (const auto& [name, dots] : parameters) {
    types += joined({", decltype(", name, ")", dots});
    declared += joined({declared.empty() ? "" : ", ", support, "parameter<decltype(", name, ")>", dots, " ", name});
    passed += joined({", ", name, dots});
  }

  const token_range body{head.end + 1, tokens[head.end].partner};
  count_static_shared(tokens, body, edit);
  edit.insert_quietly_after(head.end, "struct lockstep_kernel; " + keep_meanings(tokens, body, parameters, edit) +
                                          "auto lockstep_code = [](" + declared + ") -> void {");
  edit.insert_quietly_after(
      body.end, "; using lockstep_stub = " + support + "stub<lockstep_kernel, decltype(lockstep_code)" + types +
                    ">; const auto lockstep_facts = lockstep_stub::facts(__func__, " + support + "launch_bound(" +
                    bounds + ")); if (!" + support +
                    "answer_inquiry(lockstep_facts)) lockstep_stub::launch(lockstep_facts" + passed + "); }");
}

}  // namespace lockstep::cc
