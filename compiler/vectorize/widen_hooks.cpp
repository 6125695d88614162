// The checker's hooks for a whole gang. backends/cpu/checker/services.hpp declares them.
#include "programs/abi.hpp"
#include "widener.hpp"

namespace lockstep::compiler {

// A hook with a place is about something that the lanes of the mask do. Its other arguments of 64 bits, which come
// first, are each lane's own. A hook without one is told which gang runs.
void widener::call_hook(CallInst& hook) {
  const bool has_place = !hook.arg_empty() && hook.getArgOperand(hook.arg_size() - 1)->getType()->isPointerTy();
  SmallVector<Value*> arguments;
  for (const Use& given : hook.args()) {
    if (given->getType()->isIntegerTy(32) || &given == hook.arg_end() - 1) {
      arguments.push_back(base_of(given));
    } else {
      const auto [first, stride] = lane_words(given, lists_.at(given.getOperandNo()));
      arguments.append({first, stride});
    }
  }
  if (has_place) {
    arguments.push_back(builder.CreateZExt(bits_of(mask), builder.getInt32Ty()));
  } else {
    Value* rank = gang_.getArg(argument::thread_idx + 2);
    for (const unsigned axis : {1U, 0U}) {
      rank = builder.CreateAdd(builder.CreateMul(rank, gang_.getArg(argument::block_dim + axis)),
                               gang_.getArg(argument::thread_idx + axis));
    }
    arguments.append({rank, builder.getInt32(version_.lanes)});
  }
  call_named(builder, callee_name(&hook), builder.getVoidTy(), arguments)->setDoesNotThrow();
}

std::pair<Value*, Value*> widener::lane_words(Value* value, AllocaInst*& list) {
  Type* const word = builder.getInt64Ty();
  const shape found = known_[value];
  Value* const is_linear = !found.is_linear() ? builder.getFalse()
                           : found.guarded    ? builder.CreateFreeze(holds_for(value))
                                              : builder.getTrue();
  const auto linear = [&] { return builder.CreateBitOrPointerCast(base_of(value), word); };
  const auto listed = [&] {
    if (list == nullptr) list = variable(vector_of(word));
    builder.CreateStore(builder.CreateBitOrPointerCast(lanes_of(value), vector_of(word)), list);
    return builder.CreatePtrToInt(list, word);
  };
  Value* const first = choose(is_linear, linear, listed);
  return {builder.CreateFreeze(first), builder.CreateSelect(is_linear, builder.getInt64(found.stride),
                                                            builder.getInt64(detail::cpu::lane_words::listed))};
}

}  // namespace lockstep::compiler
