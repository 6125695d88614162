// The little of C++'s grammar that the rewrites share. None of it knows what a name means.
#pragma once

#include "tokens.hpp"

namespace lockstep::cc {

/// The tokens from `first` up to, but without, `end`.
struct token_range {
  std::size_t first = 0;
  std::size_t end = 0;
};

constexpr std::size_t no_token = static_cast<std::size_t>(-1);

/// Whether this word takes parentheses that are no function's parameters, as `__attribute__` and `decltype` do.
bool is_specifier_with_operand(const token& word);

/// The index after the attribute that starts here, or `index` if none does.
std::size_t skip_attribute(const token_list& tokens, std::size_t index);

/// The index after the template arguments that this `<` opens, or just after it if nothing closes them.
std::size_t skip_angles(const token_list& tokens, std::size_t index);

/// The declaration that holds this token. It ends at its `;`, or at its first `{`.
token_range declaration_around(const token_list& tokens, std::size_t index);

/// The first token with this text that is outside all brackets, or `no_token`.
std::size_t find_outside_brackets(const token_list& tokens, token_range range, std::string_view text);

/// Splits a list of parameters or declarators at its commas.
std::vector<token_range> split_list(const token_list& tokens, token_range list);

struct declarator {
  std::size_t name = no_token;  ///< If it has none, the token before which a name belongs.
  bool named = false;
  bool pack = false;
  bool function = false;  ///< Or a variable with an initialiser in parentheses, unless that starts with a literal.
};

/// Reads one parameter or variable. Only the first of several variables has the type before it.
declarator read_declarator(const token_list& tokens, token_range range, bool starts_with_type = true);

/// Sets `runs_in` and `opens_body` from CUDA's qualifiers. A lambda without any runs where the code around it does.
void mark_spaces(token_list& tokens);

}  // namespace lockstep::cc
