#include "timeline.hpp"

#include <algorithm>
#include <deque>
#include <mutex>

#include "baton.hpp"
#include "loans.hpp"
#include "sites.hpp"
#include "streams/stream.hpp"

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

struct chain {
  std::uint64_t length = 0;
  std::deque<epoch> starts;  ///< Of its last tasks, back to one that is settled.
};

struct history {
  std::deque<turn> turns;
  std::vector<chain> chains;
  std::vector<launch*> running;
  clock everything;
  clock host;
};

/// The runtime lets go of a task without the baton, which its clock needs. So it lies here until the next is made.
struct dropped_launches {
  std::mutex mutex;
  std::vector<std::unique_ptr<launch>> all;
};

std::shared_ptr<launch> make_launch() {
  auto& dropped = lasting<dropped_launches>();
  std::vector<std::unique_ptr<launch>> unused;
  {
    const std::lock_guard lock(dropped.mutex);
    unused.swap(dropped.all);
  }
  return {new launch, [&dropped](launch* work) {
            const std::lock_guard lock(dropped.mutex);
            dropped.all.emplace_back(work);
          }};
}

constexpr std::uint64_t first_chain = std::uint64_t{1} << 60;  // Above the keys of threads.

clock end_of(const launch& work) {
  clock all = work.before;
  if (work.number != 0) all.raise(work.chain, work.number);
  return all;
}

std::string name_of(const CUstream_st& stream) {
  if (stream.is_legacy) return "the default stream";
  if (stream.is_per_thread) return "a thread's default stream " + std::to_string(stream.id);
  return (stream.flags == cudaStreamNonBlocking ? "non-blocking stream " : "stream ") + std::to_string(stream.id);
}

/// A program that never waits would else fill the memory.
void forget_oldest(history& past) {
  constexpr std::size_t most = std::size_t{1} << 18;
  if (past.turns.size() > most) settled = past.turns[past.turns.size() - most / 2].start;
  for (const chain& each : past.chains) {
    if (each.starts.size() > most) settled = std::max(settled, each.starts[most / 2]);
  }
  while (past.turns.size() > 1 && past.turns[1].start <= settled) past.turns.pop_front();
  for (chain& each : past.chains) {
    while (!each.starts.empty() && each.starts.front() < settled) each.starts.pop_front();
  }
}

void wait_as_caller(const clock& work) {
  running_task != nullptr ? (*running_task)->before.join(work) : make_host_wait(work);
}

}  // namespace

epoch tick() {
  if (now == stamp::last_epoch) give_up("the program has passed more blocks, waits and fences than it can count");
  return ++now;
}

std::shared_ptr<launch> submit(std::span<const std::shared_ptr<launch>> after, const CUstream_st* stream) {
  const auto work = make_launch();
  work->after.assign(after.begin(), after.end());
  if (running_task != nullptr) {  // The body of a graph's conditional node.
    const launch& parent = **running_task;
    std::tie(work->before, work->stream, work->origin) = std::tuple(end_of(parent), parent.stream, parent.origin);
  } else {
    std::tie(work->before, work->origin) = std::pair(lasting<history>().host, unwound_site());
  }
  if (stream != nullptr) work->stream = name_of(*stream);
  return work;
}

void start(launch& work) {
  auto& past = lasting<history>();
  if (past.running.empty()) forget_oldest(past);
  for (const std::shared_ptr<launch>& earlier : std::exchange(work.after, {})) work.before.join(end_of(*earlier));
  all_settled = false;
  work.start = work.floor = tick();
  std::size_t own = past.chains.size();
  for (std::size_t i = past.chains.size(); i-- > 0;) {
    const chain& each = past.chains[i];
    const std::uint64_t unknown = each.length - work.before[first_chain + i];
    if (unknown == 0) own = i;
    if (unknown != 0)
      work.floor = std::min(work.floor, unknown <= each.starts.size() ? each.starts[each.starts.size() - unknown] : 0);
  }
  work.floor = std::max(work.floor, settled);
  work.alone = work.floor == work.start;
  if (own == past.chains.size()) past.chains.emplace_back();
  work.chain = first_chain + own;
  work.number = ++past.chains[own].length;
  past.chains[own].starts.push_back(work.start);
  past.everything.raise(work.chain, work.number);
  for (launch* other : past.running) other->alone = false;
  past.running.push_back(&work);
}

void finish(const launch& work) { std::erase(lasting<history>().running, &work); }

const std::vector<launch*>& running_launches() { return lasting<history>().running; }

const clock& host_clock() { return lasting<history>().host; }

void wait_for_work(const launch& work, bool to_its_end) { wait_as_caller(to_its_end ? end_of(work) : work.before); }

void wait_for_all_work() { wait_as_caller(clock(lasting<history>().everything)); }

void make_host_wait(const clock& work) {
  auto& past = lasting<history>();
  past.host.join(work);
  end_loans();
  if (all_settled || !past.running.empty() || !past.host.includes(past.everything)) return;
  past.turns.clear();
  settled = tick();
  all_settled = true;
}

void make_host_wait_for_all() { make_host_wait(clock(lasting<history>().everything)); }

bool host_has_waited_for(epoch time) { return time < settled || block_at(time).work->is_known_to(host_clock()); }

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

}  // namespace lockstep::detail::cpu::checked
