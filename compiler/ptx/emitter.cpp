// The course of a statement: its registers, guards, labels and branches.
#include "ptx/emitter.hpp"

namespace lockstep::compiler::ptx {

Value* emitter::emit(const statement& parsed, ArrayRef<argument> arguments) {
  Type* const whole = call_.getType();
  parsed_ = &parsed;
  bind(arguments, whole->isStructTy() || whole->isVoidTy() ? whole->subtypes() : ArrayRef(whole));
  for (const declaration& each : parsed.registers) declared_.push_back(declare(each.name, each.bits, each.outlives));
  carry_ = declare(carry_name, 1, true);
  if (!parsed.lacking_directive.empty()) lack("directive '." + parsed.lacking_directive + "'");

  std::vector<BasicBlock*> labels(parsed.labels.size());
  std::vector<std::pair<Instruction*, unsigned>> branches;
  for (const step& each : parsed.steps) {
    code_ = &each.code;
    const unsigned index = each.index.value_or(0);
    switch (each.kind) {
      case step::action::execute:
        execute(each.code);
        break;
      case step::action::branch:
        if (!each.index && !state_.has_label(code_->name)) throw malformed("there is no label '" + code_->name + "'");
        go_before(guarded_block(code_->guard));
        if (each.index) branches.emplace_back(&*GetInsertPoint(), index);
        if (!each.index) lack("branch to '" + code_->name + "', a label of another asm statement,");
        break;
      case step::action::label:
        labels[index] = call_.getParent()->splitBasicBlock(&call_);
        break;
      case step::action::declare:
        if (const declaration& named = parsed.registers[index]; named.outlives && state_.shared_bits(named.name) != 0) {
          mark_declaration(*this, named.name);
        }
        break;
      case step::action::open_scope:
      case step::action::close_scope:
        mark_scope(*this, each.kind == step::action::open_scope);
    }
    go_before(&call_);
  }
  for (const auto& [branch, label] : branches) branch->setSuccessor(0, labels[label]);

  if (!whole->isStructTy()) return whole->isVoidTy() ? nullptr : read_register(results_[0]);
  Value* all = Constant::getNullValue(whole);
  for (unsigned i = 0; i < results_.size(); ++i) all = CreateInsertValue(all, read_register(results_[i]), i);
  return all;
}

void emitter::bind(ArrayRef<argument> arguments, ArrayRef<Type*> results) {
  for (Type* type : results) results_.push_back(make_register(type));
  for (const auto& [input, result] : arguments) {
    const place_of_register bound = result ? results_[*result] : make_register(input->get()->getType());
    if (input != nullptr) write_register(bound, convert(input->get(), bound.type, false));
    arguments_.push_back(bound);
  }
}

emitter::place_of_register emitter::make_register(Type* type) {
  slots_.push_back(zeroed_slot(*call_.getFunction(), type));
  // Or a value that a guard leaves unwritten would be carried round every enclosing loop.
  CreateStore(Constant::getNullValue(type), slots_.back());
  return {.type = type, .slot = slots_.back()};
}

emitter::place_of_register emitter::declare(StringRef name, unsigned bits, bool outlives) {
  const unsigned shared_bits = outlives ? state_.shared_bits(name) : 0;
  return shared_bits == 0 ? make_register(getIntNTy(bits)) : place_of_register{getIntNTy(shared_bits), name};
}

void emitter::execute(const instruction& code) {
  if (code.guard && code.meaning != nullptr && only_writes_registers(*code.meaning)) {
    select_guard_ = read(*code.guard, pred);
  } else if (code.guard) {
    go_before(guarded_block(code.guard));
  }
  wrote_second_ = false;
  code.meaning == nullptr ? lack() : code.meaning->emit(*this);
  select_guard_ = nullptr;
  if (code.second && !wrote_second_) refuse("it has no second destination");
}

/// Returns the branch that ends it.
Instruction* emitter::guarded_block(const std::optional<operand>& guard) {
  if (guard) return SplitBlockAndInsertIfThen(read(*guard, pred), call_.getIterator(), false);
  BasicBlock* const before = call_.getParent();
  before->splitBasicBlock(&call_);
  return before->getTerminator();
}

void emitter::go_before(Instruction* next) {
  SetInsertPoint(next);
  SetCurrentDebugLocation(call_.getDebugLoc());
}

void emitter::repeat(Value* end, unsigned stride, const std::function<void(Value*)>& each) {
  Instruction* const after = &*GetInsertPoint();
  BasicBlock* const before = after->getParent();
  BasicBlock* const header = before->splitBasicBlock(after);
  go_before(after);
  PHINode* const index = CreatePHI(end->getType(), 2);
  Instruction* const latch = SplitBlockAndInsertIfThen(CreateICmpULT(index, end), after->getIterator(), false);
  latch->setSuccessor(0, header);
  go_before(latch);
  index->addIncoming(like(end, 0), before);
  index->addIncoming(CreateAdd(index, like(end, stride)), latch->getParent());
  each(index);
  go_before(after);
}

Value* emitter::bits_of(Value* value) {
  const auto bits = call_.getModule()->getDataLayout().getTypeSizeInBits(value->getType()).getFixedValue();
  return CreateBitOrPointerCast(value, getIntNTy(static_cast<unsigned>(bits)));
}

Value* emitter::pack(ArrayRef<Value*> fields) {
  Value* whole = bits_of(fields[0]);
  const unsigned bits = whole->getType()->getIntegerBitWidth(), total = bits * static_cast<unsigned>(fields.size());
  whole = resize(whole, total);
  for (size_t i = 1; i < fields.size(); ++i)
    whole = CreateOr(whole, CreateShl(resize(bits_of(fields[i]), total), i * bits));
  return whole;
}

Value* emitter::extreme(bool greatest, Value* a, Value* b, bool is_signed) {
  if (is_signed) return CreateBinaryIntrinsic(greatest ? Intrinsic::smax : Intrinsic::smin, a, b);
  return CreateBinaryIntrinsic(greatest ? Intrinsic::umax : Intrinsic::umin, a, b);
}

Value* emitter::clamp(Value* value, unsigned bits, bool is_signed) {
  const unsigned width = value->getType()->getIntegerBitWidth();
  const APInt most = APInt::getLowBitsSet(width, is_signed ? bits - 1 : bits);
  return extreme(false, extreme(true, value, is_signed ? getInt(~most) : like(value, 0), true), getInt(most), true);
}

}  // namespace lockstep::compiler::ptx
