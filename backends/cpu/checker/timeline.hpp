// Which launch and block ran in each epoch, and the order that streams, events and the host's waits give to launches.
#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <lockstep/cpu/runtime_types.h>
#include <lockstep/cpu/vector_types.h>

#include "clock.hpp"

namespace lockstep::detail::cpu::checked {

inline epoch now = 1;

/// What happened below this epoch comes before everything that is yet to happen.
inline epoch settled = 1;

/// No work has started since the host last waited for all of it. Read without the baton.
inline std::atomic<bool> all_settled = true;

/// Starts an epoch, and returns it.
epoch tick();

enum class work_kind { other, kernel, library_call, copy, set, allocation, free };

/// One task of the runtime. Any but a kernel counts as a launch of one thread.
///
/// Tasks that follow each other form a chain, and a clock holds how far it knows each chain. There are only as many of
/// those as there are tasks side by side, however many streams and graphs the program makes.
struct launch {
  work_kind kind = work_kind::other;
  std::string kernel;  ///< Or a library's call.
  std::string stream;
  dim3 grid;
  dim3 block;
  site origin = 0;

  std::vector<std::shared_ptr<launch>> after;  ///< Until it starts.
  clock before;                                ///< The work that it waits for.
  std::uint64_t chain = 0;                     ///< Its key in a clock.
  std::uint64_t number = 0;                    ///< In its chain, from 1. Zero until it starts.
  epoch start = 0;
  epoch floor = 0;     ///< All accesses below this come before its own.
  bool alone = false;  ///< It waits for all other work, and none has started beside it.

  // With either of these, a later write may be ordered after some of a word's readers and not after others.
  bool has_fences = false;
  bool is_interleaved = false;  ///< Something else has run in the midst of one of its blocks.

  bool is_astray = false;  ///< Its threads have met at different barriers, of which more faults would follow.

  epoch grid_barrier = 0;  ///< Of the last that its blocks have passed.
  std::uint64_t grid_barriers = 0;

  [[nodiscard]] bool is_known_to(const clock& known) const { return number != 0 && number <= known[chain]; }
};

/// The calling thread's. Null for the host.
inline thread_local const std::shared_ptr<launch>* running_task = nullptr;

std::shared_ptr<launch> submit(std::span<const std::shared_ptr<launch>> after, const CUstream_st* stream);
void start(launch& work);
void finish(const launch& work);

/// All that have started and not finished.
const std::vector<launch*>& running_launches();

/// What the host has waited for.
const clock& host_clock();

/// These are for the running task, or else the host.
void wait_for_work(const launch& work, bool to_its_end);
void wait_for_all_work();

void make_host_wait(const clock& work);
void make_host_wait_for_all();
bool host_has_waited_for(epoch time);

/// One block of one launch.
struct block_name {
  const launch* work;
  std::uint64_t number;
  epoch first;  ///< No other block has the same.
};

/// Starts an epoch in which that block runs, and returns it. A new block gives no `first`.
epoch start_turn(const std::shared_ptr<launch>& work, std::uint64_t number, epoch first = 0);

/// For an epoch that is not settled.
block_name block_at(epoch time);

}  // namespace lockstep::detail::cpu::checked
