// What a kernel's fault is called, on standard error and as a code.
#pragma once

#include <optional>
#include <span>
#include <string>

#include <lockstep/cpu/runtime_types.h>
#include <lockstep/cpu/host_loops/indices.hpp>

#include "fault_signals.hpp"

namespace lockstep::detail::cpu {

cudaError_t error_of(const fault_signal& signal);

/// `stack` is the one that the thread was running on.
std::string cause_of(const fault_signal& signal, std::span<const std::byte> stack);

/// Whether a second run of a block seems to have met the fault that the first did.
bool is_same_fault(const fault_signal& first, const fault_signal& second);

/// As in `(1, 0, 0)`.
std::string coordinates(index3 index);

/// Names the running kernel and block too.
void report_fault(std::optional<index3> thread, const std::string& cause);

}  // namespace lockstep::detail::cpu
