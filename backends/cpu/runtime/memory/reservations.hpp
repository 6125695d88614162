// The ranges of addresses that the driver has reserved. Only their mapped parts are memory.
#pragma once

#include <cstddef>
#include <span>

namespace lockstep::detail::cpu {

/// Null if there is no room. It starts at `wanted` if that is free.
std::byte* reserve_addresses(std::size_t bytes, std::size_t alignment, void* wanted);

/// False unless they are exactly one reservation.
bool free_addresses(std::span<std::byte> range);

/// The one that holds `pointer`, or nothing.
std::span<std::byte> find_reservation(const void* pointer);

inline bool is_reserved(const void* pointer) { return !find_reservation(pointer).empty(); }

/// Puts addresses without memory in the place of whatever is there.
void vacate(std::span<std::byte> range);

}  // namespace lockstep::detail::cpu
