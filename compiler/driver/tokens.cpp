#include "tokens.hpp"

#include <charconv>

namespace lockstep::cc {
namespace {

using std::size_t;
using std::string_view;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_word_part(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_digit(c) || c == '$' || (c & 0x80) != 0;
}

// Each of these takes the text from a token's start to the end of the source, and returns the token's length.

size_t length_through(string_view text, string_view end, size_t from) {
  const size_t at = text.find(end, from);
  return at == string_view::npos ? text.size() : at + end.size();
}

size_t line_length(string_view text) { return std::min(text.find('\n'), text.size()); }

size_t quoted_length(string_view text) {
  size_t n = 1;
  while (n < text.size() && text[n] != text[0] && text[n] != '\n') n += text[n] == '\\' ? 2 : 1;
  return std::min(n < text.size() && text[n] == text[0] ? n + 1 : n, text.size());
}

size_t raw_string_length(string_view text) {
  constexpr size_t longest_delimiter = 16;
  const size_t open = text.substr(0, longest_delimiter + 2).find('(');
  if (open == string_view::npos) return quoted_length(text);
  return length_through(text, ')' + std::string(text.substr(1, open - 1)) + '"', open);
}

size_t number_length(string_view text) {
  size_t n = 1;
  for (; n < text.size(); ++n) {
    const char c = text[n];
    const bool sign = (c == '+' || c == '-') && string_view("eEpP").find(text[n - 1]) != string_view::npos;
    const bool separator = c == '\'' && n + 1 < text.size() && is_word_part(text[n + 1]);
    if (!is_word_part(c) && c != '.' && !sign && !separator) break;
  }
  return n;
}

/// Only the operators that the rewrites must tell from their parts are kept whole.
size_t punctuation_length(string_view text) {
  if (string_view("<>.:-=!").find(text[0]) == string_view::npos) return 1;
  for (const string_view whole : {"...", "<=>", "<<=", "<<", "<=", ">=", "::", "->", "--", "==", "!="}) {
    if (text.starts_with(whole)) return whole.size();
  }
  return 1;
}

std::pair<token_kind, size_t> measure(string_view text) {
  if (text[0] == '"' || text[0] == '\'') return {token_kind::literal, quoted_length(text)};
  if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]))) {
    return {token_kind::number, number_length(text)};
  }
  size_t n = 0;
  while (n < text.size() && is_word_part(text[n])) ++n;
  if (n == 0) return {token_kind::punctuation, punctuation_length(text)};
  if (n < text.size() && text[n] == '"') {
    for (const string_view prefix : {"R", "LR", "uR", "UR", "u8R"}) {
      if (text.substr(0, n) == prefix) return {token_kind::literal, n + raw_string_length(text.substr(n))};
    }
  }
  return {token_kind::word, n};
}

/// Reads `# 12 "file" flags` into `next`. False for any other directive.
bool read_line_marker(string_view directive, token& next, std::vector<size_t>& includers) {
  const size_t quote = directive.find('"');
  unsigned line = 0;
  if (!directive.starts_with("# ") || quote == string_view::npos ||
      std::from_chars(directive.data() + 2, directive.data() + quote, line).ec != std::errc()) {
    return false;
  }
  next.file = directive.substr(quote, quoted_length(directive.substr(quote)));
  const string_view flags = directive.substr(quote + next.file.size());
  if (flags.starts_with(" 1")) {
    includers.push_back(next.inclusion);
    next.inclusion = (next.inclusion * 1000003 + next.line) * 1000003 + std::hash<string_view>()(next.file);
  } else if (flags.starts_with(" 2") && !includers.empty()) {
    next.inclusion = includers.back();
    includers.pop_back();
  }
  next.line = line - 1;  // The marker's own line end is still to come.
  next.in_system_header = flags.find('3') != string_view::npos;
  return true;
}

}  // namespace

token_list::token_list(string_view text, bool keep_directives) : text_(text) {
  tokens_.reserve(text.size() / 5);
  token next{.text = "", .file = "\"<input>\"", .line = 1};
  std::vector<size_t> includers;
  bool starts_line = true;
  const auto add = [&](token_kind kind, size_t length) {
    next.kind = kind;
    next.text = text.substr(0, length);
    next.partner = tokens_.size();
    tokens_.push_back(next);
    if (kind == token_kind::literal)
      next.line += static_cast<unsigned>(std::count(next.text.begin(), next.text.end(), '\n'));
  };
  for (size_t length = 0; !text.empty(); text.remove_prefix(length)) {
    const char c = text[0];
    length = 1;
    if (c == '\n') {
      ++next.line;
      starts_line = true;
    } else if (c == '#' && starts_line) {
      length = line_length(text);
      if (read_line_marker(text.substr(0, length), next, includers)) continue;
      directives_.push_back(text.substr(0, length));
      if (keep_directives) add(token_kind::directive, length);
    } else if (c == '/' && text.starts_with("//")) {
      length = line_length(text);
    } else if (c == '/' && text.starts_with("/*")) {
      length = length_through(text, "*/", 2);
      next.line += static_cast<unsigned>(std::count(text.begin(), text.begin() + length, '\n'));
    } else if (c != ' ' && (c < '\t' || c > '\r')) {
      const auto measured = measure(text);
      length = measured.second;
      add(measured.first, length);
      starts_line = false;
    }
  }
  pair_brackets();
}

/// A bracket without a match stays an ordinary token, for the compiler to complain of.
void token_list::pair_brackets() {
  std::vector<size_t> open;
  for (size_t i = 0; i < tokens_.size(); ++i) {
    const char c = tokens_[i].text[0];
    if (c == '(' || c == '[' || c == '{') open.push_back(i);
    const char opener = c == ')' ? '(' : c == ']' ? '[' : c == '}' ? '{' : '\0';
    if (open.empty() || tokens_[open.back()].text[0] != opener) continue;
    tokens_[i].partner = open.back();
    tokens_[open.back()].partner = i;
    open.pop_back();
  }
}

std::string token_list::place(size_t index) const {
  const token& here = (*this)[index];
  const string_view file = here.file.size() < 2 ? "" : here.file.substr(1, here.file.size() - 2);
  return std::string(file) + ':' + std::to_string(here.line);
}

std::string token_list::line_marker(size_t index, bool as_system_header) const {
  const token& here = (*this)[index];
  return "\n# " + std::to_string(here.line) + ' ' + std::string(here.file) +
         (as_system_header || here.in_system_header ? " 3\n" : "\n");
}

}  // namespace lockstep::cc
