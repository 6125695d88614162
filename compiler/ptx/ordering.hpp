// The memory model's modifiers, and the update that `atom`, `red` and the asynchronous reductions share.
#pragma once

#include "ptx/emitter.hpp"

namespace lockstep::compiler::ptx {

inline AtomicOrdering ordering_of(const emitter& e, AtomicOrdering otherwise) {
  using enum AtomicOrdering;
  return e.choose({{"relaxed", Monotonic},
                   {"acquire", Acquire},
                   {"release", Release},
                   {"acq_rel", AcquireRelease},
                   {"sc", SequentiallyConsistent}},
                  otherwise);
}

inline SyncScope::ID scope_of(const emitter& e) {
  return e.has("cta") ? e.getContext().getOrInsertSyncScopeID("block") : SyncScope::ID{SyncScope::System};
}

/// Applies the instruction's `.add`, `.min` or the like to one element of its type. Returns the old value.
Value* update_atomically(emitter& e, Value* pointer, Value* value, Align alignment, AtomicOrdering ordering);

}  // namespace lockstep::compiler::ptx
