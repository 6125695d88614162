// Tells the checker what the compiler's instrumentation cannot: which memory is the device's, and which loops wait.
#include <set>

#include "rewrite.hpp"

namespace lockstep::cc {
namespace {

using std::size_t;

const char* const checked = "::lockstep::detail::cpu::checked::";

std::string quoted_place(const token_list& tokens, size_t index) { return '"' + tokens.place(index) + '"'; }

/// The `{` around this token, or `no_token` at file scope.
size_t enclosing_brace(const token_list& tokens, size_t index) {
  while (index > 0 && !tokens.opens(index - 1)) index = tokens[index - 1].partner;
  return index == 0 ? no_token : index - 1;
}

bool at_namespace_scope(const token_list& tokens, size_t index) {
  const size_t brace = enclosing_brace(tokens, index);
  return brace == no_token || tokens[brace - 1].kind == token_kind::literal ||
         find_outside_brackets(tokens, declaration_around(tokens, brace), "namespace") != no_token;
}

struct variables {
  token_range declaration;  ///< Up to its `;`.
  std::vector<size_t> names;
};

/// No names if the declaration around `qualifier` is of a function.
variables read_variables(const token_list& tokens, size_t qualifier) {
  variables found{declaration_around(tokens, qualifier), {}};
  token_range list = found.declaration;
  while (tokens[list.first] == "template") list.first = skip_angles(tokens, list.first + 1);
  const bool named = read_declarator(tokens, list).named;
  const auto has = [&](const char* word) { return find_outside_brackets(tokens, list, word) != no_token; };
  const bool defines_type =
      !named && tokens[list.end] == "{" && (has("struct") || has("union") || has("class") || has("enum"));
  const bool follows_type = !named && tokens[list.first - 1] == "}" && (tokens[list.end] == ";" || has("="));
  if (named ? read_declarator(tokens, list).function : !defines_type && !follows_type) return found;
  if (defines_type) list.first = tokens.skip(list.end);
  list.end = find_outside_brackets(tokens, {list.first, tokens.size()}, ";");
  if (list.end == no_token) return found;
  found.declaration.end = list.end;
  for (const token_range item : split_list(tokens, list)) {
    const declarator each = read_declarator(tokens, item, item.first == list.first && !defines_type && !follows_type);
    if (each.named && !each.function) found.names.push_back(each.name);
  }
  return found;
}

/// The variable stays only to give its type and alignment. Its name becomes a reference to the checker's memory.
void move_shared(const token_list& tokens, size_t qualifier, editor& edit) {
  const variables shared = read_variables(tokens, qualifier);
  for (const char* const other : {"extern", "template"}) {
    if (find_outside_brackets(tokens, shared.declaration, other) != no_token) return;
  }
  std::string references;
  for (const size_t name : shared.names) {
    const std::string_view own = tokens[name].text;
    const std::string shape = joined({"lockstep_shape_of_", own});
    edit.replace(name, shape);
    references +=
        joined({" __attribute__((unused)) static thread_local auto& ", own, " = ", checked, "shared_as<decltype(",
                shape, ")>(__alignof__(", shape, "), \"", own, "\", ", quoted_place(tokens, name), ");"});
  }
  if (!references.empty()) edit.replace(shared.declaration.end, ';' + references);
}

/// Unused variables, one for each section that the variable may be in.
std::string gap(size_t unique) {
  const std::string start = " __attribute__((used)) static char lockstep_gap" + std::to_string(unique);
  return start + "_zero[512];" + start + "_one[512] = {1}; ";
}

/// True for one qualifier of a declaration, however many it has.
bool begins_device_variable(const token_list& tokens, size_t qualifier) {
  if (tokens[qualifier].runs_in != space::declarations && tokens[qualifier] != "static") return false;
  const token_range declaration = declaration_around(tokens, qualifier);
  for (size_t i = declaration.first; i < qualifier; i = tokens.skip(i)) {
    if (tokens[qualifier] != "static" && tokens[i].is_any({"__device__", "__constant__", "__managed__", "="}))
      return false;
  }
  return find_outside_brackets(tokens, declaration, "__shared__") == no_token;
}

/// Returns the calls that declare them.
std::string guard_variables(const token_list& tokens, size_t qualifier, editor& edit) {
  const variables found = read_variables(tokens, qualifier);
  std::string calls;
  for (const size_t name : found.names) {
    calls += joined({checked, "declare_variable(\"", tokens[name].text, "\", ", quoted_place(tokens, name), ");\n"});
  }
  const auto [first, end] = found.declaration;
  if (calls.empty() || tokens[qualifier].runs_in != space::declarations || !at_namespace_scope(tokens, first))
    return calls;
  const bool ends_type = tokens[first - 1] == "}" && !read_declarator(tokens, found.declaration).named;
  if (!ends_type) edit.insert_first_before(first, gap(first));
  edit.replace(end, ';' + gap(end));
  // Clang would otherwise put it where it is first used.
  if (find_outside_brackets(tokens, found.declaration, "extern") == no_token && !ends_type)
    edit.insert_before(qualifier, "__attribute__((used)) ");
  return calls;
}

size_t statement_end(const token_list& tokens, size_t first) {
  const size_t end =
      tokens[first] == "{" ? tokens[first].partner : find_outside_brackets(tokens, {first, tokens.size()}, ";");
  return end == no_token ? first : end;
}

/// The tokens of a loop that starts here and does not count: a `while`, a `do`, or a `for` without a step.
token_range uncounted_loop(const token_list& tokens, size_t first) {
  if (tokens[first] == "do") return {first, tokens.skip(statement_end(tokens, first + 1) + 2)};
  if (!tokens[first].is_any({"while", "for"}) || !tokens.opens(first + 1)) return {};
  const size_t body = tokens.skip(first + 1);
  return tokens[first] == "for" && tokens[body - 2] != ";" ? token_range{}
                                                           : token_range{first, statement_end(tokens, body)};
}

/// Any line of such a loop may poll, unless it uses an array to which the loop stores, as a reduction does.
std::string declare_wait_loop(const token_list& tokens, token_range loop) {
  std::set<std::string_view> stored;
  for (size_t i = loop.first; i < loop.end; ++i) {
    const token& after = tokens[tokens.skip(i + 1)];
    if (tokens[i + 1] == "[" && after.text.ends_with('=') && !after.is_any({"==", "!=", "<=", ">="}))
      stored.insert(tokens[i].text);
  }
  std::map<unsigned, bool> polls;
  for (size_t i = loop.first; i < loop.end; ++i) {
    polls.try_emplace(tokens[i].line, true).first->second &= !stored.contains(tokens[i].text);
  }
  std::string calls;
  for (const auto& [line, may] : polls) {
    if (may)
      calls += joined({checked, "declare_wait_line(", tokens[loop.first].file, ", ", std::to_string(line), ");\n"});
  }
  return calls;
}

/// As <lockstep/cpu/checked_source.hpp> does for other functions. A source that defines its own cannot have this.
const char* const renamed_new_and_delete = R"(__asm__(
  ".irp name, _Znwm, _Znam\n .set \\name, lockstep_detail_new\n .endr\n"
  ".irp name, _ZnwmRKSt9nothrow_t, _ZnamRKSt9nothrow_t\n .set \\name, lockstep_detail_new_or_null\n .endr\n"
  ".irp name, _ZnwmSt11align_val_t, _ZnamSt11align_val_t\n .set \\name, lockstep_detail_aligned_new\n .endr\n"
  ".irp name, _ZdlPv, _ZdaPv, _ZdlPvm, _ZdaPvm\n .set \\name, lockstep_detail_delete\n .endr\n"
  ".irp name, _ZdlPvSt11align_val_t, _ZdaPvSt11align_val_t\n .set \\name, lockstep_detail_aligned_delete\n .endr\n"
  ".irp name, _ZdlPvmSt11align_val_t, _ZdaPvmSt11align_val_t\n .set \\name, lockstep_detail_sized_aligned_delete\n .endr\n");
)";

}  // namespace

std::string rewrite_for_checker(const token_list& tokens, editor& edit) {
  std::string calls;
  bool own_new = false;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const token& here = tokens[i];
    const bool on_device = here.runs_in >= space::device;
    if (here == "__shared__") {
      move_shared(tokens, i, edit);
    } else if (here.is_any({"__device__", "__constant__", "__managed__"}) || (on_device && here == "static")) {
      if (begins_device_variable(tokens, i)) calls += guard_variables(tokens, i, edit);
    } else if (on_device && here == "__syncthreads" && tokens[i + 1] == "(" && tokens[i + 2] == ")") {
      edit.insert_after(i + 1, std::to_string(i));
    } else if (on_device && !here.in_system_header) {
      calls += declare_wait_loop(tokens, uncounted_loop(tokens, i));
    } else if (here == "operator" && tokens[i + 1].is_any({"new", "delete"}) && !here.in_system_header) {
      own_new |= here.runs_in == space::declarations && at_namespace_scope(tokens, i);
    }
  }
  return joined({"\n# 1 \"<lockstep-cc>\" 3\n", own_new ? "" : renamed_new_and_delete,
                 "__attribute__((constructor(102))) static void lockstep_describe_source() {\n", calls, "}\n"});
}

}  // namespace lockstep::cc
