// Barriers and warp calls: checked_steps.hpp declares them.
#pragma once

namespace lockstep::detail::cpu::checked {

/// Reports the lanes that the thread of this rank waits for in vain.
void report_deadlock(unsigned rank);

}  // namespace lockstep::detail::cpu::checked
