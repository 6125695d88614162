// What a function does with the values that it reads, which decides what the checker holds against each access.
#pragma once

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/DemandedBits.h>

#include "instrument/accesses.hpp"

namespace lockstep::compiler {

/// For a function that does not change while this lasts.
class access_traits {
 public:
  explicit access_traits(Function& function);

  /// The bits of `detail::cpu::trait`.
  [[nodiscard]] unsigned of(const memory_access& access) const;

  /// A bit for each byte of the value that does not matter. With `is_piece` it is part of a struct's copy, and what is
  /// only stored elsewhere may be padding.
  uint64_t unused_bytes(const memory_access& access, bool is_piece);

 private:
  DominatorTree dominators_;
  LoopInfo loops_;
  AssumptionCache assumptions_;
  DemandedBits demanded_;
  SmallPtrSet<const Value*, 4> polled_;   ///< Addresses.
  SmallPtrSet<const Value*, 4> swapped_;  ///< Addresses.
  SetVector<const Value*> exchanged_;     ///< All that goes into a warp call.
};

bool is_for_block(SyncScope::ID scope, LLVMContext& context);

/// Bit-fields share a word, which a store to one of them reads without using.
bool only_keeps_other_fields(const memory_access& access);

}  // namespace lockstep::compiler
