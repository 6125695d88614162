// Writes, for one instruction of a thread function after another, the code that runs it for a whole gang.
//
// A uniform value stays scalar. A linear one is its base, with a test and a vector if it is guarded. Any other is a
// vector, whose lanes mean nothing where the mask is off. No code runs with an empty mask.
#pragma once

#include "lower/mathematics.hpp"
#include "records.hpp"
#include "row_walks.hpp"
#include "strides.hpp"
#include "version.hpp"

namespace lockstep::compiler {

/// How a gang reaches memory, counted by instruction.
struct access_counts {
  unsigned uniform = 0;
  unsigned consecutive = 0;
  unsigned scattered = 0;
};

class widener {
 public:
  struct parts {
    Value* base = nullptr;
    Value* holds = nullptr;  ///< Whether a guarded value is linear this time.
    Value* lanes = nullptr;
  };

  widener(Function& thread, Function& gang, const shapes& known, const row_walks& walks, const version& chosen);

  /// Before the instructions of each.
  void begin_block(BasicBlock& block);

  /// Any instruction but a phi or a terminator.
  void widen(Instruction& instruction);
  void define(const Value* value, const parts& made) { made_[value] = made; }

  Value* base_of(Value* value);
  Value* holds_for(Value* value);
  Value* lanes_of(Value* value);

  [[nodiscard]] VectorType* vector_of(Type* type) const { return FixedVectorType::get(type, version_.lanes); }
  Value* bits_of(Value* lanes) {
    return builder.CreateBitCast(lanes, builder.getIntNTy(cast<FixedVectorType>(lanes->getType())->getNumElements()));
  }
  Value* any(Value* lanes) { return builder.CreateIsNotNull(bits_of(lanes)); }

  /// Whether `condition` is true in any lane of the mask, by a scalar test. Null if there is none.
  Value* scalar_test_for_any(Value* condition, bool wanted);

  AllocaInst* variable(Type* type);
  BasicBlock* new_block() { return BasicBlock::Create(gang_.getContext(), "", &gang_); }

  /// The value of the side that runs, if the sides have values.
  Value* choose(Value* condition, function_ref<Value*()> usual, function_ref<Value*()> otherwise);

  IRBuilder<> builder;
  Value* mask = nullptr;
  bool in_inner_loop = false;  ///< One without barriers.
  access_counts accesses;
  uint64_t local_bytes = 0;  ///< Of all the lanes' arrays and tiles.

 private:
  /// A copy without debug information or metadata, whose operands are those that `operand` gives.
  Instruction* copy(const Instruction& original, function_ref<Value*(Value*)> operand);
  Value* advance(Value* base, Value* distance);
  Value* linear_lanes(Value* base, int64_t stride);
  Value* reserve_locals(uint64_t bytes);
  Value* all_run() { return builder.CreateIsNull(builder.CreateNot(bits_of(mask))); }
  /// Loops, over the lanes of the mask from the lowest up, and over a count that is not 0.
  void for_each_lane(function_ref<void(Value* lane)> turn);
  void repeat(unsigned count, function_ref<void(Value* number)> turn);

  // widen_linear.cpp
  parts linear_parts(Instruction& instruction);
  parts parted_choice(SelectInst& choice);
  Value* widened_base(Value* value, Type* type, bool is_signed);
  Value* stays_within(Value* base, int64_t stride, bool is_signed, Value* least, Value* most);
  bool needs_lanes(const Instruction& guarded, unsigned depth = 0) const;

  // widen_values.cpp
  Value* vector_form(Instruction& instruction);
  Value* vector_call(CallInst& call);
  Value* call_in_parts(CallInst& call, const vector_function& form);
  Value* divide(BinaryOperator& division);
  Value* lane_by_lane(Instruction& instruction);

  // widen_warp.cpp
  Value* warp_call(CallInst& call);
  Value* matrix_step(CallInst& call);
  Value* permute(Value* values, Value* from);

  // widen_hooks.cpp
  void call_hook(CallInst& hook);
  std::pair<Value*, Value*> lane_words(Value* value, AllocaInst*& list);

  // widen_memory.cpp
  Value* access(Instruction& instruction);
  void fetch_ahead(const Value* address, Value* start, int64_t stride);
  Value* access_own(Instruction& instruction);
  Value* access_one_place(Instruction& instruction);
  Value* access_run(Instruction& instruction, int step, bool masked);
  Value* load_near_edge(Instruction& load, int step);
  Value* access_scattered(Instruction& instruction);

  // widen_records.cpp
  void load_record(const record& whole);
  void store_record(const record& whole);
  Value* access_record(const record& whole, const record::member& at, Value* stored);
  Value* load_rows(const record& whole, const record::member& at);
  Value* store_rows(const record& whole, const record::member& at, Value* stored);
  std::pair<Value*, int64_t> address_table(const record& whole, const record::member& at);
  Value* row_address(std::pair<Value*, int64_t> table, Value* lane);

  // widen_walks.cpp
  Value* access_walk(Instruction& access, const row_walk& walk);
  void move_tile(Instruction& access, const row_walk& walk, Value* tile, Value* first_turn);

  Function& gang_;
  const shapes& known_;
  const row_walks& walks_;
  const version& version_;
  DenseMap<const Value*, parts> made_;
  AllocaInst* tile_ = nullptr;
  std::array<AllocaInst*, 2> lists_{};  ///< For a hook's arguments.

  // Of the block.
  std::vector<record> records_;
  DenseMap<const Instruction*, const record*> record_of_;
  std::map<unsigned, std::pair<Value*, int64_t>> address_tables_;  ///< By family, with the place in it.
};

/// Keeps LLVM from unrolling the loop that `latch` closes, or only from unrolling it for an unknown count.
void forbid_unrolling(Instruction* latch, bool even_if_counted);

}  // namespace lockstep::compiler
