// The instructions of tensor cores, which the runtime serves for a whole warp.
#include <lockstep/cpu/matrix_operations.hpp>

#include <bit>

#include "ptx/reals.hpp"

namespace lockstep::compiler::ptx {
namespace {

using detail::cpu::element;
using detail::cpu::matrix_action;
using detail::cpu::matrix_operation;

element element_of(data_type type) {
  using enum data_type::family;
  switch (type.kind) {
    case untyped:
      return element::b1;
    case unsigned_integer:
      return type.bits == 8 ? element::u8 : element::u4;
    case signed_integer:
      return type.bits == 32 ? element::s32 : type.bits == 8 ? element::s8 : element::s4;
    case native_float:
      return type.bits == 32 ? element::f32 : element::f64;
    default:
      return type.kind == f16    ? element::f16
             : type.kind == bf16 ? element::bf16
             : type.kind == tf32 ? element::tf32
             : type.kind == e4m3 ? element::e4m3
                                 : element::e5m2;
  }
}

void post(emitter& e, unsigned slot, ArrayRef<Value*> registers) {
  for (Value* each : registers) {
    Value* const bits = e.bits_of(each);
    for (unsigned part = 0; part < bits->getType()->getIntegerBitWidth() / 32; ++part)
      e.primitive("post", e.getVoidTy(), {e.getInt32(slot++), e.field(bits, part, 32)});
  }
}

void operate(emitter& e, matrix_operation operation, unsigned results, data_type each = b32) {
  e.primitive("operate", e.getVoidTy(), e.getInt32(std::bit_cast<unsigned>(operation)));
  SmallVector<Value*> registers;
  for (unsigned slot = detail::cpu::result_slot; registers.size() < results;) {
    SmallVector<Value*> parts;
    while (parts.size() < each.bits / 32) parts.push_back(e.primitive("result", e.getInt32Ty(), e.getInt32(slot++)));
    registers.push_back(e.pack(parts));
  }
  if (results != 0) e.write_vector(registers);
}

void multiply_matrices(emitter& e) {
  const auto [rows, depth] = e.choose<std::pair<unsigned, unsigned>>({{"m8n8k4", {8, 4}},
                                                                      {"m8n8k16", {8, 16}},
                                                                      {"m8n8k32", {8, 32}},
                                                                      {"m8n8k128", {8, 128}},
                                                                      {"m16n8k4", {16, 4}},
                                                                      {"m16n8k8", {16, 8}},
                                                                      {"m16n8k16", {16, 16}},
                                                                      {"m16n8k32", {16, 32}},
                                                                      {"m16n8k64", {16, 64}},
                                                                      {"m16n8k128", {16, 128}},
                                                                      {"m16n8k256", {16, 256}}});
  const data_type input = e.type(1), word = input == f64 ? b64 : b32;
  const bool in_quads = rows == 8 && input.is_half();
  const auto registers = [&](unsigned elements, data_type type) {
    return elements * type.bits / word.bits / (in_quads ? 8 : 32);
  };
  const SmallVector<StringRef> layouts = e.modifiers_among({"row", "col"});
  unsigned variant =
      (layouts[0] == "col" ? detail::cpu::a_by_columns : 0U) | (layouts[1] == "row" ? detail::cpu::b_by_rows : 0U);
  if (!in_quads && variant != 0) e.refuse("its layouts must be '.row.col'");
  if (input == f64) variant = static_cast<unsigned>(cast<ConstantInt>(rounding_of(e))->getZExtValue());
  if (e.has("satfinite")) variant = detail::cpu::saturating;
  if (e.has("and")) variant = detail::cpu::bits_anded;

  post(e, detail::cpu::a_slot, e.read_vector(1, word, registers(rows * depth, input)));
  post(e, detail::cpu::b_slot, e.read_vector(2, word, registers(8 * depth, input)));
  post(e, detail::cpu::c_slot, e.read_vector(3, word, registers(rows * 8, e.type(3))));
  operate(e,
          matrix_operation{in_quads ? matrix_action::quad_products : matrix_action::product,
                           registers(8 * depth, input) & 7, rows & 31, variant & 31, element_of(input),
                           element_of(e.type(2)), element_of(e.type(3)), element_of(e.type(0))},
          registers(rows * 8, e.type(0)), word);
}

void move_matrices(emitter& e) {
  matrix_operation move{};
  move.action = e.is("ldmatrix")   ? matrix_action::load
                : e.is("stmatrix") ? matrix_action::store
                                   : matrix_action::transpose;
  move.count = e.choose({{"x4", 4U}, {"x2", 2U}}, 1U) & 7;
  move.variant = e.has("trans") ? 1 : 0;
  if (move.action != matrix_action::load) post(e, detail::cpu::a_slot, e.read_vector(1, b32, move.count));
  if (move.action != matrix_action::transpose) post(e, detail::cpu::b_slot, e.address(e.is("ldmatrix") ? 1 : 0));
  operate(e, move, move.action == matrix_action::store ? 0 : move.count);
}

}  // namespace

form_list matrix_forms() {
  return {
      {"mma.sync.aligned.m8n8k4.row|col.row|col.f32.f16.f16.f16|f32", {4}, multiply_matrices},
      {"mma.sync.aligned.m8n8k4|m16n8k8|m16n8k16.row|col.row|col.f16.f16.f16.f16", {4}, multiply_matrices},
      {"mma.sync.aligned.m16n8k8|m16n8k16.row.col.f32.f16.f16.f32", {4}, multiply_matrices},
      {"mma.sync.aligned.m16n8k8|m16n8k16.row.col.f32.bf16.bf16.f32", {4}, multiply_matrices},
      {"mma.sync.aligned.m16n8k4|m16n8k8.row.col.f32.tf32.tf32.f32", {4}, multiply_matrices},
      {"mma.sync.aligned.m16n8k16|m16n8k32.row.col.f32.e4m3|e5m2.e4m3|e5m2.f32", {4}, multiply_matrices},
      {"mma.sync.aligned.m16n8k16|m16n8k32.row.col.f16.e4m3|e5m2.e4m3|e5m2.f16", {4}, multiply_matrices},
      {"mma.sync.aligned.m8n8k4|m16n8k4|m16n8k8|m16n8k16.row.col.ROUND?.f64.f64.f64.f64", {4}, multiply_matrices},
      {"mma.sync.aligned.m8n8k16|m16n8k16|m16n8k32.row.col.satfinite?.s32.s8|u8.s8|u8.s32", {4}, multiply_matrices},
      {"mma.sync.aligned.m8n8k32|m16n8k32|m16n8k64.row.col.satfinite?.s32.s4|u4.s4|u4.s32", {4}, multiply_matrices},
      {"mma.sync.aligned.m8n8k128|m16n8k128|m16n8k256.row.col.xor|and.popc.s32.b1.b1.s32", {4}, multiply_matrices},
      {"ldmatrix|stmatrix.sync.aligned.m8n8.x1|x2|x4.trans?.shared|shared::cta?.b16", {2}, move_matrices},
      {"movmatrix.sync.aligned.m8n8.trans.b16", {2}, move_matrices},
  };
}

}  // namespace lockstep::compiler::ptx
