// Reading and writing an instruction's operands.
#include "marks.hpp"
#include "ptx/emitter.hpp"

namespace lockstep::compiler::ptx {
namespace {

Constant* literal_as(emitter& e, literal value, data_type as) {
  const bool is_single = value.kind == literal::format::single_precision;
  if (!value.is_float() && as.kind != data_type::family::native_float) {
    return as == pred ? e.getInt1(value.bits != 0) : e.getInt(APInt(64, value.bits).sextOrTrunc(as.bits));
  }
  if (as.bits < 32 || as.bits > 64 || (!as.is_float() && as.kind != data_type::family::untyped)) {
    e.refuse("a floating-point constant does not fit its type");
  }
  if (as.bits == 64) return e.getInt64(bit_cast<uint64_t>(value.as_double()));
  return e.getInt32(is_single ? static_cast<uint32_t>(value.bits)
                              : bit_cast<uint32_t>(static_cast<float>(value.as_double())));
}

void require_plain(const emitter& e, const operand& used) {
  if (!used.selector.empty()) e.refuse("'" + used.name + "' cannot have the selector '." + used.selector + "'");
  if (used.negated) e.refuse("'" + used.name + "' cannot be negated");
}

}  // namespace

const operand& emitter::at(unsigned place) const {
  if (place >= operand_count()) refuse("an operand is missing");
  return code_->operands[place];
}

bool emitter::is_predicate(unsigned place) const {
  const operand& named = at(place);
  if (named.kind == operand::shape::declared) return parsed_->registers[named.index].bits == 1;
  return named.kind == operand::shape::outside && state_.shared_bits(named.name) == 1;
}

Value* emitter::convert(Value* value, Type* to, bool is_signed) {
  if (value->getType() == to) return value;
  const auto bits = call_.getModule()->getDataLayout().getTypeSizeInBits(to).getFixedValue();
  return CreateBitOrPointerCast(resize(bits_of(value), static_cast<unsigned>(bits), is_signed), to);
}

/// `bits` is how many the instruction uses.
std::optional<emitter::place_of_register> emitter::find_register(const operand& named, unsigned bits) {
  if (named.kind == operand::shape::argument) {
    if (named.index >= arguments_.size()) refuse("the statement has no operand " + named.name);
    return arguments_[named.index];
  }
  if (named.kind == operand::shape::declared) {
    const unsigned declared = parsed_->registers[named.index].bits;
    if (declared < bits || (bits == 1 && declared != 1)) refuse("'" + named.name + "' has the wrong type");
    return declared_[named.index];
  }
  const unsigned shared_bits = named.kind == operand::shape::outside ? state_.shared_bits(named.name) : 0;
  if (shared_bits == 0) return std::nullopt;
  return place_of_register{getIntNTy(shared_bits), named.name};
}

Value* emitter::read_register(const place_of_register& from) {
  return from.slot != nullptr ? CreateLoad(from.type, from.slot) : mark_read(*this, from.shared_name, from.type);
}

void emitter::write_register(const place_of_register& to, Value* value) {
  if (select_guard_ != nullptr) value = CreateSelect(select_guard_, value, read_register(to));
  if (to.slot == nullptr) return mark_write(*this, to.shared_name, value);
  CreateStore(value, to.slot);
}

/// In the type that it has. A variable gives its address in its own space.
Value* emitter::read_name(const operand& source, unsigned bits) {
  if (const auto found = find_register(source, bits)) return read_register(*found);
  if (source.kind != operand::shape::outside) refuse("expected a register or a constant");
  if (Value* const special = special_register(*this, source.name)) return special;
  if (lacks_special_register(source.name)) {
    lack("special register '" + source.name + "'");
    return getInt32(0);
  }
  GlobalVariable* const variable = call_.getModule()->getNamedGlobal(source.name);
  if (variable == nullptr) throw malformed("'" + source.name + "' is not declared");
  return has_mark(variable, mark::shared) ? shared_offset(variable) : variable;
}

Value* emitter::read_whole(const operand& source, data_type as) {
  if (source.inverted && as != pred) refuse("only a predicate can follow '!'");
  Value* value =
      source.kind == operand::shape::constant ? literal_as(*this, source.value, as) : read_name(source, as.bits);
  value = as == pred && !value->getType()->isIntegerTy(1) ? CreateIsNotNull(bits_of(value))
                                                          : convert(value, as.in(Context), false);
  return source.inverted ? CreateNot(value) : value;
}

Value* emitter::read(const operand& source, data_type as) {
  require_plain(*this, source);
  return read_whole(source, as);
}

std::vector<operand> emitter::elements_of(const operand& whole, unsigned length) const {
  std::vector<operand> elements = whole.kind == operand::shape::vector ? whole.parts : std::vector{whole};
  if (whole.kind == operand::shape::outside && length > 1) {  // A vector that another statement declares.
    elements.assign(std::min(length, 4U), whole);
    for (unsigned i = 0; i < elements.size(); ++i) elements[i].name += {'.', "xyzw"[i]};
  }
  if (elements.size() != length) refuse("expected a vector of " + Twine(length));
  return elements;
}

SmallVector<Value*> emitter::read_vector(unsigned place, data_type as, unsigned length) {
  SmallVector<Value*> values;
  for (const operand& each : elements_of(at(place), length)) values.push_back(read(each, as));
  return values;
}

Value* emitter::address(unsigned place, bool is_shared) {
  if (at(place).kind != operand::shape::address)
    refuse("operand " + Twine(place + 1) + " must be an address in brackets");
  const std::vector<operand>& terms = at(place).parts;
  require_plain(*this, terms[0]);
  Value* base = terms[0].kind == operand::shape::constant ? read(terms[0], b64) : read_name(terms[0], 32);
  Value* offset = getInt64(0);
  for (const operand& term : drop_begin(terms)) {
    offset = CreateAdd(resize(read(term, term.kind == operand::shape::constant ? b64 : b32), 64, true), offset);
  }
  // The sum wraps at 32 bits, and the base alone need not lie in shared memory.
  if (is_shared) return shared_pointer(CreateAdd(convert(base, getInt32Ty(), false), resize(offset, 32)));
  base = convert(base, getPtrTy(), false);
  return terms.size() == 1 ? base : CreateGEP(getInt8Ty(), base, offset);
}

void emitter::write_whole(const operand& target, Value* value, bool is_signed) {
  if (target.kind == operand::shape::sink) return;
  const auto found =
      find_register(target, value->getType()->isPointerTy() ? 64 : value->getType()->getScalarSizeInBits());
  if (!found && target.kind == operand::shape::outside)
    throw malformed("'" + target.name + "' is not a declared register");
  if (!found || target.inverted || target.negated) refuse("the destination must be a register");
  write_register(*found, convert(value, found->type, is_signed));
}

void emitter::write(const operand& target, Value* value, bool is_signed) {
  require_plain(*this, target);
  write_whole(target, value, is_signed);
}

void emitter::write_vector(ArrayRef<Value*> values, bool is_signed) {
  const std::vector<operand> targets = elements_of(at(0), static_cast<unsigned>(values.size()));
  for (const auto& [target, value] : zip(targets, values)) write(target, value, is_signed);
}

void emitter::write_second(Value* value) {
  if (code_->second) write(*code_->second, value);
  wrote_second_ = true;
}

}  // namespace lockstep::compiler::ptx
