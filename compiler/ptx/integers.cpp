// Integer arithmetic, with and without the carry flag.
#include "lower/arithmetic.hpp"
#include "ptx/emitter.hpp"

namespace lockstep::compiler::ptx {
namespace {

Value* wide_product(emitter& e, Value* a, Value* b) {
  const unsigned bits = 2 * e.type().bits;
  return e.CreateMul(e.resize(a, bits, e.type().is_signed()), e.resize(b, bits, e.type().is_signed()));
}

/// The part that `.lo`, `.hi` or `.wide` names.
Value* product_part(emitter& e) {
  Value *const a = e.read(1), *const b = e.read(2);
  if (e.has("lo")) return e.CreateMul(a, b);
  return e.has("hi") ? e.field(wide_product(e, a, b), 1, e.type().bits) : wide_product(e, a, b);
}

Value* product_of_24_bits(emitter& e) {
  const auto factor = [&](unsigned place) {
    Value* const top = e.CreateShl(e.read(place), 8);
    return e.type().is_signed() ? e.CreateAShr(top, 8) : e.CreateLShr(top, 8);
  };
  Value *const a = factor(1), *const b = factor(2);
  return e.has("lo") ? e.CreateMul(a, b) : e.resize(e.CreateLShr(wide_product(e, a, b), 16), 32);
}

/// The flag is the adder's own: a subtraction adds the complement and 1, so it leaves 1 if it does not borrow.
void write_sum(emitter& e, Value* a, Value* b) {
  const bool subtracts = e.opcode().starts_with("sub"), takes_carry = e.opcode().ends_with("c");
  if (e.has("sat"))
    return e.write(e.CreateBinaryIntrinsic(subtracts ? Intrinsic::ssub_sat : Intrinsic::sadd_sat, a, b));
  const auto operation = subtracts ? Instruction::Sub : Instruction::Add;
  Value* const partial = e.CreateBinOp(operation, a, b);
  Value *incoming = nullptr, *total = partial;
  if (takes_carry) {
    incoming = e.CreateZExt(subtracts ? e.CreateNot(e.read_carry()) : e.read_carry(), a->getType());
    total = e.CreateBinOp(operation, partial, incoming);
  }
  e.write(total);
  if (!e.has("cc")) return;
  Value* wrapped = subtracts ? e.CreateICmpULT(a, b) : e.CreateICmpULT(partial, a);
  if (takes_carry) wrapped = e.CreateOr(wrapped, e.CreateICmpULT(subtracts ? partial : total, incoming));
  e.write_carry(subtracts ? e.CreateNot(wrapped) : wrapped);
}

void add_integers(emitter& e) { write_sum(e, e.read(1), e.read(2)); }

void multiply_add(emitter& e) {
  write_sum(e, product_part(e), e.read(3, e.has("wide") ? e.type().doubled() : e.type()));
}

void multiply_add_24_bits(emitter& e) { write_sum(e, product_of_24_bits(e), e.read(3)); }

void integer_lanes(emitter& e) {
  const data_type lane = e.type().lane();
  Value *const a = e.read(1), *const b = e.read(2);
  SmallVector<Value*> lanes;
  for (unsigned i = 0; i < e.type().lanes; ++i) {
    Value *const x = e.field(a, i, lane.bits), *const y = e.field(b, i, lane.bits);
    Value* const result = e.is("add") ? e.CreateAdd(x, y) : e.extreme(e.is("max"), x, y, lane.is_signed());
    lanes.push_back(e.has("relu") ? e.extreme(true, result, e.like(result, 0), true) : result);
  }
  e.write(e.pack(lanes));
}

void divide_integers(emitter& e) {
  const auto of_signed = e.is("div") ? Instruction::SDiv : Instruction::SRem;
  const auto of_unsigned = e.is("div") ? Instruction::UDiv : Instruction::URem;
  e.write(total_division(e, e.type().is_signed() ? of_signed : of_unsigned, e.read(1), e.read(2)));
}

void add_absolute_difference(emitter& e) {
  Value *const a = e.read(1), *const b = e.read(2);
  const bool is_signed = e.type().is_signed();
  e.write(e.CreateAdd(e.read(3), e.CreateSub(e.extreme(true, a, b, is_signed), e.extreme(false, a, b, is_signed))));
}

void dot_product(emitter& e) {
  const unsigned terms = e.is("dp4a") ? 4 : 2, first_byte = e.has("hi") ? 2 : 0;
  Value *const a = e.read(1), *const b = e.read(2), *sum = e.read(3);
  for (unsigned i = 0; i < terms; ++i) {
    Value* const x = e.resize(e.field(a, i, 32 / terms), 32, e.type(0).is_signed());
    sum = e.CreateAdd(sum, e.CreateMul(x, e.resize(e.field(b, first_byte + i, 8), 32, e.type(1).is_signed())));
  }
  e.write(sum);
}

}  // namespace

form_list integer_forms() {
  return {
      {"add|sub.INT", {3}, add_integers},
      {"add|sub.sat.s32", {3}, add_integers},
      {"add|sub|addc|subc.cc?.WORDS", {3}, add_integers},
      {"mul.lo|hi.INT", {3}, [](emitter& e) { e.write(product_part(e)); }},
      {"mul.wide.u16|s16|WORD", {3}, [](emitter& e) { e.write(product_part(e)); }},
      {"mad.lo|hi.INT", {4}, multiply_add},
      {"mad.wide.u16|s16|WORD", {4}, multiply_add},
      {"mad.hi.sat.s32", {4}, multiply_add},
      {"mad|madc.lo|hi.cc?.WORDS", {4}, multiply_add},
      {"mul24.lo|hi.WORD", {3}, [](emitter& e) { e.write(product_of_24_bits(e)); }},
      {"mad24.lo|hi.WORD", {4}, multiply_add_24_bits},
      {"mad24.hi.sat.s32", {4}, multiply_add_24_bits},
      {"div|rem.INT", {3}, divide_integers},
      {"sad.INT", {4}, add_absolute_difference},
      {"abs.SIGNED",
       {2},
       [](emitter& e) { e.write(e.CreateBinaryIntrinsic(Intrinsic::abs, e.read(1), e.getFalse())); }},
      {"neg.SIGNED", {2}, [](emitter& e) { e.write(e.CreateNeg(e.read(1))); }},
      {"add.u16x2|s16x2", {3}, integer_lanes},
      {"min|max.INT|u16x2|s16x2", {3}, integer_lanes},
      {"min|max.relu.s32|s16x2", {3}, integer_lanes},
      {"dp4a.WORD.WORD", {4}, dot_product},
      {"dp2a.lo|hi.WORD.WORD", {4}, dot_product},
  };
}

}  // namespace lockstep::compiler::ptx
