// The block that a worker is running, and its threads, as the checker sees them.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "regions.hpp"
#include "scheduler/wait_list.hpp"
#include "sites.hpp"
#include "timeline.hpp"

namespace lockstep::detail::cpu::checked {

/// What fences and flags have told a thread, and what it would tell.
struct knowledge {
  clock seen;            ///< Comes before its next access.
  clock unfenced;        ///< From relaxed loads. It is seen after the next fence for the device.
  clock unfenced_near;   ///< The part of that which a fence for the block is enough for.
  clock observed;        ///< By a flag's address: the writes to it that the thread has read.
  clock published;       ///< Came before its last fence for the device.
  clock published_near;  ///< The same for the block.

  void join(const knowledge& other);
};

enum class scope { thread, block, device };

/// A word that a thread has swapped with an atomic function. It was a lock if the thread puts the old value back.
struct held_lock {
  address at = 0;
  std::uint64_t open_value = 0;
  site taken = 0;
  scope fenced = scope::thread;  ///< Since then.
  site unfenced_access = 0;      ///< The first before a fence for the device.
  scope fenced_then = scope::thread;
};

/// One whose address escapes. It has guards.
struct local_variable {
  address start;
  std::size_t bytes;
  std::size_t alignment;  ///< All that a GPU gives it. Zero if it would most likely be in registers there.
  unsigned calls;
};

struct watched_block;

struct alignas(64) thread {
  static constexpr site no_frame = ~site{1};

  watched_block* block = nullptr;
  std::uint64_t rank_bits = 0;  ///< As in a stamp.
  site quick_frame = 0;         ///< `frame`, or `no_frame` while each access needs a closer look.
  site frame = 0;
  unsigned rank = 0;
  unsigned calls = 0;        ///< That it is in.
  unsigned deeper = 0;       ///< The calls below `frame` for which the tree had no room.
  bool has_history = false;  ///< Whether the members from `locals` to `doubted_place` may be in use.
  epoch block_first = 0;     ///< Of the latest block in which it has run alone as a gang's lane.
  site calls_at = 0;         ///< Its latest call of the runtime.
  site waits_at = 0;
  unsigned barriers = 0;  ///< That its block had passed, when it came to the latest.
  address stack_top = 0;  ///< What lies between this and the stack pointer is its own.

  std::vector<local_variable> locals;
  held_lock lock;
  std::array<address, 4> stepped{};  ///< Some of the words that it has waited for, or stepped and tested.
  address doubted_read = 0;          ///< Its latest plain read among atomics.
  site doubted_place = 0;
  knowledge knows;

  void step(address at) {
    has_history = true;
    stepped[at / 4 % stepped.size()] = at;
  }

  [[nodiscard]] bool has_stepped(address at) const { return stepped[at / 4 % stepped.size()] == at; }

  [[gnu::always_inline]] [[nodiscard]] bool is_local(address at) const {
    address stack = 0;
    __asm__("movq %%rsp, %0" : "=r"(stack));
    return at - stack < stack_top - stack;
  }
};

[[gnu::always_inline]] inline site site_of(site frame, const source_place* code) {
  if (code->known_frame != frame) [[unlikely]] {
    code->known_site = site_at(frame, code_of(code));
    code->known_frame = frame;
  }
  return code->known_site;
}

[[gnu::always_inline]] inline site site_of(const thread& self, const source_place* code) {
  return site_of(self.frame, code);
}

/// The epochs below which the accesses of some lanes come before those of others. Old blocks' values do no harm.
struct warp_order {
  /// By kind, the lanes that have come to a call whose end nobody has yet noted.
  std::array<unsigned, 5> meeting{};
  epoch whole = 0;
  std::array<epoch, 32> exchanged{};              ///< Of each lane's latest shuffle or vote.
  std::array<std::array<epoch, 32>, 32> lanes{};  ///< By the later lane, and then the earlier.
};

/// What decides most accesses, for the block that is running.
struct quick_bounds {
  std::uint64_t floor = 0;  ///< The stamps below this come before the block's.
  stamp_range before_barrier;
  stamp_range witnesses;
  stamp_range gang;               ///< The ranks of the threads that run in step, as in a stamp. None on fibers.
  std::uint64_t before_sync = 0;  ///< Their stamps below this come before the accesses of all of them.

