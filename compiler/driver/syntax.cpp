#include "syntax.hpp"

namespace lockstep::cc {
namespace {

using std::size_t;

bool is_attribute_word(const token& word) {
  return word.is_any({"__attribute__", "__attribute", "alignas", "__launch_bounds__", "__cluster_dims__"});
}

bool is_typeof(const token& word) {
  return word.is_any({"decltype", "__decltype", "typeof", "__typeof", "__typeof__"});
}

bool is_builtin_type(const token& word) {
  return word.is_any({"void", "bool", "char", "char8_t", "char16_t", "char32_t", "wchar_t", "short", "int", "long",
                      "signed", "unsigned", "float", "double", "auto", "__int128", "_Float16", "__complex__"});
}

/// Whether a word in a declaration is neither the type nor the name.
bool is_decoration(const token& word) {
  return word.is_any({"const",        "volatile",    "__restrict__",  "__restrict", "__const",    "__volatile__",
                      "register",     "struct",      "class",         "union",      "enum",       "typename",
                      "template",     "static",      "extern",        "inline",     "__inline__", "__inline",
                      "constexpr",    "constinit",   "__extension__", "__shared__", "__device__", "__host__",
                      "__constant__", "__managed__", "__noinline__"});
}

/// What has been seen of the declaration or statement in progress, at one depth of brackets.
struct head {
  space around = space::declarations;
  bool host = false;
  bool device = false;
  bool parameters = false;
  bool member_initialisers = false;
};

}  // namespace

bool is_specifier_with_operand(const token& word) {
  return is_attribute_word(word) || is_typeof(word) || word.is_any({"sizeof", "alignof", "noexcept", "requires"});
}

size_t skip_attribute(const token_list& tokens, size_t index) {
  if (tokens[index] == "[" && tokens[index + 1] == "[") return tokens.skip(index);
  return tokens[index + 1] == "(" && is_attribute_word(tokens[index]) ? tokens.skip(index + 1) : index;
}

size_t skip_angles(const token_list& tokens, size_t index) {
  int depth = 1;
  for (size_t i = index + 1; i < tokens.size() && !tokens.closes(i) && tokens[i] != ";"; i = tokens.skip(i)) {
    if (tokens[i] == "<" && tokens[i - 1].is_word()) ++depth;
    if (tokens[i] == ">" && --depth == 0) return i + 1;
  }
  return index + 1;
}

token_range declaration_around(const token_list& tokens, size_t index) {
  token_range range{index, index};
  while (range.first > 0 && !tokens.opens(range.first - 1) && !tokens[range.first - 1].is_any({";", "}"})) {
    range.first = tokens[range.first - 1].partner;
  }
  while (range.end < tokens.size() && !tokens.closes(range.end) && !tokens[range.end].is_any({";", "{"})) {
    range.end = tokens.skip(range.end);
  }
  return range;
}

size_t find_outside_brackets(const token_list& tokens, token_range range, std::string_view text) {
  for (size_t i = range.first; i < range.end; i = tokens.skip(i)) {
    if (tokens[i] == text) return i;
  }
  return no_token;
}

std::vector<token_range> split_list(const token_list& tokens, token_range list) {
  std::vector<token_range> items;
  for (size_t i = list.first; i < list.end;) {
    if (tokens[i] == ",") {
      items.push_back({list.first, i});
      list.first = i + 1;
    }
    i = tokens[i] == "<" && tokens[i - 1].is_word() ? skip_angles(tokens, i) : tokens.skip(i);
  }
  if (list.first < list.end) items.push_back(list);
  return items;
}

declarator read_declarator(const token_list& tokens, token_range range, bool starts_with_type) {
  declarator found;
  bool has_type = !starts_with_type;
  size_t i = range.first;
  while (i < range.end) {
    const token& here = tokens[i];
    if (const size_t after = skip_attribute(tokens, i); after != i) {
      i = after;
    } else if (here == "<") {
      i = skip_angles(tokens, i);
    } else if (is_typeof(here)) {
      i = tokens.skip(i + 1);
      has_type = true;
    } else if (here == "(" && (tokens[i + 1].is_any({"*", "&"}) || tokens[here.partner - 1] == "*" ||
                               tokens[here.partner - 2] == "*")) {
      range.end = std::max(here.partner, ++i);  // The name of a pointer to a function or an array is inside.
    } else if (here.is_any({"(", "[", "="})) {
      break;
    } else {
      found.pack |= here == "...";
      const bool is_name = here.is_word() && !is_decoration(here) && tokens[i + 1] != "::";
      if (is_name && has_type && !is_builtin_type(here) && tokens[i - 1] != "::" && tokens[i - 1] != "template") {
        found.named = true;
        found.function = here == "operator" || tokens[i + 1] == "<" ||
                         (tokens[i + 1] == "(" && tokens[i + 2].kind != token_kind::number);
        break;
      }
      has_type |= is_name;
      i = tokens.skip(i);
    }
  }
  found.name = std::min(i, range.end);
  return found;
}

void mark_spaces(token_list& tokens) {
  std::vector<head> heads(1);
  for (size_t i = 0; i < tokens.size(); ++i) {
    token& here = tokens.at(i);
    head& current = heads.back();
    here.runs_in = current.around;
    if (here.is_word()) {
      current.host |= here == "__host__";
      current.device |= here == "__device__" || here == "__global__";
    } else if (here == ";") {
      current = {.around = current.around};
    } else if (here == ":") {
      current.member_initialisers |= current.parameters && current.around == space::declarations;
    } else if (tokens.opens(i)) {
      current.parameters |= here == "(" && !is_specifier_with_operand(tokens[i - 1]);
      const bool initialiser = current.member_initialisers && tokens[here.partner + 1].is_any({",", "{", "..."});
      if (here == "{" && !initialiser) {
        const bool outermost = current.around == space::declarations;
        here.opens_body =
            outermost ? current.parameters || tokens[i - 1] == "__device__" : current.host || current.device;
        if (here.opens_body) here.runs_in = !current.device ? space::host : current.host ? space::both : space::device;
        current = {.around = current.around};
      }
      heads.push_back({.around = here.runs_in});
    } else if (tokens.closes(i) && heads.size() > 1) {
      heads.pop_back();
    }
  }
}

}  // namespace lockstep::cc
