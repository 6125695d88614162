#include "report.hpp"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DiagnosticInfo.h>

namespace lockstep::split {
namespace {

/// The places that led to `place` and are not in Lockstep's CPU backend or a system header, innermost first.
SmallVector<const DILocation*> users_places(const DILocation* place) {
  SmallVector<const DILocation*> found;
  for (; place != nullptr; place = place->getInlinedAt()) {
    const StringRef file = place->getFilename();
    if (!file.contains("lockstep/cpu/") && !file.contains("/include/c++/")) found.push_back(place);
  }
  return found;
}

/// Where the kernel is defined.
DiagnosticLocation place_of_kernel(const Function& thread) {
  for (const Instruction& instruction : instructions(thread)) {
    const auto places = users_places(instruction.getDebugLoc());
    if (!places.empty()) return places.back()->getScope()->getSubprogram();
  }
  return {};
}

/// The entry's template argument spells it: the stub's tag, or the address that `lockstep::launch` was given.
std::string name_of_kernel(const Function& entry) {
  const std::string whole = demangle(entry.getName());
  StringRef name = whole;
  if (name.contains("::lockstep_kernel")) {
    name = name.split("cpu::stub<").second.split("::lockstep_kernel").first;
  } else if (name.contains("start_kernel<&")) {
    name = name.split("start_kernel<&").second;
  } else {
    return "the kernel";
  }
  name.consume_front("void ");
  name.consume_front("(anonymous namespace)::");
  return name.split('(').first.str();
}

}  // namespace

void report(const Function& entry, const Function& thread, const std::variant<split_kernel, refusal>& outcome) {
  constexpr const char* pass = "lockstep-split";
  LLVMContext& context = entry.getContext();
  if (!context.getDiagHandlerPtr()->isAnyRemarkEnabled(pass)) return;
  const std::string name = name_of_kernel(entry);
  if (const auto* const refused = std::get_if<refusal>(&outcome)) {
    const auto places = users_places(refused->place);
    const DiagnosticLocation place = places.empty() ? place_of_kernel(thread) : DebugLoc(places.front());
    context.diagnose(OptimizationRemarkMissed(pass, "Refused", place, &entry.front()) << name << " is not split: " << refused->reason);
  } else {
    context.diagnose(OptimizationRemark(pass, "Split", place_of_kernel(thread), &entry.front())
                     << name << " is split: " << std::get<split_kernel>(outcome).summary);
  }
}

}  // namespace lockstep::split
