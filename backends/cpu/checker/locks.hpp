// A lock that is built from `atomicCAS` or `atomicExch` needs a fence after it is taken. Whether a missing one lets two
// accesses race depends on who came first, so it is found from the lock's use, and not from the order of one run.
#pragma once

#include "threads.hpp"

namespace lockstep::detail::cpu::checked {

void take_lock(thread& self, address at, std::uint64_t old_value, site place);

/// The thread, which holds a lock, touches other memory.
void note_guarded_access(thread& self, site place);

/// It stores that value in the lock's word.
void give_lock(thread& self, std::uint64_t value);

void forget_locks();

}  // namespace lockstep::detail::cpu::checked
