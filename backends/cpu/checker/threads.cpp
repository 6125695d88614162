#include "threads.hpp"

#include <lockstep/cpu/steps.hpp>

#include "baton.hpp"
#include "order.hpp"
#include "programs/launch.hpp"
#include "scheduler/block_scheduler.hpp"
#include "shadow.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

/// The records of workers that have none in use.
struct spare_blocks : std::vector<std::unique_ptr<watched_block>> {};

/// Something starts to run in the midst of the blocks that are waiting, if there are any.
unsigned waiting_blocks = 0;
void note_interleaving() {
  if (waiting_blocks == 0) return;
  for (launch* each : running_launches()) each->is_interleaved = true;
}

[[gnu::noinline]] void forget_history(thread& self) {
  self.has_history = false;
  self.locals.clear();
  self.lock = {};
  self.stepped = {};
  self.doubted_read = 0;
}

void restart(thread& self) {
  self.quick_frame = self.frame = self.calls = self.deeper = 0;
  if (self.has_history) forget_history(self);
}

}  // namespace

void knowledge::join(const knowledge& other) {
  seen.join(other.seen);
  unfenced.join(other.unfenced);
  unfenced_near.join(other.unfenced_near);
  observed.join(other.observed);
  const bool are_alike = published.is_same(published_near) && other.published.is_same(other.published_near);
  published.join(other.published);
  are_alike ? void(published_near = published) : published_near.join(other.published_near);
}

watched_block::watched_block(unsigned most_threads) : threads(most_threads), warps((most_threads + 31) / 32) {
  for (unsigned rank = 0; rank < most_threads; ++rank) {
    threads[rank].block = this;
    threads[rank].rank = rank;
    threads[rank].rank_bits = stamp::of(0, rank, use::read, 0).bits;
  }
}

void watched_block::begin(std::uint64_t block_number) {
  number = block_number;
  first = turn = barrier = start_turn(work, number);
  floor = work->floor;
  first_at_barrier = nullptr;
  barrier_place = 0;
  returned = nullptr;
  has_switched = false;
  gang_lanes = 0;
  gangs_at_barrier.clear();
  live_threads = volume(work->block);
  for (warp_order& each : std::span(warps).first((volume(work->block) + 31) / 32)) each.meeting = {};
  refresh();
}

void watched_block::refresh() const {
  bounds.floor = stamp_range::of(0, floor).count;
  bounds.before_barrier = stamp_range::of(turn, barrier);
  bounds.witnesses = work->has_fences || work->is_interleaved
                         ? stamp_range{}
                         : stamp_range::of(work->start, has_switched ? first : stamp::last_epoch);
  refresh_gang();
}

void watched_block::refresh_gang() const {
  bounds.gang = {std::uint64_t{gang_first} << stamp::rank_shift, std::uint64_t{gang_lanes} << stamp::rank_shift};
  bounds.before_sync = stamp_range::of(0, warps[gang_first / 32].whole).count;
}

void watched_block::end() {
  first = 0;
  for (const std::span<std::byte> part : touched_shared) {
    const auto start = reinterpret_cast<address>(part.data());
    forget(start, part.size());
    forget_flags(start, part.size());
    poison(start, part.size());
  }
  touched_shared.clear();
  if (!std::exchange(has_knowledge, false)) return;
  common = {};
  common_past = {};
  for (thread& each : std::span(threads).first(work->block.x * work->block.y * work->block.z)) each.knows = {};
}

void start_work(const std::shared_ptr<launch>& work, std::size_t dynamic_shared_bytes) {
  note_interleaving();
  auto& spare = lasting<spare_blocks>();
  if (spare.empty()) spare.push_back(std::make_unique<watched_block>(max_block_threads));
  this_block = spare.back().release();
  spare.pop_back();
  this_block->work = work;
  region& shared = this_block->dynamic_shared;
  if (shared.start == 0) {
    // The region's own gaps serve as guards.
    region* const room = allocate_region(max_dynamic_shared_bytes, 1024, region_kind::static_shared);
    if (room == nullptr) give_up("there is no address space left for shared memory");
    shared.start = room->start;
    shared.home = room->home;
    remove_region(*room);
  }
  shared.bytes = dynamic_shared_bytes;
  shared.allocated = work->origin;
  poison(shared.start, shared.bytes);
}

void end_work() {
  watched_thread = nullptr;
  this_block->end();
  this_block->work = nullptr;
  lasting<spare_blocks>().emplace_back(std::exchange(this_block, nullptr));
}

void let_others_run(const std::function<void()>& wait) {
  watched_block& own = *this_block;
  const epoch left = tick();
  ++waiting_blocks;
  baton::put_down(wait);
  --waiting_blocks;
  // The block may be waiting for the host, whose word then stands for all that it has waited for.
  own.work->before.join(host_clock());
  if (now != left) {
    own.work->is_interleaved = true;
    own.turn = start_turn(own.work, own.number, own.first);
  }
  own.has_switched = true;
  own.refresh();
}

void run_thread() {
  watched_block& own = *this_block;
  const unsigned rank = thread_rank();
  if (rank == 0 || block.running != nullptr) {
    if (const std::uint64_t number = block_number(); own.first == 0 || own.number != number) {
      own.end();
      own.begin(number);
    }
  }
  thread& self = own.threads[rank];
  self.stack_top = address_of(__builtin_frame_address(0));
  restart(self);
  watched_thread = &self;
  call_thread();
  watched_thread = nullptr;
  own.returned = &self;
  if (block.running != nullptr) suspend(block.running, wait_kind::returned, return_event);
}

void start_gang(unsigned may_pair, unsigned first, unsigned lanes) {
  watched_block& own = *this_block;
  if (first == 0) {
    own.end();
    own.begin(block_number());
    own.may_pair = may_pair != 0;
  }
  resume_gang(first, lanes);
}

void resume_gang(unsigned first, unsigned lanes) {
  watched_block& own = *this_block;
  own.gang_first = first;
  own.gang_lanes = lanes;
  own.refresh_gang();
}

// What the lane calls next has its frame where this has.
[[gnu::noinline]] void run_lane(unsigned lane) {
  watched_block& own = *this_block;
  thread& self = own.threads[own.gang_first + lane];
  self.stack_top = address_of(__builtin_frame_address(0)) + 2 * sizeof(void*);
  if (std::exchange(self.block_first, own.first) != own.first) restart(self);
  watched_thread = &self;
  const unsigned row = self.rank / blockDim.x;
  threadIdx = {self.rank % blockDim.x, row % blockDim.y, row / blockDim.y};
}

thread& only_thread_of(const std::shared_ptr<launch>& work, work_kind kind) {
  struct lone_block : watched_block {
    lone_block() : watched_block(1) {}
  };
  note_interleaving();
  watched_block& own = lasting<lone_block>();
  work->kind = kind;
  own.work = work;
  own.begin(0);
  return own.threads[0];
}

}  // namespace lockstep::detail::cpu::checked
