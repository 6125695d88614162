// What a worker needs once a block of its has been promoted.
#pragma once

#include <array>
#include <random>
#include <span>

#include "fiber_stacks.hpp"
#include "spin_watch.hpp"
#include "wait_list.hpp"

namespace lockstep::detail::cpu {

struct fiber_pool {
  std::array<fiber, max_block_threads + fibers_ahead> fibers{};
  std::array<warp_state, max_block_threads / 32> warps{};
  std::array<void*, max_block_threads> stack_tops{};
  std::array<fiber*, max_block_threads> following{};  ///< Takes the place of `fiber::next` where that must be null.
  std::minstd_rand shuffler;
  index3 shape{};  ///< Of the block that the fibers' indices and the stack tops are set up for.
  fiber_stacks stacks;
  wait_list waits;
  spin_watch spins;
  fiber* host = nullptr;   ///< The thread that promoted the block. It stays on the operating-system thread's stack.
  fiber* first = nullptr;  ///< Of the current phase.

  /// Of any fiber but `host`.
  [[nodiscard]] std::span<std::byte> stack_of(const fiber* f) const { return stacks[f - fibers.data() - 1]; }
};

}  // namespace lockstep::detail::cpu
