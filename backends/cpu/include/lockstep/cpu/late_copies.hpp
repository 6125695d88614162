// Asynchronous copies to shared memory. Each lands when it is awaited, and no sooner, so a missing wait shows.
#pragma once

#include <lockstep/cpu/qualifiers.h>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

extern "C" {

// `rank` is the calling thread's place in its block.

/// The last `zeros` of the `bytes` are not read, but set to zero.
void lockstep_device_begin_copy(unsigned rank, void* to, const void* from, unsigned bytes, unsigned zeros) noexcept;
/// Ends a group of copies.
void lockstep_device_commit_copies(unsigned rank) noexcept;
/// Awaits all but the `latest` groups.
void lockstep_device_await_copies(unsigned rank, unsigned latest) noexcept;
/// Lets a barrier in memory track the copies that the thread has begun.
void lockstep_device_attach_copies(unsigned rank, const void* barrier) noexcept;
void lockstep_device_land_copies(const void* barrier) noexcept;
}

}  // namespace lockstep::detail::cpu

LOCKSTEP_BOTH_SIDES_END
