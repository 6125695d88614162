// The order of a launch's blocks and threads, which tests choose.
#pragma once

#include <cstdint>

#include <lockstep/runtime/thread_order.hpp>

namespace lockstep::detail::cpu {

struct run_order {
  thread_order kind = thread_order::forward;
  std::uint64_t seed = 0;
};

/// What the calling host thread has chosen.
extern __thread run_order chosen_order;

}  // namespace lockstep::detail::cpu
