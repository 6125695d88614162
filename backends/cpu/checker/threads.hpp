// The block that a worker is running, and its threads, as the checker sees them.
#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "regions.hpp"
#include "scheduler/wait_list.hpp"
#include "timeline.hpp"

namespace lockstep::detail::cpu::checked {

/// What fences and flags have told a thread, and what it would tell.
struct knowledge {
  clock seen;            ///< Comes before its next access.
  clock unfenced;        ///< From relaxed loads. It is seen after the next fence.
  clock published;       ///< Came before its last fence for the device.
  clock published_near;  ///< The same for the block.

  void join(const knowledge& other);
};

/// Lanes that meet must all make the same kind of call.
enum class warp_call : unsigned char { sync, shuffle, vote, match, reduce };

struct watched_block;

struct thread {
  watched_block* block = nullptr;
  address stack_top = 0;  ///< What lies between this and the stack pointer is its own.
  unsigned rank = 0;
  site frame = 0;
  unsigned deeper = 0;   ///< The calls below `frame` for which the tree had no room.
  bool meeting = false;  ///< It has come to a warp call whose end nobody has yet noted.
  warp_call call = warp_call::sync;
  site calls_at = 0;  ///< Its latest call of the runtime.
  site waits_at = 0;
  knowledge knows;
};

/// The epochs below which the accesses of some lanes come before those of others. Old blocks' values do no harm.
struct warp_order {
  epoch whole = 0;
  std::array<std::array<epoch, 32>, 32> lanes{};  ///< By the later lane, and then the earlier.
};

struct watched_block {
  watched_block(unsigned most_threads) : threads(most_threads), warps((most_threads + 31) / 32) {}

  /// Starts the block of that number, in `work`.
  void begin(std::uint64_t block_number);
  /// Undoes what the block did to its shared memory and its clocks.
  void end();

  epoch floor = 0;    ///< All accesses below this come before the block's.
  epoch turn = 0;     ///< All accesses from this on are the block's own.
  epoch barrier = 0;  ///< Of the last that it has passed.
  epoch first = 0;    ///< Zero between blocks.
  std::uint64_t number = 0;
  std::shared_ptr<launch> work;

  std::uint64_t barriers = 0;
  thread* first_at_barrier = nullptr;

  bool has_knowledge = false;  ///< Whether any is not empty.
  knowledge common;            ///< Of all its threads.
  std::vector<thread> threads;
  std::vector<warp_order> warps;

  region dynamic_shared{0, 0, region_kind::dynamic_shared};
  std::map<std::pair<const void*, unsigned>, void*> shared_variables;  ///< By their program and number.
  std::vector<std::span<std::byte>> touched_shared;
};

/// The calling worker's, while it works on a watched launch.
inline thread_local watched_block* this_block = nullptr;

/// The guards on each side of the dynamic shared memory.
constexpr std::size_t shared_guard_bytes = 32768;

void start_work(const std::shared_ptr<launch>& work, std::size_t dynamic_shared_bytes);
void end_work();

/// Runs the thread that `threadIdx` names.
void run_thread();

}  // namespace lockstep::detail::cpu::checked
