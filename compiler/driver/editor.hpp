// Changes to a token list. What is not changed comes out byte for byte, and every token stays on its line.
#pragma once

#include <map>
#include <optional>

#include "syntax.hpp"

namespace lockstep::cc {

inline std::string joined(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) text += part;
  return text;
}

class editor {
 public:
  explicit editor(const token_list& tokens) : tokens_(tokens) {}

  void insert_before(std::size_t index, const std::string& text) { changes_[index].before += text; }
  void insert_first_before(std::size_t index, const std::string& text) { changes_[index].before.insert(0, text); }
  void insert_after(std::size_t index, const std::string& text) { changes_[index].after += text; }
  void replace(std::size_t index, const std::string& text) { changes_[index].instead = text; }

  /// Leaves spaces, so that later tokens keep their columns.
  void erase(std::size_t index) { replace(index, std::string(tokens_[index].text.size(), ' ')); }
  void replace_directive(std::string_view directive, std::string_view text) {
    directives_.emplace_back(directive, text);
  }

  /// Erases the tokens, and returns them with their changes as one line.
  std::string cut(token_range range);

  /// Inserts code that the compiler is not to warn of.
  void insert_quietly_after(std::size_t index, const std::string& text);

  [[nodiscard]] std::string result() const;

 private:
  struct change {
    std::string before;
    std::optional<std::string> instead;
    std::string after;
  };

  [[nodiscard]] std::string spelling(std::size_t index) const;

  const token_list& tokens_;
  std::map<std::size_t, change> changes_;
  /// Each with its replacement, in the order of the text.
  std::vector<std::pair<std::string_view, std::string_view>> directives_;
};

}  // namespace lockstep::cc
