#include "ptx/state.hpp"

#include <deque>

#include "ptx/translate.hpp"

namespace lockstep::compiler {
namespace ptx {
namespace {

constexpr StringLiteral marker_prefix = "lockstep.ptx.";

/// The register is in the marker's name, where no pass can turn it into a phi.
CallInst* call_marker(IRBuilderBase& builder, const Twine& name, Type* result, ArrayRef<Value*> arguments = {}) {
  CallInst* const call = call_named(builder, marker_prefix + name, result, arguments);
  Function& marker = *call->getCalledFunction();
  if (!marker.doesNotThrow()) {
    marker.setDoesNotThrow();
    marker.setWillReturn();
    marker.setOnlyAccessesInaccessibleMemory();
  }
  return call;
}

bool reads_earlier_carry(const statement& parsed) {
  for (const step& each : parsed.steps) {
    if (each.kind == step::action::execute) {
      if (is_contained({"addc", "subc", "madc"}, each.code.opcode())) return true;
      if (each.code.has("cc") && !each.code.guard && parsed.labels.empty()) return false;
    }
  }
  return false;
}

/// A link of the chain of what is in scope, the innermost first.
struct binding {
  const binding* outer;
  /// Empty for an opening brace.
  StringRef name;
};

/// ptxas pairs braces in the order of its text. Blocks have no such order, so this follows the flow of control.
class state_resolver {
 public:
  explicit state_resolver(Function& function) : function_(function) {}

  void run() {
    DenseMap<const BasicBlock*, const binding*> at_entry;
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function_)) {
      const binding* const at_exit = resolve(*block, at_entry.lookup(block));
      for (const BasicBlock* next : successors(block)) at_entry.try_emplace(next, at_exit);
    }
    for (BasicBlock& block : function_) {
      if (!block.isEntryBlock() && !at_entry.contains(&block)) resolve(block, nullptr);
    }
  }

 private:
  const binding* resolve(BasicBlock& block, const binding* scope) {
    for (Instruction& marker : make_early_inc_range(block)) {
      StringRef name = callee_name(&marker);
      if (!name.consume_front(marker_prefix)) continue;
      IRBuilder<> builder(&marker);
      Value* value = nullptr;
      if (name.consume_front("read.")) {
        value = builder.CreateLoad(marker.getType(), slot_of(name, marker.getType(), scope));
      } else if (name.consume_front("write.")) {
        builder.CreateStore(marker.getOperand(0), slot_of(name, marker.getOperand(0)->getType(), scope));
      } else if (name == "close") {
        while (scope != nullptr && !scope->name.empty()) scope = scope->outer;
        if (scope != nullptr) scope = scope->outer;
      } else {
        scope = &bindings_.emplace_back(binding{scope, name.consume_front("declare.") ? name : ""});
      }
      replace(marker, value);
    }
    return scope;
  }

  /// Declarations of a name that hide equally many others are never in scope together, so they share a slot. That also
  /// serves where two branches each declare it, and the code after them uses it.
  AllocaInst* slot_of(StringRef name, Type* type, const binding* scope) {
    unsigned depth = 0;
    for (; scope != nullptr; scope = scope->outer) depth += scope->name == name ? 1 : 0;
    AllocaInst*& slot = slots_[{name, std::max(depth, 1U)}];
    if (slot == nullptr) slot = zeroed_slot(function_, type);
    return slot;
  }

  Function& function_;
  std::deque<binding> bindings_;
  DenseMap<std::pair<StringRef, unsigned>, AllocaInst*> slots_;
};

}  // namespace

void module_state::add(const statement& parsed) {
  for (const declaration& each : parsed.registers) {
    if (each.outlives) outliving_bits_[each.name] = std::max(outliving_bits_.lookup(each.name), each.bits);
  }
  for (const std::string& name : parsed.outside_names) used_outside_.insert(name);
  for (const std::string& name : parsed.labels) labels_.insert(name);
  if (reads_earlier_carry(parsed)) used_outside_.insert(carry_name);
}

unsigned module_state::shared_bits(StringRef name) const {
  const bool used = used_outside_.contains(name) || used_outside_.contains(name.split('.').first);
  return used ? outliving_bits_.lookup(name) : 0;
}

void mark_scope(IRBuilderBase& builder, bool opens) {
  call_marker(builder, opens ? "open" : "close", builder.getVoidTy());
}

void mark_declaration(IRBuilderBase& builder, StringRef name) {
  call_marker(builder, "declare." + name, builder.getVoidTy());
}

Value* mark_read(IRBuilderBase& builder, StringRef name, Type* type) {
  return call_marker(builder, "read." + name, type);
}

void mark_write(IRBuilderBase& builder, StringRef name, Value* value) {
  call_marker(builder, "write." + name, builder.getVoidTy(), value);
}

AllocaInst* zeroed_slot(Function& function, Type* type) {
  IRBuilder<> builder(&function.getEntryBlock(), function.getEntryBlock().begin());
  AllocaInst* const slot = builder.CreateAlloca(type);
  builder.CreateStore(Constant::getNullValue(type), slot);
  return slot;
}

}  // namespace ptx

bool shares_ptx_state(const Function& function) {
  return any_of(instructions(function),
                [](const Instruction& each) { return callee_name(&each).starts_with(ptx::marker_prefix); });
}

void resolve_ptx_state(Function& function) {
  if (shares_ptx_state(function)) ptx::state_resolver(function).run();
}

}  // namespace lockstep::compiler
