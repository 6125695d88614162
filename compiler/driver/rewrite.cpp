// Finds CUDA's constructs, and deals with the small ones: qualifiers, indices, pragmas and inline PTX.
#include "rewrite.hpp"

#include <ranges>

#include "failure.hpp"

namespace lockstep::cc {
namespace {

using std::size_t;

/// Without -rdc, two files may each define a `__device__` variable of one name.
void keep_variable_in_file(const token_list& tokens, size_t qualifier, editor& edit) {
  const token_range declaration = declaration_around(tokens, qualifier);
  for (size_t i = declaration.first; i < declaration.end && (i < qualifier || tokens[i] != "="); i = tokens.skip(i)) {
    if (tokens[i].is_any({"static", "extern", "template", "inline", "typedef", "operator", "__host__", ":"})) return;
    if (i < qualifier && tokens[i].is_any({"__device__", "__constant__", "__managed__", "__shared__", "="})) return;
  }
  const declarator first = read_declarator(tokens, declaration);
  if (!first.named || first.function) return;
  if (!tokens[first.name + 1].is_any({";", ",", "=", "[", "{", "(", ")", "__attribute__", "alignas"})) return;
  // An earlier `extern` declaration has given it linkage.
  for (size_t i = 0; i < declaration.first; ++i) {
    if (tokens[i].text != tokens[first.name].text || tokens[i].runs_in != space::declarations) continue;
    if (find_outside_brackets(tokens, declaration_around(tokens, i), "extern") != no_token) return;
  }
  edit.insert_before(qualifier, "__attribute__((unused)) static ");
}

/// nvcc takes `alignas` anywhere before a variable's type. C++ takes it only before all the other specifiers.
void put_alignment_first(const token_list& tokens, size_t qualifier, editor& edit) {
  const auto is_specifier = [&](size_t i) {
    return tokens[i].is_any({"static", "extern", "inline", "const", "constexpr", "volatile", "__device__",
                             "__constant__", "__managed__", "__shared__"});
  };
  size_t first = declaration_around(tokens, qualifier).first;
  std::vector<token_range> alignments;
  for (size_t i = first, next = 0; i < tokens.size(); i = next) {
    next = std::max(skip_attribute(tokens, i), tokens.skip(i));
    if (tokens[i] == "alignas") alignments.push_back({i, next});
    if (is_specifier(i) || skip_attribute(tokens, i) != i) continue;
    if (i > qualifier) break;
    first = next;  // After a label, or a template's parameters.
    alignments.clear();
  }
  for (const token_range alignment : alignments) {
    if (alignment.first != first) edit.insert_before(first, edit.cut(alignment) + ' ');
  }
}

/// The call stops the build only if its code is emitted, so a header may hold PTX that the program does not use.
void refuse_ptx(const token_list& tokens, size_t keyword, editor& edit) {
  size_t open = keyword + 1;
  while (tokens[open].is_any({"volatile", "__volatile__", "__volatile", "inline"})) ++open;
  if (tokens[open] != "(" || !tokens.opens(open)) return;
  bool empty = true;
  for (size_t i = open + 1; tokens[i].kind == token_kind::literal; ++i) empty &= tokens[i] == "\"\"";
  if (empty) return;  // A barrier for the compiler alone.
  edit.cut({keyword, tokens.skip(open)});
  edit.replace(keyword, support + "inline_ptx()");
}

/// Whether this begins an argument such as `threadIdx.x`.
bool is_index_argument(const token_list& tokens, size_t first) {
  return tokens[first + 1] == "." && tokens[first].is_any({"threadIdx", "blockIdx", "blockDim", "gridDim"}) &&
         tokens[first - 1].is_any({"(", ","}) && tokens[first + 3].is_any({")", ","});
}

bool is_nvcc_pragma(std::string_view directive) {
  const token_list words(directive.substr(1));
  return words[0] == "pragma" && (words[1].is_any({"unroll", "nounroll", "hd_warning_disable"}) ||
                                  words[1].text.starts_with("nv_") || words[1].text.starts_with("diag_"));
}

/// Whether a loop like `for (int i = 0; i < 32; ++i)` starts here, with no loop or wait inside it.
bool is_short_plain_loop(const token_list& tokens, size_t at) {
  if (tokens[at] != "for") return false;
  const size_t body = tokens.skip(at + 1);
  const size_t test = find_outside_brackets(tokens, {at + 2, body - 1}, ";");
  if (test == no_token || !tokens[test + 1].is_word() || tokens[test + 2] != "<" || tokens[test + 4] != ";")
    return false;
  const token& bound = tokens[test + 3];
  if (bound.kind != token_kind::number || bound.text.size() > 2 || tokens[test - 1].kind != token_kind::number)
    return false;

  const size_t end =
      tokens[body] == "{" ? tokens.skip(body) : find_outside_brackets(tokens, {body, tokens.size()}, ";");
  for (size_t i = body; i < std::min(end, tokens.size()); ++i) {
    if (tokens[i].is_any({"for", "while", "__syncthreads"}) || tokens[i].text.ends_with("_sync")) return false;
  }
  return true;
}

/// The host compiler vectorises the loop over threads only if no loop is left inside it, and by itself it unrolls no
/// more than 16 turns. Where a count is not known it would unroll to no purpose, so other hints are dropped.
std::string_view host_pragma(const token_list& tokens, std::string_view directive) {
  const token_list words(directive.substr(1));
  if (words[1] != "unroll" || words[2] == "1") return "";
  const auto indices = std::views::iota(size_t{0}, tokens.size());
  const size_t next =
      *std::ranges::partition_point(indices, [&](size_t i) { return tokens[i].text.data() < directive.data(); });
  if (!is_short_plain_loop(tokens, next)) return "";
  // The pragma must stand right before its loop.
  const std::string_view between(directive.end(), tokens[next].text.data());
  return between.find("pragma") == std::string_view::npos ? "#pragma GCC unroll 99" : "";
}

}  // namespace

bool may_pun_types(std::string_view preprocessed) {
  token_list tokens(preprocessed);
  mark_spaces(tokens);
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].runs_in < space::device || tokens[i].in_system_header) continue;
    if (tokens[i].file.find("include/lockstep/") != std::string_view::npos) continue;  // No system header in its tree.
    if (tokens[i] == "reinterpret_cast") return true;
    // Of what else ends in `*)`, such as the operand of `sizeof`, hardly any is followed by an operand.
    const bool ends_type = tokens[i].is_any({"*", "&"}) && tokens[i + 1] == ")";
    if (ends_type && (tokens[i + 2].is_word() || tokens[i + 2].is_any({"(", "&"}))) return true;
  }
  return false;
}

