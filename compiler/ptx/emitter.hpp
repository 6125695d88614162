// Emits the IR of one asm statement. The forms use it to ask about their instruction, and to read and write operands.
#pragma once

#include "lower/diagnostics.hpp"
#include "ptx/forms.hpp"
#include "ptx/state.hpp"

namespace lockstep::compiler::ptx {

/// How a call's results and arguments are a statement's `%0`, `%1` and so on.
struct argument {
  /// Null for one that is only written. A use, since its value may be an earlier statement that is yet to be replaced.
  const Use* input = nullptr;
  /// Which of the call's results it is. Two arguments with one result are one register.
  std::optional<unsigned> result{};
};

/// Whatever finds that the PTX is not valid throws `malformed`. The function is valid IR at every such point.
class emitter : public IRBuilder<> {
 public:
  /// Registers become slots, which are added to `slots`.
  emitter(CallInst& call, const module_state& state, diagnostics& report, std::vector<AllocaInst*>& slots)
      : IRBuilder(&call), call_(call), state_(state), report_(report), slots_(slots) {}

  /// Returns what stands for the call's value.
  Value* emit(const statement& parsed, ArrayRef<argument> arguments);

  // The instruction.

  [[nodiscard]] bool is(StringRef opcode) const { return code_->opcode() == opcode; }
  [[nodiscard]] StringRef opcode() const { return code_->opcode(); }
  [[nodiscard]] bool has(StringRef modifier) const { return code_->has(modifier); }
  [[nodiscard]] data_type type(unsigned which = 0) const { return code_->types[which]; }
  [[nodiscard]] size_t operand_count() const { return code_->operands.size(); }
  [[nodiscard]] const operand& at(unsigned place) const;
  [[nodiscard]] bool is_predicate(unsigned place) const;
  /// From `.v2`, `.v4` or `.v8`, or else 1.
  [[nodiscard]] unsigned vector_length() const { return has("v2") ? 2 : has("v4") ? 4 : has("v8") ? 8 : 1; }
  [[nodiscard]] bool names_shared() const { return has("shared") || has("shared::cta") || has("shared::cluster"); }

  /// What goes with the first of these modifiers that the instruction has.
  template <class T>
  [[nodiscard]] T choose(std::initializer_list<std::pair<StringRef, T>> choices, T otherwise = {}) const {
    const auto* const found = find_if(choices, [&](const auto& each) { return has(each.first); });
    return found == choices.end() ? otherwise : found->second;
  }

  /// Those of the instruction's modifiers, in its order.
  [[nodiscard]] SmallVector<StringRef> modifiers_among(ArrayRef<StringRef> wanted) const {
    SmallVector<StringRef> found;
    StringRef(code_->name).split(found, '.');
    erase_if(found, [&](StringRef each) { return !is_contained(wanted, each); });
    return found;
  }

  [[noreturn]] void refuse(const Twine& cause) const { throw malformed("'" + code_->name + "': " + cause); }
  void lack() { lack("instruction '" + code_->name + "'"); }

  // Operands, by their place. A value has the type that `data_type::in` gives.

  Value* read(unsigned place) { return read(place, type()); }
  Value* read(unsigned place, data_type as) { return read(at(place), as); }
  Value* read(const operand& source, data_type as);
  /// Leaves its selector and its sign to the caller.
  Value* read_whole(const operand& source, data_type as);
  SmallVector<Value*> read_vector(unsigned place, data_type as, unsigned length);
  /// A generic pointer.
  Value* address(unsigned place) { return address(place, names_shared()); }
  Value* address(unsigned place, bool is_shared);
  Value* read_carry() { return read_register(carry_); }

  /// To the first operand. A wider register gets the value extended.
  void write(Value* value, bool is_signed = false) { write(at(0), value, is_signed); }
  void write(const operand& target, Value* value, bool is_signed = false);
  void write_whole(const operand& target, Value* value, bool is_signed = false);
  void write_vector(ArrayRef<Value*> values, bool is_signed = false);
  /// To the destination after the `|`, if there is one.
  void write_second(Value* value);
  void write_carry(Value* value) { write_register(carry_, value); }

  // Shorthands.

  static Constant* like(const Value* other, int64_t number) {
    return ConstantInt::get(other->getContext(), APInt(64, number).sextOrTrunc(other->getType()->getIntegerBitWidth()));
  }
  Value* resize(Value* integer, unsigned bits, bool is_signed = false) {
    return CreateIntCast(integer, getIntNTy(bits), is_signed);
  }
  Value* bits_of(Value* value);
  /// The `index`th field of `bits` bits.
  Value* field(Value* whole, unsigned index, unsigned bits) {
    return resize(CreateLShr(whole, uint64_t{index} * bits), bits);
  }
  /// The first is the lowest.
  Value* pack(ArrayRef<Value*> fields);
  Value* extreme(bool greatest, Value* a, Value* b, bool is_signed);
  /// To the range of an integer of `bits` bits, which is narrower than `value`, a signed one.
  Value* clamp(Value* value, unsigned bits, bool is_signed);
  /// Calls `lockstep_device_NAME` of primitives.hpp.
  Value* primitive(StringRef name, Type* result, ArrayRef<Value*> arguments = {}) {
    return call_named(*this, "lockstep_device_" + name, result, arguments);
  }
  /// Calls `lockstep_ptx_NAME` of compiler/device.
  Value* body(StringRef name, Type* result, ArrayRef<Value*> arguments) {
    return call_named(*this, "lockstep_ptx_" + name, result, arguments);
  }
  Value* shared_pointer(Value* offset) { return primitive("shared_pointer", getPtrTy(), resize(offset, 32)); }
  Value* shared_offset(Value* pointer) { return primitive("shared_offset", getInt32Ty(), pointer); }
  /// Emits a loop that runs `each` on 0, `stride` and so on below `end`.
  void repeat(Value* end, unsigned stride, const std::function<void(Value*)>& each);

 private:
  /// One of the module's state has its name and no slot.
  struct place_of_register {
    Type* type = nullptr;
    StringRef shared_name{};
    AllocaInst* slot = nullptr;
  };

  void bind(ArrayRef<argument> arguments, ArrayRef<Type*> results);
  place_of_register make_register(Type* type);
  place_of_register declare(StringRef name, unsigned bits, bool outlives);
  void execute(const instruction& code);
  Instruction* guarded_block(const std::optional<operand>& guard);
  void go_before(Instruction* next);
  void lack(const Twine& what) { report_.lacks(*this, call_, "the PTX " + what); }

  std::optional<place_of_register> find_register(const operand& named, unsigned bits);
  std::vector<operand> elements_of(const operand& whole, unsigned length) const;
  Value* read_register(const place_of_register& from);
  void write_register(const place_of_register& to, Value* value);
  Value* read_name(const operand& source, unsigned bits);
  Value* convert(Value* value, Type* to, bool is_signed);

  CallInst& call_;
  const module_state& state_;
  diagnostics& report_;
  std::vector<AllocaInst*>& slots_;

  const statement* parsed_ = nullptr;
  std::vector<place_of_register> arguments_, results_, declared_;
  place_of_register carry_;

  const instruction* code_ = nullptr;
  /// If there is one, a write keeps the old value unless it holds.
  Value* select_guard_ = nullptr;
  bool wrote_second_ = false;
};

/// Null if `name`, such as `%tid.x`, is none that we have.
Value* special_register(emitter& e, StringRef name);
bool lacks_special_register(StringRef name);

}  // namespace lockstep::compiler::ptx
