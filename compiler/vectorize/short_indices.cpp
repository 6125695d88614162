#include "short_indices.hpp"

namespace lockstep::compiler {
namespace {

constexpr StringLiteral short_index_mark = "lockstep.short";

}  // namespace

void mark_short_indices(Function& thread) {
  for (GetElementPtrInst* address : all_of_kind<GetElementPtrInst>(thread)) {
    if (!address->isInBounds() || !(is_in_shared_memory(address) || isa<AllocaInst>(getUnderlyingObject(address))))
      continue;
    for (Use& index : address->indices()) {
      auto* const extension = dyn_cast<CastInst>(index.get());
      if (!isa<ZExtInst, SExtInst>(index.get()) || !extension->getSrcTy()->isIntegerTy(32)) continue;
      auto* const own = new SExtInst(extension->getOperand(0), extension->getType(), "", extension->getIterator());
      own->setMetadata(short_index_mark, MDNode::get(thread.getContext(), {}));
      index.set(own);
      if (extension->use_empty()) extension->eraseFromParent();
    }
  }
}

bool is_short_index(const Instruction& extension) { return extension.getMetadata(short_index_mark) != nullptr; }

}  // namespace lockstep::compiler
