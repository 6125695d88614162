// Ranges that the program's own allocator divides. Only their parts are valid.
#pragma once

#include <lockstep/pools.h>

#include "regions.hpp"

namespace lockstep::detail::cpu::checked {

void declare_pool(lockstep_pool_step step, address start, std::size_t bytes, const char* name);

/// The live part that holds the address.
const region* part_at(address at);

/// For an address in a pool and in no live part: the freed part that held it, or else the nearest, or else the pool.
const region* part_near(address at);

/// False if `at` is in a pool. Else narrows the range around it to what is in none.
bool clip_to_outside_of_pools(address at, address& start, address& end);

void forget_pools(address start, std::size_t bytes);

}  // namespace lockstep::detail::cpu::checked