  /// Whether that access comes before the next of every thread in the block.
  [[gnu::always_inline]] [[nodiscard]] bool precedes_block(stamp earlier) const {
    return earlier.bits < floor || before_barrier.holds(earlier);
  }

  /// Whether that reader is unordered with any write of the launch that the running thread is unordered with.
  [[gnu::always_inline]] [[nodiscard]] bool is_witness(stamp reader) const {
    return witnesses.holds(reader) && !before_barrier.holds(reader) &&
           (reader.bits < before_barrier.first || !gang.holds({reader.bits & stamp::rank_bits}));
  }
};
inline quick_bounds bounds;

struct watched_block {
  explicit watched_block(unsigned most_threads);

  /// Starts the block of that number, in `work`.
  void begin(std::uint64_t block_number);
  /// Undoes what the block did to its shared memory and its clocks.
  void end();
  /// Sets `bounds`, when the block goes on, or what they follow from has changed.
  void refresh() const;
  /// The part of that which is for the running gang.
  void refresh_gang() const;

  epoch floor = 0;    ///< All accesses below this come before the block's.
  epoch turn = 0;     ///< All accesses from this on are the block's own.
  epoch barrier = 0;  ///< Of the last that it has passed.
  epoch first = 0;    ///< Zero between blocks.
  std::uint64_t number = 0;
  std::shared_ptr<launch> work;
  /// A thread has stopped between two barriers. Until then each ran from one to the next before another began.
  bool has_switched = false;

  unsigned gang_first = 0;  ///< The rank of the running gang's first lane.
  unsigned gang_lanes = 0;  ///< Zero on fibers.
  /// Nothing orders some lanes of a gang and not the others, so that two of its readers stand for all.
  bool may_pair = false;
  std::vector<std::pair<unsigned, unsigned>> gangs_at_barrier;  ///< The first rank and the mask of each.
  std::uint64_t live_threads = 0;                               ///< At the latest barrier of its gangs.

  unsigned barriers = 0;
  thread* first_at_barrier = nullptr;
  site barrier_place = 0;            ///< Where that one waits.
  const thread* returned = nullptr;  ///< The latest to do so.

  bool has_knowledge = false;  ///< Whether any is not empty.
  knowledge common;            ///< Of all its threads.
  clock common_past;           ///< Follows from that. Empty until a fence needs it.
  std::vector<thread> threads;
  std::vector<warp_order> warps;

  struct shared_copy {
    const void* program = nullptr;
    const char* name = nullptr;
    unsigned number = 0;
    void* start = nullptr;
  };
  region dynamic_shared{0, 0, region_kind::dynamic_shared};
  std::map<std::pair<const void*, unsigned>, void*> shared_variables;  ///< By their program and number.
  std::array<shared_copy, 16> recent_variables;
  std::vector<std::span<std::byte>> touched_shared;
};

inline void note_switch(watched_block& own) {
  if (!std::exchange(own.has_switched, true)) own.refresh();
}

/// The calling worker's, while it works on a watched launch.
inline thread_local watched_block* this_block = nullptr;

/// The guards on each side of the dynamic shared memory.
constexpr std::size_t shared_guard_bytes = 32768;

void start_work(const std::shared_ptr<launch>& work, std::size_t dynamic_shared_bytes);
void end_work();

/// Calls `wait`, in which other blocks and the host may go on.
void let_others_run(const std::function<void()>& wait);

/// Runs the thread that `threadIdx` names.
void run_thread();

/// A gang starts, or goes on after a barrier. The first to start begins the block.
void start_gang(unsigned may_pair, unsigned first, unsigned lanes);
void resume_gang(unsigned first, unsigned lanes);

/// What follows is done by one lane of the running gang.
void run_lane(unsigned lane);

/// Starts the one thread of a task that is no kernel.
thread& only_thread_of(const std::shared_ptr<launch>& work, work_kind kind);

}  // namespace lockstep::detail::cpu::checked
