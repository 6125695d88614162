// The blocks come one after another, each inside the test of the block that dominates it, and each is skipped if no
// lane has come to it. A branch notes in variables which lanes go where, and with what values for the phis there.
#include "gang_function.hpp"

namespace lockstep::compiler {
namespace {

class lineariser {
 public:
  lineariser(Function& thread, Function& gang, const control_flow& flow, const shapes& known, const row_walks& walks,
             const version& chosen)
      : wide(thread, gang, known, walks, chosen), builder_(wide.builder), flow_(flow), known_(known) {
    const block_set before_meeting = flow.leading_to(is_meeting);
    for (BasicBlock* block : drop_begin(flow.order)) plan(*block, before_meeting);
    wide.mask =
        chosen.whole ? Constant::getAllOnesValue(mask_type()) : static_cast<Value*>(gang.getArg(argument::mask));
    emit_contents(thread.getEntryBlock());
    builder_.CreateRetVoid();
  }

  widener wide;

 private:
  struct block_plan {
    std::vector<BasicBlock*> children;
    bool certain = false;   ///< Every lane that runs its parent comes to it.
    bool narrowed = false;  ///< Some of those lanes may come to it, and others not.
    AllocaInst* reached = nullptr;
    AllocaInst* mask = nullptr;
  };

  Type* mask_type() { return wide.vector_of(builder_.getInt1Ty()); }

  bool always_follows(const BasicBlock& block, const BasicBlock* parent) const {
    block_set seen{&block};
    for (std::vector<const BasicBlock*> open{parent}; !open.empty();) {
      const BasicBlock* const from = open.back();
      open.pop_back();
      if (succ_empty(from)) return false;
      for (const BasicBlock* to : successors(from)) {
        if (!flow_.dominators.properlyDominates(parent, to)) return false;
        if (seen.insert(to).second) open.push_back(to);
      }
    }
    return true;
  }

  void plan(BasicBlock& block, const block_set& before_meeting) {
    BasicBlock* const parent = flow_.parent_of(block);  // What follows a loop waits until all lanes have left it.
    const bool departs = before_meeting.contains(parent) && !before_meeting.contains(&block);
    // Lanes on their way out finish before the others wait. Without hazards, that is enough.
    std::vector<BasicBlock*>& siblings = plans_[parent].children;
    siblings.insert(departs && block.getSinglePredecessor() == parent ? siblings.begin() : siblings.end(), &block);
    block_plan& plan = plans_[&block];
    plan.certain = always_follows(block, parent);
    for (const auto& [branch, parted] : known_.partings()) {
      plan.narrowed |= !plan.certain && parted.apart.contains(&block) && flow_.dominators.dominates(parent, branch);
      plan.narrowed |= any_of(parted.loops, [&](const Loop* loop) { return loop->getHeader() == &block; });
    }
    plan.reached = wide.variable(builder_.getInt1Ty());
    plan.mask = wide.variable(mask_type());
    for (const PHINode& phi : block.phis()) {
      const shape found = known_[&phi];
      phis_[&phi] = {found.is_linear() ? wide.variable(phi.getType()) : nullptr,
                     found.guarded ? wide.variable(builder_.getInt1Ty()) : nullptr,
                     !found.is_exact() ? wide.variable(wide.vector_of(phi.getType())) : nullptr};
    }
  }

  Value* read(Value* variable) {
    return variable == nullptr ? nullptr
                               : builder_.CreateLoad(cast<AllocaInst>(variable)->getAllocatedType(), variable);
  }

  void forget_arrivals(const BasicBlock& block) {
    builder_.CreateStore(builder_.getFalse(), plans_[&block].reached);
    builder_.CreateStore(Constant::getNullValue(mask_type()), plans_[&block].mask);
    for (const PHINode& phi : block.phis()) {
      for (Value* part : {phis_[&phi].base, phis_[&phi].holds, phis_[&phi].lanes}) {
        if (part != nullptr) builder_.CreateStore(PoisonValue::get(cast<AllocaInst>(part)->getAllocatedType()), part);
      }
    }
  }

  /// `lanes` take the edge, and `taken` is whether there are any.
  void arrive(const BasicBlock& from, const BasicBlock& to, Value* lanes, Value* taken) {
    const block_plan& plan = plans_[&to];
    builder_.CreateStore(builder_.CreateOr(read(plan.reached), taken), plan.reached);
    builder_.CreateStore(builder_.CreateOr(read(plan.mask), lanes), plan.mask);
    const bool shares = known_.is_join(&to) && !flow_.loops.isLoopHeader(&to);
    const bool alone = !shares && (flow_.loops.isLoopHeader(&to) || to.getSinglePredecessor() != nullptr);
    for (const PHINode& phi : to.phis()) {
      Value* const incoming = phi.getIncomingValueForBlock(&from);
      const auto put = [&](Value* value, Value* variable, Value* where) {
        builder_.CreateStore(alone ? value : builder_.CreateSelect(where, value, read(variable)), variable);
      };
      const widener::parts& variables = phis_[&phi];
      if (variables.base != nullptr) put(wide.base_of(incoming), variables.base, taken);
      if (variables.holds != nullptr) put(wide.holds_for(incoming), variables.holds, taken);
      if (variables.lanes != nullptr) put(wide.lanes_of(incoming), variables.lanes, shares ? lanes : taken);
    }
  }

