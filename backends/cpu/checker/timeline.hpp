// Which launch and block ran in each epoch, and the order that streams, events and the host's waits give to launches.
#pragma once

#include <atomic>
#include <memory>
#include <string>

#include <lockstep/cpu/runtime_types.h>
#include <lockstep/cpu/vector_types.h>

#include "clock.hpp"

namespace lockstep::detail::cpu::checked {

inline epoch now = 1;

/// What happened below this epoch comes before everything that is yet to happen.
inline epoch settled = 1;

/// No work has been submitted since the host last waited for all of it. Read without the baton.
inline std::atomic<bool> all_settled = true;

/// Starts an epoch, and returns it.
epoch tick();

struct stream_name {
  static stream_name of(cudaStream_t stream);

  std::uint64_t key;  ///< In a clock.
  bool legacy;
  bool blocking;  ///< It and the legacy stream wait for each other.
};

/// A kernel's launch, or a copy or a set, which counts as a launch of one thread.
struct launch {
  std::string kernel;  ///< Empty for a copy or a set.
  bool is_library = false;  ///< `kernel` then names the call.
  stream_name stream;
  dim3 grid;
  dim3 block;
  site origin = 0;
  clock before;            ///< The work that it waits for.
  epoch floor = 0;         ///< All accesses below this come before its own.
  bool alone = false;      ///< It waits for all other work, and none has started beside it.
  epoch grid_barrier = 0;  ///< Of the last that its blocks have passed.
  std::uint64_t grid_barriers = 0;
};

void submit(launch& work);
void finish(const launch& work);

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

void record_event(cudaEvent_t event, stream_name stream);
void make_stream_wait(stream_name stream, cudaEvent_t event);
void make_host_wait(stream_name stream);
void make_host_wait(cudaEvent_t event);
void make_host_wait_for_all();
bool host_has_waited_for(epoch time);

}  // namespace lockstep::detail::cpu::checked
