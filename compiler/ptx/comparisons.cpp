// Comparison and selection.
#include "ptx/comparisons.hpp"

#include "ptx/reals.hpp"

namespace lockstep::compiler::ptx {
namespace {

Value* compare_lane(emitter& e, data_type type, unsigned lane) {
  using enum CmpInst::Predicate;
  Value *const a = e.read(1, type), *const b = e.read(2, type);
  if (!type.is_float()) return compare_integers(e, a, b, type.is_signed());
  const auto order = e.choose<CmpInst::Predicate>({{"eq", FCMP_OEQ},
                                                   {"ne", FCMP_ONE},
                                                   {"lt", FCMP_OLT},
                                                   {"le", FCMP_OLE},
                                                   {"gt", FCMP_OGT},
                                                   {"ge", FCMP_OGE},
                                                   {"equ", FCMP_UEQ},
                                                   {"neu", FCMP_UNE},
                                                   {"ltu", FCMP_ULT},
                                                   {"leu", FCMP_ULE},
                                                   {"gtu", FCMP_UGT},
                                                   {"geu", FCMP_UGE},
                                                   {"num", FCMP_ORD},
                                                   {"nan", FCMP_UNO}});
  return e.CreateFCmp(order, real_lane(e, a, type, lane), real_lane(e, b, type, lane));
}

/// With the last operand, by `.and`, `.or` or `.xor`.
Value* combine_predicate(emitter& e, Value* holds) {
  const auto logic = e.choose<std::optional<Instruction::BinaryOps>>(
      {{"and", Instruction::And}, {"or", Instruction::Or}, {"xor", Instruction::Xor}});
  if (!logic && e.operand_count() == 4) e.refuse("a fourth operand needs '.and', '.or' or '.xor'");
  return logic ? e.CreateBinOp(*logic, holds, e.read(3, pred)) : holds;
}

void set_predicates(emitter& e) {
  Value* const holds = compare_lane(e, e.type(), 0);
  Value* const first = combine_predicate(e, holds);
  e.write_second(combine_predicate(e, e.type().lanes == 2 ? compare_lane(e, e.type(), 1) : e.CreateNot(holds)));
  e.write(first);
}

/// True is 1.0 or all ones.
void set_value(emitter& e) {
  const data_type to = e.type(0), from = e.type(1);
  const int64_t truth = to == f32                           ? 0x3f800000
                        : !to.is_half()                     ? -1
                        : to.kind == data_type::family::f16 ? 0x3c00
                                                            : 0x3f80;
  Value* const zero = e.getIntN(to.bits / from.lanes, 0);
  SmallVector<Value*> lanes;
  for (unsigned lane = 0; lane < from.lanes; ++lane) {
    lanes.push_back(e.CreateSelect(combine_predicate(e, compare_lane(e, from, lane)), e.like(zero, truth), zero));
  }
  e.write(e.pack(lanes));
}

void select_by_sign(emitter& e) {
  Value* const first = e.type(1) == f32 ? e.CreateFCmpOGE(read_real(e, 3, f32), ConstantFP::get(e.getFloatTy(), 0))
                                        : e.CreateIsNotNeg(e.read(3, s32));
  e.write(e.CreateSelect(first, e.read(1), e.read(2)));
}

}  // namespace

Value* compare_integers(emitter& e, Value* a, Value* b, bool is_signed) {
  using enum CmpInst::Predicate;
  const auto order = e.choose<CmpInst::Predicate>({{"eq", ICMP_EQ},
                                                   {"ne", ICMP_NE},
                                                   {"lt", is_signed ? ICMP_SLT : ICMP_ULT},
                                                   {"le", is_signed ? ICMP_SLE : ICMP_ULE},
                                                   {"gt", is_signed ? ICMP_SGT : ICMP_UGT},
                                                   {"ge", is_signed ? ICMP_SGE : ICMP_UGE},
                                                   {"lo", ICMP_ULT},
                                                   {"ls", ICMP_ULE},
                                                   {"hi", ICMP_UGT},
                                                   {"hs", ICMP_UGE}});
  return e.CreateICmp(order, a, b);
}

form_list comparison_forms() {
  return {
      {"setp.eq|ne.LOGIC?.BITS", {3, 4}, set_predicates},
      {"setp.ORDER.LOGIC?.INT", {3, 4}, set_predicates},
      {"setp.lo|ls|hi|hs.LOGIC?.UNSIGNED", {3, 4}, set_predicates},
      {"setp.FLOAT_ORDER.LOGIC?.ftz?.f32|HALF", {3, 4}, set_predicates},
      {"setp.FLOAT_ORDER.LOGIC?.f64|BFLOAT", {3, 4}, set_predicates},
      {"set.eq|ne.LOGIC?.WORD|f32|f16|bf16.BITS", {3, 4}, set_value},
      {"set.ORDER.LOGIC?.WORD|f32|f16|bf16.INT", {3, 4}, set_value},
      {"set.lo|ls|hi|hs.LOGIC?.WORD|f32.UNSIGNED", {3, 4}, set_value},
      {"set.FLOAT_ORDER.LOGIC?.ftz?.WORD|f32|f16|bf16.FLOAT", {3, 4}, set_value},
      {"set.FLOAT_ORDER.LOGIC?.ftz?.u16|s16|WORD|f16|bf16.f16|bf16", {3, 4}, set_value},
      {"set.FLOAT_ORDER.LOGIC?.ftz?.WORD|f16x2.f16x2", {3, 4}, set_value},
      {"set.FLOAT_ORDER.LOGIC?.WORD|bf16x2.bf16x2", {3, 4}, set_value},
      {"selp.BITS|INT|FLOAT", {4}, [](emitter& e) { e.write(e.CreateSelect(e.read(3, pred), e.read(1), e.read(2))); }},
      {"slct.BITS|INT|FLOAT.s32", {4}, select_by_sign},
      {"slct.ftz?.BITS|INT|FLOAT.f32", {4}, select_by_sign},
  };
}

}  // namespace lockstep::compiler::ptx
