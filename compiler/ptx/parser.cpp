#include "ptx/forms.hpp"
#include "ptx/scanner.hpp"

namespace lockstep::compiler::ptx {
namespace {

constexpr uint64_t longest_register_range = 1 << 16;

class statement_parser {
 public:
  explicit statement_parser(StringRef text) : in_(text) {}

  statement run() && {
    try {
      while (!in_.at_end()) parse_next();
    } catch (const malformed&) {
      // After a directive that we lack, the fault may be ours.
      if (parsed_.lacking_directive.empty()) throw;
    }
    finish();
    if (!parsed_.lacking_directive.empty()) parsed_.steps.clear();
    return std::move(parsed_);
  }

 private:
  struct scope {
    /// An outermost scope was opened before the statement, and has none.
    std::optional<size_t> parent{};
    size_t opening = 0;
    StringMap<unsigned> registers{}, labels{};
  };

  [[nodiscard]] std::optional<unsigned> look_up(StringMap<unsigned> scope::* table, StringRef name, size_t from) const {
    for (std::optional<size_t> at = from; at; at = scopes_[*at].parent) {
      const StringMap<unsigned>& names = scopes_[*at].*table;
      if (const auto found = names.find(name); found != names.end()) return found->second;
    }
    return std::nullopt;
  }

  void parse_next() {
    if (in_.accept("{")) {
      scopes_.push_back({.parent = current_, .opening = parsed_.steps.size()});
      current_ = scopes_.size() - 1;
      parsed_.steps.push_back({step::action::open_scope});
    } else if (in_.accept("}")) {
      close_scope();
    } else if (in_.at(".")) {
      directive();
    } else if (!in_.accept(";")) {
      label_or_instruction();
    }
  }

  void close_scope() {
    if (const auto parent = scopes_[current_].parent) {
      paired_openings_.push_back(scopes_[current_].opening);
      current_ = *parent;
      return;
    }
    parsed_.steps.push_back({step::action::close_scope});
    current_ = scopes_.size();
    scopes_.emplace_back();
  }

  void finish() {
    for (const auto& [at, from] : branches_) {
      parsed_.steps[at].index = look_up(&scope::labels, parsed_.steps[at].code.name, from);
    }
    for (std::optional<size_t> at = current_; at; at = scopes_[*at].parent) {
      for (const auto& each : scopes_[*at].registers) parsed_.registers[each.second].outlives = true;
    }
    sort(paired_openings_);
    for (const size_t at : reverse(paired_openings_)) parsed_.steps.erase(parsed_.steps.begin() + at);
  }

  void directive() {
    const StringRef name = in_.modifier();
    if (name == "reg") return declare_registers();
    if (name == "pragma") return in_.skip_instruction();
    if (!lacks_directive(name)) throw malformed("unknown directive '." + name + "'");
    parsed_.lacking_directive = name;
    // Other statements may name the variable, and must still build.
    while (!in_.at_name()) in_.at(".") ? void(in_.modifier()) : void(in_.number());
    declare(in_.name().str(), 64);
    in_.skip_instruction();
  }

  void declare_registers() {
    StringRef type_name = in_.modifier();
    const unsigned elements = type_name == "v2" ? 2 : type_name == "v4" ? 4 : 0;
    if (elements != 0) type_name = in_.modifier();
    const std::optional<data_type> type = type_named(type_name);
    if (!type) throw malformed("'.reg' needs a type, not '." + type_name + "'");
    const auto declare_each = [&](const std::string& name) {
      if (elements == 0) declare(name, type->bits);
      for (unsigned i = 0; i < elements; ++i) declare(name + '.' + "xyzw"[i], type -> bits);
    };
    do {
      const std::string name = in_.name().str();
      if (!in_.accept("<")) {
        declare_each(name);
        continue;
      }
      const uint64_t count = in_.number().bits;
      in_.expect(">");
      if (count > longest_register_range) throw malformed("too many registers named '" + name + "'");
      for (uint64_t i = 0; i < count; ++i) declare_each(name + std::to_string(i));
    } while (in_.accept(","));
    in_.expect(";");
  }

