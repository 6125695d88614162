// Which devices may use each other's memory. Any two can be peers.
#pragma once

namespace lockstep::detail::cpu {

/// Whether the current device is `owner`, or has enabled access to it.
bool reaches_memory_of(int owner);

/// Ends all access from and to the current device.
void disable_peers();

}  // namespace lockstep::detail::cpu
