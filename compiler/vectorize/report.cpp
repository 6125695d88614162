#include "report.hpp"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/Support/FileSystem.h>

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

std::string spell(const DIScope& scope, unsigned line) {
  SmallString<128> path(scope.getFilename());
  if (!sys::fs::exists(path)) sys::fs::make_absolute(scope.getDirectory(), path);
  return (path + ":" + Twine(line) + ": ").str();
}

/// Where the kernel is defined.
std::string place_of_kernel(const Function& thread) {
  for (const Instruction& instruction : instructions(thread)) {
    const auto places = users_places(instruction.getDebugLoc());
    if (places.empty()) continue;
    const DISubprogram& kernel = *places.back()->getScope()->getSubprogram();
    return spell(kernel, kernel.getLine());
  }
  return "";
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
  return plain_name(name);
}

}  // namespace

// Not one of clang's diagnostics, which cannot place anything in a source that was preprocessed before.
void report(const Function& entry, const Function& thread, const std::variant<split_kernel, refusal>& outcome) {
  if (!entry.getContext().getDiagHandlerPtr()->isAnyRemarkEnabled("lockstep-split")) return;
  const std::string name = name_of_kernel(entry);
  if (const auto* const refused = std::get_if<refusal>(&outcome)) {
    const auto places = users_places(refused->place);
    errs() << (places.empty() ? place_of_kernel(thread) : spell(*places[0]->getScope(), places[0]->getLine())) << name
           << " stays on fibers: " << refused->reason << '\n';
  } else {
    errs() << place_of_kernel(thread) << name << " is split: " << std::get<split_kernel>(outcome).summary << '\n';
  }
}

}  // namespace lockstep::split