std::string without_users_openmp(std::string_view preprocessed) {
  constexpr std::string_view start = "#pragma omp ";  // Preprocessors write it just so.
  if (preprocessed.find(start) == std::string_view::npos) return std::string(preprocessed);
  const token_list tokens(preprocessed, true);
  editor edit(tokens);
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].text.starts_with(start) && !tokens[i].in_system_header) edit.erase(i);
  }
  return edit.result();
}

std::string rewrite(std::string_view preprocessed, bool relocatable, bool checked) {
  token_list tokens(preprocessed);
  mark_spaces(tokens);
  editor edit(tokens);
  for (const std::string_view directive : tokens.directives()) {
    if (is_nvcc_pragma(directive)) edit.replace_directive(directive, host_pragma(tokens, directive));
  }

  for (size_t i = 0; i < tokens.size(); ++i) {
    const token& here = tokens[i];
    if (here == "<<" && tokens[i + 1] == "<" && tokens[i - 1] != "operator") {
      rewrite_launch(tokens, i, edit);
    } else if (here.runs_in == space::device && here.is_any({"asm", "__asm__", "__asm"})) {
      refuse_ptx(tokens, i, edit);
    } else if (here.runs_in >= space::device && is_index_argument(tokens, i)) {
      edit.replace(i, support + "plain_index(" + std::string(here.text) + ')');
    } else if (here.is_any({"__activemask", "coalesced_threads"}) && tokens[i + 1] == "(" && tokens[i + 2] == ")") {
      // By itself the call is known by its line, which both sides of a branch may share.
      if (here.runs_in >= space::device) edit.insert_after(i + 1, "{nullptr, " + std::to_string(i) + '}');
    } else if (here == "[" && tokens[i + 1] == "[") {
      i = tokens.skip(i + 1) - 1;
    } else if (!here.text.starts_with("__")) {
      continue;
    } else if (here.is_any({"__attribute__", "__attribute"})) {
      i = std::max(i + 1, skip_attribute(tokens, i)) - 1;  // Inside it, `__noinline__` is GCC's.
    } else if (here == "__noinline__") {
      checked ? edit.erase(i) : edit.replace(i, "__attribute__((noinline))");
    } else if (here == "__global__") {
      rewrite_kernel(tokens, i, edit);
    } else if (here == "__cluster_dims__") {
      throw failure("thread block clusters are not supported on the CPU", tokens.place(i));
    } else if (here.is_any({"__host__", "__device__", "__constant__", "__managed__", "__shared__"})) {
      edit.erase(i);
      put_alignment_first(tokens, i, edit);
      if (!relocatable && here != "__host__" && here.runs_in == space::declarations) {
        keep_variable_in_file(tokens, i, edit);
      }
      if (here == "__shared__") rewrite_shared(tokens, i, checked, edit);
    }
  }
  const std::string tail = checked ? rewrite_for_checker(tokens, edit) : "";
  return edit.result() + tail;
}

}  // namespace lockstep::cc
