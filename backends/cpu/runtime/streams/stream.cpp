// The streams that exist, and the order among them.
#include "stream.hpp"
#include "api/lasting.hpp"

#include <algorithm>
#include <list>
#include <ranges>
#include <unordered_map>

#include "api/device_state.hpp"
#include "api/of_thread.hpp"

namespace lockstep::detail::cpu {
namespace {

using stream_ptr = std::shared_ptr<stream_state>;

struct all_streams {
  std::unordered_map<cudaStream_t, stream_ptr> by_handle;
  per_device<stream_ptr> legacy;
  /// Those that may have unfinished work, destroyed ones too, in the order in which they got it.
  per_device<std::list<stream_ptr>> busy;
  std::uint64_t turns = 0;
  std::vector<task_ptr> order;  ///< Spares `append` an allocation.
};

all_streams& streams() { return lasting<all_streams>(); }

struct own_streams {
  own_streams() = default;
  own_streams(const own_streams&) = delete;
  own_streams& operator=(const own_streams&) = delete;
  ~own_streams() {
    const std::lock_guard lock(streams_mutex);
    for (const stream_ptr& each : by_device) streams().by_handle.erase(each.get());
  }

  per_device<stream_ptr> by_device;
};

/// Whether work in `stream` comes after the earlier work of `other`.
bool follows(const stream_state& stream, const stream_state& other) {
  const auto is_blocking = [](const stream_state& each) { return each.flags != cudaStreamNonBlocking; };
  return &stream == &other || (stream.is_legacy && is_blocking(other)) || (other.is_legacy && is_blocking(stream));
}

/// Whether a wait for `stream`, or a query, is also for the work of `other`.
bool covers(const stream_state& stream, const stream_state& other) {
  return stream.is_legacy ? follows(stream, other) : &stream == &other;
}

void forget_idle(std::list<stream_ptr>& busy, const stream_state* kept = nullptr) {
  busy.remove_if([&](const stream_ptr& each) {
    if (each.get() == kept || !is_past(each->last)) return false;
    each->busy_since = 0;
    return true;
  });
}

/// Allocates nothing, so that memory can be freed when there is none.
void wait_for_busy(int device, const stream_state* only) {
  std::unique_lock lock(streams_mutex);
  const std::list<stream_ptr>& busy = streams().busy.at(device);
  for (std::uint64_t done = 0, end = streams().turns;;) {
    const auto next = std::ranges::find_if(busy, [&](const stream_ptr& each) {
      return each->busy_since > done && !is_past(each->last) && (only == nullptr || covers(*only, *each));
    });
    if (next == busy.end() || (*next)->busy_since > end) break;
    done = (*next)->busy_since;
    const task_ptr last = (*next)->last;
    lock.unlock();
    wait_for(last);
    note_waited(last);
    lock.lock();
  }
  forget_idle(streams().busy.at(device), streams().legacy.at(device).get());
  lock.unlock();
  flush_kernel_output();
}

}  // namespace

__thread bool default_is_per_thread;

cudaStream_t add_stream(unsigned flags, int priority) {
  const auto made = std::make_shared<stream_state>(current_device(), flags, priority);
  const std::lock_guard lock(streams_mutex);
  return streams().by_handle.emplace(made.get(), made).first->first;
}

bool remove_stream(cudaStream_t handle) {
  const std::lock_guard lock(streams_mutex);
  return streams().by_handle.erase(handle) != 0;
}

void destroy_streams() {
  const std::lock_guard lock(streams_mutex);
  std::erase_if(streams().by_handle, [](const auto& each) {
    return &each.second->context == current_context() && !each.second->is_per_thread;
  });
}

stream_ptr find_stream(cudaStream_t handle) {
  if (handle == nullptr) handle = default_is_per_thread ? cudaStreamPerThread : cudaStreamLegacy;
  const std::lock_guard lock(streams_mutex);
  all_streams& all = streams();
  if (handle != cudaStreamLegacy && handle != cudaStreamPerThread) {
    const auto found = all.by_handle.find(handle);
    return found != all.by_handle.end() ? found->second : nullptr;
  }
  const int device = current_device();
  stream_ptr& own = (handle == cudaStreamLegacy ? all.legacy : of_thread<own_streams>().by_device).at(device);
  if (own != nullptr) return own;
  const auto made = std::make_shared<stream_state>(device, cudaStreamDefault);
  (handle == cudaStreamLegacy ? made->is_legacy : made->is_per_thread) = true;
  if (made->is_per_thread) all.by_handle.emplace(made.get(), made);
  return own = made;
}

task_ptr append(stream_state& stream, const std::function<task_ptr(std::span<const task_ptr>)>& add) {
  std::unique_lock lock(streams_mutex);
  all_streams& all = streams();
  std::list<stream_ptr>& busy = all.busy.at(stream.device);
  if (stream.busy_since == 0) {
    forget_idle(busy, all.legacy.at(stream.device).get());
    busy.push_back(stream.shared_from_this());
    stream.busy_since = ++all.turns;
  }
  all.order.clear();
  for (const stream_ptr& other : busy) {
    if (follows(stream, *other) && !is_past(other->last)) all.order.push_back(other->last);
  }
  receiving_stream = &stream;
  const task_ptr added = stream.last = add(all.order);
  receiving_stream = nullptr;
  all.order.clear();

  // A GPU's queue also fills, and sooner.
  constexpr unsigned half_queue = 8192;
  const task_ptr old = ++stream.appended % half_queue == 0 ? std::exchange(stream.milestone, added) : nullptr;
  lock.unlock();
  wait_for(runs_at_once() ? added : old);
  give_time(added);
  return added;
}

task_ptr enqueue(stream_state& stream, std::function<void()> work, runs_on where) {
  const auto add = [&](std::span<const task_ptr> after) { return submit_task(std::move(work), after, where); };
  return append(stream, std::ref(add));
}

task_ptr submit_after_device(int device, std::function<void()> work) {
  std::vector<task_ptr> after;
  const std::lock_guard lock(streams_mutex);
  for (const stream_ptr& each : streams().busy.at(device)) after.push_back(each->last);
  return submit_task(std::move(work), after);
}

bool is_idle(stream_state& stream) {
  const std::lock_guard lock(streams_mutex);
  auto covered = streams().busy.at(stream.device) |
                 std::views::filter([&](const stream_ptr& other) { return covers(stream, *other); });
  if (!std::ranges::all_of(covered, has_finished, &stream_state::last)) return false;
  for (const stream_ptr& each : covered) note_waited(each->last);
  return true;
}

void wait_for_stream(stream_state& stream) { wait_for_busy(stream.device, &stream); }

void wait_for_device(int device) { wait_for_busy(device, nullptr); }

void wait_for_all_devices() {
  for (int device = 0; device < device_count(); ++device) wait_for_device(device);
}

}  // namespace lockstep::detail::cpu
