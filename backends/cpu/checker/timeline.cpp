#include "timeline.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <vector>

#include <lockstep/cpu/api/stream.h>

#include "baton.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

/// The epochs up to the next turn's. In them ran `blocks` consecutive blocks, all but the last for `length` epochs.
struct turn {
  epoch start;
  epoch first;  ///< Of the first block, which may have had an earlier turn.
  epoch length;
  std::uint64_t number;
  std::uint64_t blocks;
  std::shared_ptr<launch> work;
};

struct history {
  std::deque<turn> turns;
  std::map<std::uint64_t, clock> streams;
  std::map<cudaEvent_t, clock> events;
  clock legacy;
  clock blocking;  ///< Of all blocking streams.
  clock everything;
  clock host;
};

struct running_launches : std::vector<launch*> {};

/// What new work in the stream waits for.
clock tail_of(stream_name stream) {
  auto& past = lasting<history>();
  clock tail = past.streams[stream.key];
  tail.join(past.host);
  if (stream.blocking) tail.join(past.legacy);
  if (stream.legacy) tail.join(past.blocking);
  return tail;
}

void set_tail(stream_name stream, const clock& tail) {
  auto& past = lasting<history>();
  past.streams[stream.key].join(tail);
  if (stream.blocking) past.blocking.join(tail);
  if (stream.legacy) past.legacy.join(tail);
}

void make_host_wait(const clock& work) {
  auto& past = lasting<history>();
  past.host.join(work);
  if (all_settled || !lasting<running_launches>().empty() || !past.host.includes(past.everything)) return;
  past = {};
  settled = tick();
  all_settled = true;
}

}  // namespace

epoch tick() {
  if (now == stamp::last_epoch) give_up("the program has passed more blocks, waits and fences than it can count");
  return ++now;
}

stream_name stream_name::of(cudaStream_t stream) {
  constexpr std::uint64_t first_key = std::uint64_t{1} << 60;  // Above those of threads.
  if (stream == nullptr || stream == cudaStreamLegacy) return {first_key, true, true};
  unsigned long long id = 0;
  unsigned flags = 0;
  cudaStreamGetId(stream, &id);
  cudaStreamGetFlags(stream, &flags);
  return {first_key + id, false, flags != cudaStreamNonBlocking};
}

void submit(launch& work) {
  auto& past = lasting<history>();
  auto& running = lasting<running_launches>();
  constexpr std::size_t most_turns = std::size_t{1} << 18;
  if (running.empty() && past.turns.size() > most_turns) {
    past.turns.erase(past.turns.begin(), past.turns.end() - most_turns / 2);
    settled = past.turns.front().start;
  }
  all_settled = false;
  work.before = tail_of(work.stream);
  work.alone = running.empty() && work.before.includes(past.everything);
  work.floor = work.alone ? tick() : settled;
  for (launch* other : running) other->alone = false;
  running.push_back(&work);
}

void finish(const launch& work) {
  std::erase(lasting<running_launches>(), &work);
  clock tail = work.before;
  tail.raise(work.stream.key, tick());
  set_tail(work.stream, tail);
  lasting<history>().everything.join(tail);
}

epoch start_turn(const std::shared_ptr<launch>& work, std::uint64_t number, epoch first) {
  std::deque<turn>& turns = lasting<history>().turns;
  tick();
  if (first == 0 && !turns.empty()) {
    turn& last = turns.back();
    if (last.blocks == 1) last.length = now - last.start;
    if (last.work == work && last.first == last.start && last.number + last.blocks == number &&
        last.start + last.blocks * last.length == now) {
      ++last.blocks;
      return now;
    }
  }
  turns.push_back({now, first != 0 ? first : now, 1, number, 1, work});
  return now;
}

block_name block_at(epoch time) {
  const std::deque<turn>& turns = lasting<history>().turns;
  const turn& found = *std::prev(std::ranges::upper_bound(turns, time, {}, &turn::start));
  const std::uint64_t later = std::min((time - found.start) / found.length, found.blocks - 1);
  return {found.work.get(), found.number + later, found.first + later * found.length};
}

void record_event(cudaEvent_t event, stream_name stream) {
  const clock tail = tail_of(stream);
  set_tail(stream, tail);
  lasting<history>().events[event] = tail;
}

void make_stream_wait(stream_name stream, cudaEvent_t event) { set_tail(stream, lasting<history>().events[event]); }

void make_host_wait(stream_name stream) { make_host_wait(tail_of(stream)); }

void make_host_wait(cudaEvent_t event) { make_host_wait(clock(lasting<history>().events[event])); }

void make_host_wait_for_all() { make_host_wait(clock(lasting<history>().everything)); }

bool host_has_waited_for(epoch time) {
  return time < settled || time < lasting<history>().host[block_at(time).work->stream.key];
}

}  // namespace lockstep::detail::cpu::checked
