#include "ptx/scanner.hpp"

namespace lockstep::compiler::ptx {
namespace {

bool continues_name(char c) { return isAlnum(c) || c == '_' || c == '$'; }

size_t end_of_name(StringRef text, size_t from) {
  return std::min(text.find_if_not(continues_name, from), text.size());
}

}  // namespace

void scanner::skip_space() {
  for (rest_ = rest_.ltrim(); at("//") || at("/*"); rest_ = rest_.ltrim()) {
    if (at("/*") && !rest_.drop_front(2).contains("*/")) throw malformed("a comment has no end");
    rest_ = rest_.drop_front(2).split(at("//") ? "\n" : "*/").second;
  }
}

StringRef scanner::take(size_t length) {
  const StringRef token = rest_.take_front(length);
  rest_ = rest_.drop_front(token.size());
  skip_space();
  return token;
}

bool scanner::at_name() const {
  if (at_end() || rest_.take_front(end_of_name(rest_, 0)) == "WARP_SZ") return false;
  return isAlpha(rest_[0]) || (StringRef("_$%").contains(rest_[0]) && end_of_name(rest_, 1) > 1);
}

bool scanner::accept(StringRef punctuation) {
  if (!at(punctuation)) return false;
  take(punctuation.size());
  return true;
}

void scanner::expect(StringRef punctuation) {
  if (!accept(punctuation)) fail("'" + punctuation + "'");
}

void scanner::fail(const Twine& expected) const {
  if (at_end()) throw malformed("expected " + expected + " at the end");
  throw malformed("expected " + expected + " before '" + rest_.take_front(end_of_name(rest_, 1)) + "'");
}

StringRef scanner::name() {
  if (!at_name()) fail("a name");
  return take(end_of_name(rest_, 1));
}

StringRef scanner::modifier() {
  if (!at(".")) return "";
  size_t end = end_of_name(rest_, 1);
  if (end == 1) fail("a modifier");
  while (rest_.substr(end).starts_with("::")) end = end_of_name(rest_, end + 2);
  return take(end).drop_front();
}

void scanner::skip_instruction() {
  while (!accept(";")) {
    if (at_end()) fail("';'");
    take(1);
  }
}

literal scanner::number() {
  using enum literal::format;
  if (accept("WARP_SZ")) return {signed_integer, 32};
  const size_t first_digit = at(".") ? 1 : 0;
  if (rest_.size() <= first_digit || !isDigit(rest_[first_digit])) fail("an operand");

  const bool has_prefix = rest_.size() > 1 && rest_[0] == '0' && StringRef("xXbBfFdD").contains(rest_[1]);
  size_t end = end_of_name(rest_, 0);
  if (!has_prefix && rest_.substr(end).starts_with(".")) end = end_of_name(rest_, end + 1);
  if (!has_prefix && toLower(rest_[end - 1]) == 'e') end = end_of_name(rest_, end + 1);
  const StringRef token = take(end);

  StringRef digits = token;
  uint64_t bits = 0;
  double real = 0;
  if (digits.consume_front_insensitive("0f")) {
    if (digits.size() == 8 && !digits.getAsInteger(16, bits)) return {single_precision, bits};
  } else if (digits.consume_front_insensitive("0d")) {
    if (digits.size() == 16 && !digits.getAsInteger(16, bits)) return {double_precision, bits};
  } else if (!has_prefix && digits.find_first_of(".eE") != StringRef::npos) {
    if (!digits.getAsDouble(real)) return {double_precision, bit_cast<uint64_t>(real)};
  } else {
    const bool is_unsigned = digits.consume_back("U");
    if (!digits.getAsInteger(0, bits))
      return {is_unsigned || bits >> 63 != 0 ? unsigned_integer : signed_integer, bits};
  }
  throw malformed("'" + token + "' is not a number");
}

}  // namespace lockstep::compiler::ptx
