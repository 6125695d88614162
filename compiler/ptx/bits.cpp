// Logic, shifts and bit fields.
#include "lower/arithmetic.hpp"
#include "ptx/emitter.hpp"

namespace lockstep::compiler::ptx {
namespace {

/// `amount` has 32 bits, whatever `value` has.
Value* shift_by_word(emitter& e, Instruction::BinaryOps shift, Value* value, Value* amount) {
  const unsigned bits = value->getType()->getIntegerBitWidth();
  if (bits < 32) amount = e.extreme(false, amount, e.getInt32(bits), false);
  return clamping_shift(e, shift, value, e.resize(amount, bits));
}

/// In the type of `model`. A count of its width or more gives all ones.
Value* low_ones(emitter& e, const Value* model, Value* count) {
  return e.CreateNot(shift_by_word(e, Instruction::Shl, e.like(model, -1), count));
}

Value* bit_at(emitter& e, Value* value, Value* place) {
  return e.resize(e.CreateLShr(value, e.CreateZExt(place, value->getType())), 1);
}

Value* merge_bits(emitter& e, Value* mask, Value* if_set, Value* if_clear) {
  return e.CreateOr(e.CreateAnd(if_set, mask), e.CreateAnd(if_clear, e.CreateNot(mask)));
}

/// `.wrap` takes five bits of it, and `.clamp` at most 32.
Value* limited_amount(emitter& e, unsigned place) {
  return e.has("wrap") ? e.CreateAnd(e.read(place, b32), 31)
                       : e.extreme(false, e.read(place, b32), e.getInt32(32), false);
}

void bitwise_logic(emitter& e) {
  e.write(e.CreateBinOp(e.is("and")  ? Instruction::And
                        : e.is("or") ? Instruction::Or
                                     : Instruction::Xor,
                        e.read(1), e.read(2)));
}

/// A tree of choices among the table's bits, which folds once the table is a constant.
void look_up_logic(emitter& e) {
  Value* const table = e.read(4);
  SmallVector<Value*> rows;
  for (unsigned i = 0; i < 8; ++i) rows.push_back(e.resize(e.field(table, i, 1), 32, true));
  for (const unsigned place : {3, 2, 1}) {
    Value* const input = e.read(place);
    for (size_t i = 0; i < rows.size() / 2; ++i) rows[i] = merge_bits(e, input, rows[2 * i + 1], rows[2 * i]);
    rows.truncate(rows.size() / 2);
  }
  if (e.operand_count() == 6) {
    e.write_second(
        e.CreateBinOp(e.has("or") ? Instruction::Or : Instruction::And, e.CreateIsNotNull(rows[0]), e.read(5, pred)));
  }
  e.write(rows[0]);
}

void plain_shift(emitter& e) {
  const auto shift = e.is("shl") ? Instruction::Shl : e.type().is_signed() ? Instruction::AShr : Instruction::LShr;
  e.write(shift_by_word(e, shift, e.read(1), e.read(2, b32)));
}

void funnel_shift(emitter& e) {
  Value *const low = e.read(1), *const high = e.read(2), *const amount = e.read(3);
  Value* const wrapped =
      e.CreateIntrinsic(e.has("l") ? Intrinsic::fshl : Intrinsic::fshr, {e.getInt32Ty()}, {high, low, amount});
  e.write(e.has("wrap") ? wrapped
                        : e.CreateSelect(e.CreateICmpULT(amount, e.getInt32(32)), wrapped, e.has("l") ? low : high));
}

Value* leading_zeros(emitter& e, Value* value) {
  return e.resize(e.CreateBinaryIntrinsic(Intrinsic::ctlz, value, e.getFalse()), 32);
}

void find_top_bit(emitter& e) {
  const unsigned top = e.type().bits - 1;
  Value* value = e.read(1);
  if (e.type().is_signed()) value = e.CreateXor(value, e.CreateAShr(value, top));
  Value* const zeros = leading_zeros(e, value);
  e.write(e.CreateSelect(e.CreateIsNull(value), e.getInt32(~0U),
                         e.has("shiftamt") ? zeros : e.CreateSub(e.getInt32(top), zeros)));
}

/// A field's start or length.
Value* field_bound(emitter& e, unsigned place) { return e.CreateAnd(e.read(place, b32), 0xff); }

void extract_field(emitter& e) {
  Value *const whole = e.read(1), *const start = field_bound(e, 2), *const length = field_bound(e, 3);
  const bool is_signed = e.type().is_signed();
  Value* const shifted = shift_by_word(e, is_signed ? Instruction::AShr : Instruction::LShr, whole, start);
  Value* const mask = low_ones(e, whole, length);
  if (!is_signed) return e.write(e.CreateAnd(shifted, mask));
  Value* const last = e.extreme(false, e.CreateSub(length, e.getInt32(1)), e.getInt32(e.type().bits - 1), false);
  Value* const negative = e.CreateAnd(bit_at(e, shifted, last), e.CreateIsNotNull(length));
  e.write(merge_bits(e, mask, shifted, e.CreateSExt(negative, whole->getType())));
}

void insert_field(emitter& e) {
  Value *const inserted = e.read(1), *const start = field_bound(e, 3);
  Value* const mask = shift_by_word(e, Instruction::Shl, low_ones(e, inserted, field_bound(e, 4)), start);
  e.write(merge_bits(e, mask, shift_by_word(e, Instruction::Shl, inserted, start), e.read(2)));
}

void extend_low_bits(emitter& e) {
  Value* const unused = e.CreateSub(e.getInt32(32), limited_amount(e, 2));
  Value* const top = clamping_shift(e, Instruction::Shl, e.read(1), unused);
  e.write(clamping_shift(e, e.type().is_signed() ? Instruction::AShr : Instruction::LShr, top, unused));
}

void make_mask(emitter& e) {
  Value* const start = limited_amount(e, 1);
  e.write(clamping_shift(e, Instruction::Shl, low_ones(e, start, limited_amount(e, 2)), start));
}

/// Each mode is four fixed selectors, of which the operand's low two bits pick one.
void permute_bytes(emitter& e) {
  const auto fixed = e.choose<uint64_t>({{"f4e", 0x6543'5432'4321'3210},
                                         {"b4e", 0x0123'7012'6701'5670},
                                         {"rc8", 0x3333'2222'1111'0000},
                                         {"ecl", 0x3333'3222'3211'3210},
                                         {"ecr", 0x3210'2210'1110'0000},
                                         {"rc16", 0x3232'1010'3232'1010}});
  Value *const low = e.read(1), *const high = e.read(2), *selector = e.read(3);
  if (fixed != 0)
    selector = e.resize(e.CreateLShr(e.getInt64(fixed), e.resize(e.CreateShl(e.CreateAnd(selector, 3), 4), 64)), 32);
  Value* result = e.getInt32(0);
  for (uint64_t i = 0; i < 4; ++i) {
    Value* const digit = e.CreateLShr(selector, 4 * i);
    Value* const word = e.CreateSelect(e.field(digit, 2, 1), high, low);
    Value* const byte = e.CreateLShr(word, e.CreateShl(e.CreateAnd(digit, 3), 3));
    Value* const sign = e.CreateAShr(e.CreateShl(byte, 24), 31);
    result =
        e.CreateOr(e.CreateShl(e.CreateAnd(e.CreateSelect(e.field(digit, 3, 1), sign, byte), 0xff), 8 * i), result);
  }
  e.write(result);
}

}  // namespace

form_list bit_forms() {
  return {
      {"and|or|xor.pred|BITS", {3}, bitwise_logic},
      {"not.pred|BITS", {2}, [](emitter& e) { e.write(e.CreateNot(e.read(1))); }},
      {"cnot.BITS", {2}, [](emitter& e) { e.write(e.resize(e.CreateIsNull(e.read(1)), e.type().bits)); }},
      {"lop3.b32", {5}, look_up_logic},
      {"lop3.and|or.b32", {6}, look_up_logic},
      {"shl.BITS", {3}, plain_shift},
      {"shr.BITS|INT", {3}, plain_shift},
      {"shf.l|r.clamp|wrap.b32", {4}, funnel_shift},
      {"popc.b32|b64",
       {2},
       [](emitter& e) { e.write(e.resize(e.CreateUnaryIntrinsic(Intrinsic::ctpop, e.read(1)), 32)); }},
      {"clz.b32|b64", {2}, [](emitter& e) { e.write(leading_zeros(e, e.read(1))); }},
      {"brev.b32|b64", {2}, [](emitter& e) { e.write(e.CreateUnaryIntrinsic(Intrinsic::bitreverse, e.read(1))); }},
      {"bfind.shiftamt?.WORDS", {2}, find_top_bit},
      {"fns.b32",
       {4},
       [](emitter& e) { e.write(e.body("find_set_bit", e.getInt32Ty(), {e.read(1), e.read(2), e.read(3)})); }},
      {"bfe.WORDS", {4}, extract_field},
      {"bfi.b32|b64", {5}, insert_field},
      {"szext.clamp|wrap.WORD", {3}, extend_low_bits},
      {"bmsk.clamp|wrap.b32", {3}, make_mask},
      {"prmt.b32.f4e|b4e|rc8|ecl|ecr|rc16?", {4}, permute_bytes},
  };
}

}  // namespace lockstep::compiler::ptx
