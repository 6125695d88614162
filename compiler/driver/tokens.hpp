// Splits preprocessed C++ into tokens that know their place in the user's files.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::cc {

enum class token_kind : unsigned char { none, word, number, literal, punctuation, directive };

/// Where code runs. What is outside every function is `declarations`.
enum class space : unsigned char { declarations, host, device, both };

struct token {
  std::string_view text;      ///< `>>` is two tokens, since it may close two templates.
  std::string_view file;      ///< As its line marker spells it, in quotes.
  std::size_t partner = 0;    ///< For a bracket, the index of the one that matches it; otherwise its own.
  std::size_t inclusion = 0;  ///< Stands for the chain of `#include` lines that led here.
  unsigned line = 0;
  token_kind kind = token_kind::none;
  bool in_system_header = false;
  space runs_in = space::declarations;  ///< Set by mark_spaces. A body's braces count as inside it.
  bool opens_body = false;

  bool operator==(std::string_view other) const { return text == other; }
  [[nodiscard]] bool is_word() const { return kind == token_kind::word; }
  [[nodiscard]] bool is_any(std::initializer_list<std::string_view> texts) const {
    return std::find(texts.begin(), texts.end(), text) != texts.end();
  }
};

/// Takes any bytes. Comments and line markers yield no token. It refers to `text`, which must outlive it.
class token_list {
 public:
  /// With `keep_directives`, each other directive is one token.
  explicit token_list(std::string_view text, bool keep_directives = false);

  /// Beyond either end lie empty tokens, so that a pattern can look around without checking.
  const token& operator[](std::size_t index) const { return index < tokens_.size() ? tokens_[index] : nothing_; }
  token& at(std::size_t index) { return tokens_.at(index); }
  [[nodiscard]] std::size_t size() const { return tokens_.size(); }

  /// The index after this token or, if it opens a bracket, after the whole group.
  [[nodiscard]] std::size_t skip(std::size_t index) const { return std::max(index, (*this)[index].partner) + 1; }
  [[nodiscard]] bool opens(std::size_t index) const { return (*this)[index].partner > index; }
  [[nodiscard]] bool closes(std::size_t index) const { return index < size() && tokens_[index].partner < index; }

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::size_t offset(std::size_t index) const { return tokens_.at(index).text.data() - text_.data(); }

  /// The directives other than line markers, each without its line's end.
  [[nodiscard]] const std::vector<std::string_view>& directives() const { return directives_; }

  /// `file:line`, for a diagnostic.
  [[nodiscard]] std::string place(std::size_t index) const;

  /// Lines that make the text after them count as being on this token's line.
  [[nodiscard]] std::string line_marker(std::size_t index, bool as_system_header = false) const;

 private:
  void pair_brackets();

  std::string_view text_;
  std::vector<token> tokens_;
  std::vector<std::string_view> directives_;
  token nothing_;
};

}  // namespace lockstep::cc
