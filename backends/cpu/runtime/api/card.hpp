// The card that each device stands for. Only its name depends on the machine.
#pragma once

#include "environment.hpp"

namespace lockstep::detail::cpu {

using support::card;

inline const card& the_card() { return *environment().card; }

constexpr int clock_kilohertz = 1'000'000;   ///< A kernel's clock counts nanoseconds.
constexpr int memory_kilohertz = 1'600'000;  ///< Nominal: programs divide by it.

std::string device_name();

inline unsigned multiprocessors() { return environment().multiprocessors; }

/// How many such blocks a multiprocessor holds at once. `shared_bytes` are the static and the dynamic ones together.
unsigned blocks_per_multiprocessor(unsigned threads, size_t shared_bytes, int carveout = -1);

/// A multiprocessor's shared memory, for a kernel that prefers this percentage of the most, or with -1 none, and whose
/// blocks each take `needed`.
size_t carved_out_bytes(int carveout, size_t needed);

}  // namespace lockstep::detail::cpu