  void emit_branch(const BranchInst& branch) {
    const auto all_go = [&](unsigned side) {
      arrive(*branch.getParent(), *branch.getSuccessor(side), wide.mask, builder_.getTrue());
    };
    if (branch.isUnconditional()) return all_go(0);
    Value* const condition = branch.getCondition();
    if (known_[condition].is_uniform()) {
      const std::array<BasicBlock*, 3> blocks{wide.new_block(), wide.new_block(), wide.new_block()};
      builder_.CreateCondBr(wide.base_of(condition), blocks[0], blocks[1]);
      for (const unsigned side : {0U, 1U}) {
        builder_.SetInsertPoint(blocks.at(side));
        all_go(side);
        builder_.CreateBr(blocks[2]);
      }
      return builder_.SetInsertPoint(blocks[2]);
    }
    Value* const votes = builder_.CreateFreeze(wide.lanes_of(condition));
    for (const unsigned side : {0U, 1U}) {
      Value* const lanes = builder_.CreateAnd(side == 0 ? votes : builder_.CreateNot(votes), wide.mask);
      Value* const quick = wide.scalar_test_for_any(condition, side == 0);
      arrive(*branch.getParent(), *branch.getSuccessor(side), lanes, quick != nullptr ? quick : wide.any(lanes));
    }
  }

  void emit_contents(BasicBlock& block) {
    const std::vector<BasicBlock*> children = plans_[&block].children;
    for (const BasicBlock* child : children) forget_arrivals(*child);
    wide.in_inner_loop = flow_.loops[&block] != nullptr && !has_barrier(*flow_.loops[&block]);
    wide.begin_block(block);
    for (Instruction& instruction : block) {
      if (!isa<PHINode>(instruction) && !instruction.isTerminator()) wide.widen(instruction);
    }
    if (const auto* const branch = dyn_cast<BranchInst>(block.getTerminator())) emit_branch(*branch);
    for (BasicBlock* child : children) emit(*child);
  }

  void emit(BasicBlock& block) {
    const block_plan plan = plans_[&block];
    BasicBlock* const start = wide.new_block();
    BasicBlock* const after = wide.new_block();
    builder_.CreateCondBr(plan.certain ? builder_.getTrue() : read(plan.reached), start, after);
    builder_.SetInsertPoint(start);
    Value* const outer_mask = wide.mask;
    if (plan.narrowed) wide.mask = read(plan.mask);
    for (const PHINode& phi : block.phis()) {
      const widener::parts& variables = phis_[&phi];
      wide.define(&phi, {read(variables.base), read(variables.holds), read(variables.lanes)});
    }
    const bool repeats = flow_.loops.isLoopHeader(&block);
    if (repeats) forget_arrivals(block);
    emit_contents(block);
    builder_.CreateCondBr(repeats ? read(plan.reached) : builder_.getFalse(), repeats ? start : after, after);
    builder_.SetInsertPoint(after);
    wide.mask = outer_mask;
  }

  IRBuilder<>& builder_;
  const control_flow& flow_;
  const shapes& known_;
  std::map<const BasicBlock*, block_plan> plans_;
  DenseMap<const PHINode*, widener::parts> phis_;  ///< The variables that hold their parts.
};

}  // namespace

gang_function make_gang_function(Function& thread, const control_flow& flow, const shapes& known,
                                 const row_walks& walks, const version& chosen) {
  LLVMContext& context = thread.getContext();
  std::vector<Type*> types = thread.getFunctionType()->params();
  types.push_back(FixedVectorType::get(Type::getInt1Ty(context), chosen.lanes));
  types.push_back(PointerType::getUnqual(context));
  Function* const gang = Function::Create(FunctionType::get(thread.getReturnType(), types, false),
                                          GlobalValue::InternalLinkage, "lockstep.gang", thread.getParent());
  gang->setAttributes(thread.getAttributes());
  gang->addFnAttr("min-legal-vector-width", "512");
  gang->addFnAttr("prefer-vector-width", "512");
  const lineariser done(thread, *gang, flow, known, walks, chosen);
  return {gang, done.wide.local_bytes, done.wide.accesses};
}

}  // namespace lockstep::compiler
