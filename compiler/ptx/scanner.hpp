// The tokens of PTX, and its constant expressions. What finds no valid text throws `malformed`.
#pragma once

#include "ptx/syntax.hpp"

namespace lockstep::compiler::ptx {

class scanner {
 public:
  explicit scanner(StringRef text) : rest_(text) { skip_space(); }

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] bool at(StringRef punctuation) const { return rest_.starts_with(punctuation); }
  [[nodiscard]] bool at_name() const;

  bool accept(StringRef punctuation);
  void expect(StringRef punctuation);
  [[noreturn]] void fail(const Twine& expected) const;

  StringRef name();
  /// What follows a dot, such as `u32`, `2d` or `shared::cta`. Empty if no dot is next.
  StringRef modifier();
  literal number();
  literal expression();
  /// Goes past the next semicolon.
  void skip_instruction();

 private:
  StringRef take(size_t length);
  void skip_space();
  literal unary();
  literal binary(unsigned least_precedence);

  StringRef rest_;
  unsigned depth_ = 0;
};

}  // namespace lockstep::compiler::ptx
