// The card that each device stands for. Nothing here depends on the machine.
#pragma once

#include "environment.hpp"

namespace lockstep::detail::cpu {

using support::card;

inline const card& the_card() { return *environment().card; }

inline unsigned multiprocessors() { return environment().multiprocessors; }

/// How many such blocks a multiprocessor holds at once. `shared_bytes` are the static and the dynamic ones together.
unsigned blocks_per_multiprocessor(unsigned threads, size_t shared_bytes);

}  // namespace lockstep::detail::cpu
