// Constant expressions: C's operators, on integers of 64 bits and on doubles.
#include "ptx/scanner.hpp"

namespace lockstep::compiler::ptx {
namespace {

constexpr unsigned deepest_expression = 200;

/// With their precedence. Each comes before those that it starts with.
constexpr std::pair<StringLiteral, unsigned> binary_operators[] = {
    {"||", 1}, {"&&", 2}, {"==", 6}, {"!=", 6}, {"<=", 7}, {">=", 7}, {"<<", 8}, {">>", 8}, {"|", 3},
    {"^", 4},  {"&", 5},  {"<", 7},  {">", 7},  {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};

literal truth_literal(bool holds) { return {literal::format::signed_integer, holds ? 1U : 0U}; }
literal double_literal(double value) { return {literal::format::double_precision, bit_cast<uint64_t>(value)}; }

uint64_t integer_bits(literal value) {
  if (value.is_float()) throw malformed("the operator needs an integer");
  return value.bits;
}

template <class Number>
std::optional<literal> fold_comparison(StringRef op, Number a, Number b) {
  if (op == "==" || op == "!=") return truth_literal((a == b) == (op == "=="));
  if (op == "<" || op == "<=") return truth_literal(op == "<" ? a < b : a <= b);
  if (op == ">" || op == ">=") return truth_literal(op == ">" ? a > b : a >= b);
  return std::nullopt;
}

literal fold_doubles(StringRef op, double a, double b) {
  if (const auto holds = fold_comparison(op, a, b)) return *holds;
  if (op == "+" || op == "-") return double_literal(op == "+" ? a + b : a - b);
  if (op == "*" || op == "/") return double_literal(op == "*" ? a * b : a / b);
  throw malformed("the operator needs an integer");
}

literal fold_literals(StringRef op, literal left, literal right) {
  using enum literal::format;
  if (left.is_float() || right.is_float()) return fold_doubles(op, left.as_double(), right.as_double());
  const literal::format common = std::max(left.kind, right.kind);
  const uint64_t a = left.bits, b = right.bits;
  const APInt wide(64, a);
  const auto holds = common == signed_integer ? fold_comparison<int64_t>(op, a, b) : fold_comparison(op, a, b);
  if (holds) return *holds;
  if (op == "||" || op == "&&") return truth_literal(op == "||" ? a != 0 || b != 0 : a != 0 && b != 0);
  if (op == "<<") return {left.kind, a << b % 64};
  if (op == ">>") return {left.kind, left.kind == signed_integer ? wide.ashr(b % 64).getZExtValue() : a >> b % 64};
  if (op == "+" || op == "-") return {common, op == "+" ? a + b : a - b};
  if (op == "*") return {common, a * b};
  if (op == "&" || op == "|" || op == "^") return {common, op == "&" ? a & b : op == "|" ? a | b : a ^ b};
  if (b == 0) throw malformed("a constant is divided by zero");
  if (op == "%") return {unsigned_integer, a % b};
  return {common, common == signed_integer ? wide.sdiv(APInt(64, b)).getZExtValue() : a / b};
}

}  // namespace

double literal::as_double() const {
  if (kind == format::single_precision) return bit_cast<float>(static_cast<uint32_t>(bits));
  if (kind == format::double_precision) return bit_cast<double>(bits);
  return kind == format::signed_integer ? static_cast<double>(static_cast<int64_t>(bits)) : static_cast<double>(bits);
}

literal scanner::unary() {
  using enum literal::format;
  if (++depth_ > deepest_expression) throw malformed("an expression is nested too deeply");
  literal value;
  if (accept("+")) {
    value = unary();
  } else if (accept("-")) {
    value = unary();
    value.bits = value.is_float() ? value.bits ^ 1ULL << (value.kind == single_precision ? 31 : 63) : 0 - value.bits;
  } else if (accept("!")) {
    value = truth_literal(integer_bits(unary()) == 0);
  } else if (accept("~")) {
    value = {unsigned_integer, ~integer_bits(unary())};
  } else if (!accept("(")) {
    value = number();
  } else if (at(".s64") || at(".u64")) {
    value.kind = modifier() == "s64" ? signed_integer : unsigned_integer;
    expect(")");
    value.bits = integer_bits(unary());
  } else {
    value = expression();
    expect(")");
  }
  --depth_;
  return value;
}

literal scanner::binary(unsigned least_precedence) {
  for (literal value = unary();;) {
    const auto* const op = find_if(binary_operators, [&](const auto& each) { return at(each.first); });
    if (op == std::end(binary_operators) || op->second < least_precedence || at_name()) return value;
    expect(op->first);
    value = fold_literals(op->first, value, binary(op->second + 1));
  }
}

literal scanner::expression() {
  const literal condition = binary(1);
  if (!accept("?")) return condition;
  ++depth_;
  const literal if_true = expression();
  expect(":");
  const literal if_false = expression();
  --depth_;
  return integer_bits(condition) != 0 ? if_true : if_false;
}

}  // namespace lockstep::compiler::ptx
