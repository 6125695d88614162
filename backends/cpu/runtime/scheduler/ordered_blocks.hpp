// Runs a launch's blocks one at a time, in a chosen order, and more of them only while one seems to wait.
#pragma once

#include <cstdint>
#include <functional>

#include <lockstep/runtime/thread_order.hpp>

namespace lockstep::detail::cpu {

struct run_order {
  thread_order kind = thread_order::forward;
  std::uint64_t seed = 0;
};

/// What the calling host thread has chosen.
extern __thread run_order chosen_order;

/// Calls `run_block` once with each number below `blocks`.
void run_ordered(run_order order, std::uint64_t blocks, const std::function<void(std::uint64_t)>& run_block);

}  // namespace lockstep::detail::cpu
