// Votes, shuffles and operations on matrices. With them, a gang is a warp.
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/IntrinsicsX86.h>

#include <lockstep/cpu/matrix_operations.hpp>

#include "widener.hpp"

namespace lockstep::compiler {
namespace {

/// Null unless `value` is arithmetic on constants.
Constant* fold_to_constant(Value* value, const DataLayout& layout, unsigned depth = 0) {
  constexpr unsigned deepest = 8;
  auto* const instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || isa<PHINode>(value) || depth == deepest) return dyn_cast<Constant>(value);
  std::vector<Constant*> operands;
  for (Value* operand : instruction->operands()) {
    if (operands.emplace_back(fold_to_constant(operand, layout, depth + 1)) == nullptr) return nullptr;
  }
  return ConstantFoldInstOperands(instruction, operands, layout);
}

}  // namespace

Value* widener::warp_call(CallInst& call) {
  if (step_of(&call) >= step::post) return matrix_step(call);
  Value* const given = call.getArgOperand(0);
  if (step_of(&call) == step::ballot) return bits_of(builder.CreateAnd(builder.CreateFreeze(lanes_of(given)), mask));
  Value* const values = builder.CreateFreeze(lanes_of(given));
  if (step_of(&call) == step::least)
    return builder.CreateIntMinReduce(builder.CreateSelect(mask, values, Constant::getAllOnesValue(values->getType())));
  Value* const from = call.getArgOperand(1);
  if (known_[from].is_uniform()) return builder.CreateExtractElement(values, base_of(from));
  return permute(values, lanes_of(from));
}

// The runtime works on a tile in the gang's frame, which has a vector for each slot.
Value* widener::matrix_step(CallInst& call) {
  Type* const words = vector_of(builder.getInt32Ty());
  if (tile_ == nullptr) tile_ = variable(ArrayType::get(words, detail::cpu::matrix_slots));
  Value* const given = call.getArgOperand(0);
  Value* const number =
      known_[given].is_uniform() ? base_of(given) : builder.CreateExtractElement(lanes_of(given), uint64_t{0});
  if (step_of(&call) == step::operate) {
    call_named(builder, "lockstep_operate_on_tile", builder.getVoidTy(), {number, tile_})->setDoesNotThrow();
    return nullptr;
  }
  Value* const slot = builder.CreateGEP(words, tile_, number);
  if (step_of(&call) == step::result) return builder.CreateLoad(words, slot);
  builder.CreateStore(builder.CreateFreeze(lanes_of(call.getArgOperand(1))), slot);
  return nullptr;
}

Value* widener::permute(Value* values, Value* from) {
  if (const Constant* const fixed = fold_to_constant(from, gang_.getDataLayout())) {
    std::vector<int> order;
    for (unsigned lane = 0; lane < warp_lanes; ++lane) {
      const auto* const source = dyn_cast_or_null<ConstantInt>(fixed->getAggregateElement(lane));
      order.push_back(source != nullptr ? static_cast<int>(source->getZExtValue() % warp_lanes) : 0);
    }
    return builder.CreateShuffleVector(values, order);
  }
  from = builder.CreateAnd(builder.CreateFreeze(from), warp_lanes - 1);
  if (version_.processor == instruction_set::avx512) {
    const auto half = [&](Value* whole, unsigned which) {
      return builder.CreateShuffleVector(whole, createSequentialMask(which * warp_lanes / 2, warp_lanes / 2, 0));
    };
    std::vector<Value*> halves;
    for (const unsigned which : {0U, 1U}) {
      halves.push_back(builder.CreateIntrinsic(Intrinsic::x86_avx512_vpermi2var_d_512, {},
                                               {half(values, 0), half(from, which), half(values, 1)}));
    }
    return concatenateVectors(builder, halves);
  }
  AllocaInst* const table = variable(values->getType());
  builder.CreateStore(values, table);
  return builder.CreateMaskedGather(values->getType(), builder.CreateGEP(builder.getInt32Ty(), table, from), Align(4));
}

}  // namespace lockstep::compiler