  void declare(const std::string& name, unsigned bits) {
    const auto index = static_cast<unsigned>(parsed_.registers.size());
    if (!scopes_[current_].registers.try_emplace(name, index).second)
      throw malformed("'" + name + "' is declared twice");
    parsed_.registers.push_back({name, bits});
    parsed_.steps.push_back({step::action::declare, index});
  }

  void label_or_instruction() {
    instruction code;
    if (in_.accept("@")) code.guard = scalar();
    if (!in_.at_name()) in_.fail("an instruction");
    code.name = in_.name();
    if (!code.guard && in_.accept(":")) return label(code.name);
    while (in_.at(".")) {
      const StringRef modifier = in_.modifier();
      code.name += "." + modifier.str();
      if (const auto type = type_named(modifier)) code.types.push_back(*type);
    }
    if (code.name == "bra" || code.name == "bra.uni") {
      code.name = in_.name();
      in_.expect(";");
      branches_.emplace_back(parsed_.steps.size(), current_);
      return parsed_.steps.push_back({step::action::branch, std::nullopt, std::move(code)});
    }
    if (lacks_instruction(code)) {
      in_.skip_instruction();
    } else {
      read_operands(code);
      code.meaning = &form_of(code);
    }
    parsed_.steps.push_back({step::action::execute, std::nullopt, std::move(code)});
  }

  void label(const std::string& name) {
    const auto index = static_cast<unsigned>(parsed_.labels.size());
    if (!scopes_[current_].labels.try_emplace(name, index).second) throw malformed("'" + name + "' is declared twice");
    parsed_.labels.push_back(name);
    parsed_.steps.push_back({step::action::label, index});
  }

  void read_operands(instruction& code) {
    if (in_.accept(";")) return;
    do {
      code.operands.push_back(in_.accept("{") ? vector() : in_.accept("[") ? address() : scalar());
      if (code.operands.size() == 1 && in_.accept("|")) code.second = scalar();
    } while (in_.accept(","));
    in_.expect(";");
  }

  operand vector() {
    operand whole{operand::shape::vector};
    do whole.parts.push_back(scalar());
    while (in_.accept(","));
    in_.expect("}");
    return whole;
  }

  operand address() {
    operand whole{operand::shape::address};
    do whole.parts.push_back(scalar());
    while (in_.accept("+") || in_.at("-"));
    in_.expect("]");
    return whole;
  }

  operand scalar() {
    scanner ahead = in_;
    const bool inverted = ahead.accept("!"), negated = !inverted && ahead.accept("-");
    if (!ahead.at_name()) {
      return in_.accept("_") ? operand{operand::shape::sink} : operand{operand::shape::constant, in_.expression()};
    }
    in_ = ahead;
    const StringRef name = in_.name();
    operand found = named(name.str(), in_.modifier().str());
    found.inverted = inverted;
    found.negated = negated;
    return found;
  }

  operand named(const std::string& name, const std::string& selector) {
    operand found{.kind = operand::shape::declared, .name = name, .selector = selector};
    const auto declared = [&](const std::string& whole) { return look_up(&scope::registers, whole, current_); };
    const size_t element = selector.size() == 1 ? StringRef("xyzwrgba").find(selector[0]) : StringRef::npos;
    if (name[0] == '%' && !StringRef(name).drop_front().getAsInteger(10, found.index)) {
      found.kind = operand::shape::argument;
    } else if (element != StringRef::npos) {
      return named(name + '.' + "xyzw"[element % 4], "");
    } else if (const auto index = declared(name)) {
      found.index = *index;
    } else if (declared(name + ".x")) {
      found.kind = operand::shape::vector;
      for (const char* part : {".x", ".y", ".z", ".w"}) {
        if (declared(name + part)) found.parts.push_back(named(name + part, ""));
      }
    } else {
      found.kind = operand::shape::outside;
      parsed_.outside_names.push_back(name);
    }
    return found;
  }

  scanner in_;
  statement parsed_;
  std::vector<scope> scopes_{1};
  size_t current_ = 0;
  std::vector<size_t> paired_openings_;
  /// The step and the scope of each.
  std::vector<std::pair<size_t, size_t>> branches_;
};

}  // namespace

bool instruction::has(StringRef modifier) const { return is_contained(drop_begin(split(name, '.')), modifier); }

statement parse(StringRef text) { return statement_parser(text).run(); }

}  // namespace lockstep::compiler::ptx
