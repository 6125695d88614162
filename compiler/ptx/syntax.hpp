// What the parser makes of the text of one asm statement.
#pragma once

#include <stdexcept>

#include "ptx/types.hpp"

namespace lockstep::compiler::ptx {

/// The PTX is not valid.
struct malformed : std::runtime_error {
  explicit malformed(const Twine& cause) : std::runtime_error(cause.str()) {}
};

struct literal {
  enum class format { signed_integer, unsigned_integer, single_precision, double_precision };

  format kind = format::signed_integer;
  uint64_t bits = 0;

  [[nodiscard]] bool is_float() const { return kind >= format::single_precision; }
  [[nodiscard]] double as_double() const;
};

struct operand {
  enum class shape {
    constant,
    /// The `index`th of the statement's operands in C++.
    argument,
    /// The `index`th register that the statement declares.
    declared,
    /// A special register, a register of another statement, or a variable of the module.
    outside,
    sink,
    vector,
    /// The sum of its `parts`, in brackets.
    address
  };

  shape kind = shape::constant;
  literal value{};
  unsigned index = 0;
  std::string name{};
  /// What follows a dot, such as `x` or `b0`.
  std::string selector{};
  /// Follows a `!`.
  bool inverted = false;
  /// Follows a `-`.
  bool negated = false;
  std::vector<operand> parts{};
};

struct form;

struct instruction {
  /// The opcode with its modifiers and types.
  std::string name;
  std::vector<data_type> types;
  std::optional<operand> guard;
  std::vector<operand> operands;
  /// The destination after a `|`.
  std::optional<operand> second;
  /// Null if we lack it.
  const form* meaning = nullptr;

  [[nodiscard]] StringRef opcode() const { return StringRef(name).split('.').first; }
  [[nodiscard]] bool has(StringRef modifier) const;
};

/// A vector is declared as its elements: `v.x`, `v.y` and so on.
struct declaration {
  std::string name;
  unsigned bits;
  /// Its scope is still open where the statement ends.
  bool outlives = false;
};

struct step {
  /// Only a brace whose partner lies in another statement is a step.
  enum class action { execute, branch, label, declare, open_scope, close_scope };

  action kind;
  /// Of the label or the declaration. A branch to a label that the statement does not have has none.
  std::optional<unsigned> index{};
  /// A branch has its guard here, and its label as the name.
  instruction code{};
};

struct statement {
  std::vector<step> steps;
  std::vector<declaration> registers;
  std::vector<std::string> labels;
  /// The names of its operands of the shape `outside`.
  std::vector<std::string> outside_names;
  /// A directive that we lack. The statement then has no steps.
  std::string lacking_directive;
};

/// The carry flag is a register under a name that no program can give one.
inline constexpr StringLiteral carry_name = "CC.CF";

/// `%0`, `%1` and so on are the operands in C++. Throws `malformed`.
statement parse(StringRef text);

}  // namespace lockstep::compiler::ptx
