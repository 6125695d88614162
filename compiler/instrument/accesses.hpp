// A function's accesses to memory, and the records by which the checker knows them.
#pragma once

#include "llvm.hpp"

namespace lockstep::compiler {

struct memory_access {
  Instruction* at;
  Use* address;
  Value* bytes;
  Align alignment;
  bool writes;

  [[nodiscard]] bool is_plain() const { return !at->isAtomic() && !at->isVolatile(); }
  [[nodiscard]] Value* object() const { return getUnderlyingObject(address->get(), 0); }
};

/// Those that are plainly to a kernel's arguments or to constants are left out.
std::vector<memory_access> accesses_of(Function& function);

/// Makes `source_place`s. The copies that optimisation makes of one call share theirs, and so are one barrier.
class place_table {
 public:
  explicit place_table(Module& module) : module_(module) {}

  Constant* of(const DILocation* location, unsigned traits = 0, Align alignment = {}, uint64_t unused_bytes = 0);

 private:
  Module& module_;
  std::map<std::tuple<StringRef, unsigned, unsigned, Constant*, unsigned, uint64_t, uint64_t>, Constant*> places_;
  std::map<StringRef, Constant*> files_;
};

/// Calls `lockstep_check_NAME`.
void call_checker(Instruction& before, const Twine& name, ArrayRef<Value*> arguments);

}  // namespace lockstep::compiler
