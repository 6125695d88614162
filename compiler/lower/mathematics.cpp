#include "lower/mathematics.hpp"

#include <llvm/ADT/StringMap.h>

#include "marks.hpp"

namespace lockstep::compiler {
namespace {

/// The family whose members agree whatever the processor.
constexpr StringLiteral sleef_prefix = "Sleef_cinz_";

struct way {
  enum { instruction, sleef, body, c_library } kind;
  Intrinsic::ID intrinsic = Intrinsic::not_intrinsic;
  StringRef accuracy = "u10";
};

const StringMap<way>& ways() {
  static const StringMap<way> all = [] {
    using namespace Intrinsic;
    StringMap<way> made;
    for (const auto& [name, which] : std::initializer_list<std::pair<StringRef, ID>>{{"sqrt", Intrinsic::sqrt},
                                                                                     {"fma", Intrinsic::fma},
                                                                                     {"fabs", Intrinsic::fabs},
                                                                                     {"copysign", Intrinsic::copysign},
                                                                                     {"floor", Intrinsic::floor},
                                                                                     {"ceil", Intrinsic::ceil},
                                                                                     {"trunc", Intrinsic::trunc},
                                                                                     {"rint", Intrinsic::rint},
                                                                                     {"nearbyint", Intrinsic::rint},
                                                                                     {"round", Intrinsic::round}}) {
      made[name] = {way::instruction, which};
    }
    for (const StringRef name : {"sin", "cos", "tan", "asin", "acos", "atan", "atan2", "tanh", "atanh", "exp", "exp2",
                                 "exp10", "expm1", "log", "log2", "log10", "pow", "cbrt", "erf"}) {
      made[name] = {way::sleef};
    }
    made["erfc"] = {way::sleef, not_intrinsic, "u15"};
    made["hypot"] = {way::sleef, not_intrinsic, "u05"};
    for (const StringRef name : {"fmin", "fmax", "sincos", "sinh", "cosh", "asinh", "acosh", "log1p", "lrint", "llrint",
                                 "lround", "llround", "tgamma", "lgamma"}) {
      made[name] = {way::body};
    }
    // Exact ones, and Bessel's, which SLEEF lacks.
    for (const StringRef name : {"fmod", "remainder", "remquo", "fdim", "ldexp", "frexp", "modf", "scalbn", "scalbln",
                                 "ilogb", "logb", "nextafter", "nan", "j0", "j1", "jn", "y0", "y1", "yn"}) {
      made[name] = {way::c_library};
    }
    return made;
  }();
  return all;
}

StringRef name_of(const Function& callee) {
  StringRef name = callee.getName();
  if (!callee.isDeclaration()) return "";
  if (name.consume_front("llvm.")) {
    name = name.split('.').first;
    if (name == "minnum" || name == "maxnum") return name == "minnum" ? "fmin" : "fmax";
    // These return several values, or are not rounded.
    if (name == "frexp" || name == "modf" || name == "sincos" || name == "ldexp") return "";
  }
  if (!ways().contains(name)) name.consume_back("f");
  return ways().contains(name) ? name : "";
}

/// A kernel cannot see errno.
Value* pure_call(IRBuilderBase& builder, const Twine& name, Type* result, ArrayRef<Value*> arguments) {
  CallInst* const call = call_named(builder, name, result, arguments);
  Function& callee = *call->getCalledFunction();
  callee.setDoesNotThrow();
  callee.setWillReturn();
  callee.addFnAttr(Attribute::NoBuiltin);
  const bool writes = any_of(arguments, [](const Value* each) { return each->getType()->isPointerTy(); });
  callee.setMemoryEffects(writes ? MemoryEffects::argMemOnly() : MemoryEffects::none());
  return call;
}

}  // namespace

StringRef mathematical_name(const Value& call) {
  if (const auto* const operation = dyn_cast<Instruction>(&call);
      operation != nullptr && operation->getOpcode() == Instruction::FRem)
    return "fmod";
  return callee_name(&call).empty() ? "" : name_of(*cast<Function>(cast<CallBase>(call).getCalledOperand()));
}

bool is_mathematics(const Function& declared) {
  return !name_of(declared).empty() || declared.getName().starts_with(sleef_prefix);
}

void lower_mathematics(Function& function) {
  for (Instruction* call : all_of_kind(function)) {
    const StringRef name = mathematical_name(*call);
    if (name.empty()) continue;
    SmallVector<Value*> arguments(call->operands());
    if (isa<CallBase>(call)) arguments.pop_back();
    Type* const result = call->getType();
    const bool single = result->isFloatTy() || (!result->isDoubleTy() && arguments[0]->getType()->isFloatTy());
    const StringRef suffix = single ? "f" : "";
    IRBuilder<> builder(call);
    builder.CollectMetadataToCopy(call, {function.getContext().getMDKindID(mark::flushes)});
    const way how = ways().lookup(name);
    if (how.kind == way::instruction) {
      if (!isa<IntrinsicInst>(call)) replace(*call, builder.CreateIntrinsic(result, how.intrinsic, arguments));
    } else if (how.kind == way::sleef) {
      replace(*call, pure_call(builder, sleef_prefix + name + (single ? "f1_" : "d1_") + how.accuracy + "purec", result,
                               arguments));
    } else if (how.kind == way::body) {
      replace(*call, call_named(builder, "lockstep_" + name + suffix, result, arguments));
    } else {
      replace(*call, pure_call(builder, name + suffix, result, arguments));
    }
  }
}

std::optional<vector_function> vector_form_of(const Function& scalar, instruction_set processor) {
  StringRef name = scalar.getName();
  if (!name.starts_with(sleef_prefix) || !name.consume_back("purec")) return std::nullopt;
  constexpr std::array<StringLiteral, 3> families{"sse2", "avx", "avx512fnofma"};
  const auto level = static_cast<unsigned>(processor);
  const unsigned lanes = (scalar.getReturnType()->isFloatTy() ? 4U : 2U) << level;
  const auto [stem, accuracy] = name.rsplit("1_");
  return vector_function{(stem + Twine(lanes) + "_" + accuracy + families.at(level)).str(), lanes};
}

}  // namespace lockstep::compiler
