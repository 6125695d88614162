#include "ptx/translate.hpp"

#include <llvm/IR/InlineAsm.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "ptx/emitter.hpp"
#include "ptx/intrinsics.hpp"

namespace lockstep::compiler {
namespace ptx {
namespace {

/// An asm statement or an intrinsic.
struct ptx_call {
  CallInst* call;
  std::vector<argument> arguments{};
  /// The text of each argument that is an immediate.
  std::vector<std::string> immediates{};
  /// Null if it is not to be emitted.
  const statement* parsed = nullptr;
};

bool fits_register(const Type* type) {
  return type->isSingleValueType() && !(type->isVectorTy() && type->isPtrOrPtrVectorTy());
}

void bind_constraints(ptx_call& site, const InlineAsm& code) {
  unsigned inputs = 0, results = 0;
  for (const InlineAsm::ConstraintInfo& constraint : code.ParseConstraints()) {
    if (constraint.Type == InlineAsm::isClobber) continue;
    if (constraint.isIndirect) throw malformed("an operand in memory has no meaning in PTX");
    argument& bound = site.arguments.emplace_back();
    std::string& immediate = site.immediates.emplace_back();
    if (constraint.Type == InlineAsm::isOutput) {
      bound.result = results++;
      continue;
    }
    bound.input = &site.call->getArgOperandUse(inputs++);
    const StringRef letter = constraint.Codes[0];
    if (unsigned tied = 0; !letter.getAsInteger(10, tied)) bound.result = site.arguments[tied].result;
    if (const auto* const number = dyn_cast<ConstantInt>(bound.input->get());
        number != nullptr && (letter == "n" || letter == "i")) {
      immediate = toString(number->getValue(), 10, number->getBitWidth() > 1);
    }
  }
  const Type* const whole = site.call->getType();
  if (!all_of(code.getFunctionType()->params(), fits_register) ||
      !(whole->isStructTy() ? results > 1 && all_of(whole->subtypes(), fits_register)
                            : results == 0 || fits_register(whole))) {
    throw malformed("an operand does not fit a register");
  }
}

void bind_in_order(ptx_call& site) {
  const Type* const whole = site.call->getType();
  const unsigned results = whole->isStructTy() ? whole->getStructNumElements() : whole->isVoidTy() ? 0 : 1;
  for (unsigned i = 0; i < results; ++i) site.arguments.push_back({nullptr, i});
  for (const Use& input : site.call->args()) site.arguments.push_back({&input});
}

/// Undoes LLVM's escapes. An immediate goes in as text, since it may be part of an expression or a modifier.
std::string plain_text(StringRef escaped, ArrayRef<std::string> immediates) {
  std::string text;
  while (!escaped.empty()) {
    if (escaped.consume_front("$$")) {
      text += '$';
    } else if (escaped.consume_front("${:uid}")) {
      text += '0';  // Each statement has its own labels anyway.
    } else if (escaped.consume_front("$")) {
      const bool braced = escaped.consume_front("{");
      size_t index = 0;
      if (escaped.consumeInteger(10, index) || index >= immediates.size())
        throw malformed("an operand's number is not valid");
      if (braced) escaped = escaped.split('}').second;
      text += immediates[index].empty() ? "%" + std::to_string(index) : immediates[index];
    } else {
      const char next = escaped[0] == '`' ? '%' : escaped[0];
      if (next != '%' || !text.ends_with('%')) text += next;
      escaped = escaped.drop_front();
    }
  }
  return text;
}

class module_translator {
 public:
  explicit module_translator(diagnostics& report) : report_(report) {}

  void run(Module& module) {
    MapVector<Function*, std::vector<ptx_call>> sites;
    for (Function& function : module) {
      for (CallInst* call : all_of_kind<CallInst>(function)) {
        if (call->isInlineAsm() || callee_name(call).starts_with(nvvm_prefix))
          sites[&function].push_back(prepare(*call));
      }
    }
    for (const auto& [function, calls] : sites) {
      std::vector<AllocaInst*> slots;
      for (const ptx_call& site : calls) emit(site, slots);
      DominatorTree dominators(*function);
      PromoteMemToReg(slots, dominators);
    }
    for (Function& function : make_early_inc_range(module)) {
      if (function.getName().starts_with(nvvm_prefix) && function.use_empty()) function.eraseFromParent();
    }
  }

 private:
  const statement& parse_once(const std::string& text) {
    if (const auto known = statements_.find(text); known != statements_.end()) return known->second;
    const statement& parsed = statements_.try_emplace(text, parse(text)).first->second;
    state_.add(parsed);
    return parsed;
  }

  const std::string& text_once(const CallInst& intrinsic) {
    const auto [known, is_new] = intrinsic_texts_.try_emplace(callee_name(&intrinsic));
    if (is_new) known->second = text_of_intrinsic(intrinsic);
    return known->second;
  }

  ptx_call prepare(CallInst& call) {
    ptx_call site{&call};
    try {
      if (const auto* const code = dyn_cast<InlineAsm>(call.getCalledOperand())) {
        bind_constraints(site, *code);
        site.parsed = &parse_once(plain_text(code->getAsmString(), site.immediates));
      } else if (const std::string& text = text_once(call); !text.empty()) {
        bind_in_order(site);
        site.parsed = &parse_once(text);
      } else {
        lack_intrinsic(call);
      }
    } catch (const malformed& fault) {
      refuse(call, fault);
    }
    return site;
  }

  void emit(const ptx_call& site, std::vector<AllocaInst*>& slots) {
    CallInst& call = *site.call;
    Value* result = nullptr;
    try {
      if (site.parsed != nullptr) result = emitter(call, state_, report_, slots).emit(*site.parsed, site.arguments);
    } catch (const malformed& fault) {
      refuse(call, fault);
    }
    replace(call, result != nullptr || call.use_empty() ? result : Constant::getNullValue(call.getType()));
  }

  /// An intrinsic is valid even if the text that we made from its name is not.
  void refuse(CallInst& call, const malformed& fault) {
    call.isInlineAsm() ? report_.error(call, Twine("in PTX: ") + fault.what()) : lack_intrinsic(call);
  }

  void lack_intrinsic(CallInst& call) {
    IRBuilder<> builder(&call);
    report_.lacks(builder, call, "the intrinsic '" + callee_name(&call) + "'");
  }

  diagnostics& report_;
  StringMap<statement> statements_;
  StringMap<std::string> intrinsic_texts_;
  module_state state_;
};

}  // namespace
}  // namespace ptx

void translate_ptx(Module& module, diagnostics& report) { ptx::module_translator(report).run(module); }

}  // namespace lockstep::compiler
