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

}  // namespace

void knowledge::join(const knowledge& other) {
  seen.join(other.seen);
  unfenced.join(other.unfenced);
  published.join(other.published);
  published_near.join(other.published_near);
}

void watched_block::begin(std::uint64_t block_number) {
  number = block_number;
  first = turn = barrier = start_turn(work, number);
  floor = work->floor;
  first_at_barrier = nullptr;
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
  for (thread& each : std::span(threads).first(work->block.x * work->block.y * work->block.z)) each.knows = {};
}

void start_work(const std::shared_ptr<launch>& work, std::size_t dynamic_shared_bytes) {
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
  this_block->end();
  this_block->work = nullptr;
  lasting<spare_blocks>().emplace_back(std::exchange(this_block, nullptr));
}

void run_thread() {
  watched_block& own = *this_block;
  const std::uint64_t number = block_number();
  if (own.first == 0 || own.number != number) {
    own.end();
    own.begin(number);
  }
  const unsigned rank = thread_rank();
  thread& self = own.threads[rank];
  self.block = &own;
  self.stack_top = reinterpret_cast<address>(__builtin_frame_address(0));
  self.rank = rank;
  self.frame = self.deeper = 0;
  self.meeting = false;
  watched_thread = &self;
  call_thread();
  watched_thread = nullptr;
  if (block.running != nullptr) suspend(block.running, wait_kind::returned, return_event);
}

}  // namespace lockstep::detail::cpu::checked
