// Streams and events: the order that they give to tasks.
#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include <lockstep/cpu/api/event.h>
#include <lockstep/cpu/api/stream.h>

#include "api/contexts.hpp"
#include "api/status.hpp"
#include "commands.hpp"
#include "graphs/capture_point.hpp"
#include "shared_events.hpp"
#include "tasks.hpp"

namespace lockstep::detail::cpu {

/// One recording of an event.
struct recording {
  task_ptr done;
  std::chrono::steady_clock::time_point time;  ///< Valid once `done` has finished.
};

}  // namespace lockstep::detail::cpu

struct CUstream_st : std::enable_shared_from_this<CUstream_st> {
  CUstream_st(int owner, unsigned stream_flags, int priority = 0);

  /// Null for one that streams do not have.
  cudaStreamAttrValue* attribute(cudaStreamAttrID which);

  const unsigned long long id;
  const int device;
  CUctx_st& context = lockstep::detail::cpu::owning_context();
  const unsigned flags;
  bool is_legacy = false;
  bool is_per_thread = false;

  // `streams_mutex` guards these.
  std::array<cudaStreamAttrValue, 5> attributes{};
  lockstep::detail::cpu::task_ptr last;
  lockstep::detail::cpu::task_ptr milestone;  ///< A task that must end before the queue grows much longer.
  unsigned appended = 0;
  std::uint64_t busy_since = 0;
  lockstep::detail::cpu::capture_point captured;
};

struct CUevent_st : std::enable_shared_from_this<CUevent_st> {
  CUevent_st(int owner, bool has_time) : device(owner), timed(has_time) {}

  const int device;
  CUctx_st& context = lockstep::detail::cpu::owning_context();
  const bool timed;
  std::shared_ptr<lockstep::detail::cpu::shared_event> shared;  ///< If other processes may have it.

  // `streams_mutex` guards these.
  std::shared_ptr<lockstep::detail::cpu::recording> latest;
  lockstep::detail::cpu::capture_point captured;  ///< Where it was last recorded, if that was in a capture.
};

namespace lockstep::detail::cpu {

using stream_state = CUstream_st;
using event_state = CUevent_st;

/// Guards all streams and events. Nobody waits for a task while holding it.
inline std::mutex streams_mutex;

cudaStream_t add_stream(unsigned flags, int priority);
bool remove_stream(cudaStream_t handle);

/// Null if there is none. The default streams are those of the current device.
std::shared_ptr<stream_state> find_stream(cudaStream_t handle);
std::shared_ptr<event_state> find_event(cudaEvent_t handle);

/// The frame of a runtime call about a stream.
template <class Call>
cudaError_t stream_call(cudaStream_t handle, Call call) {
  return runtime_call([&] {
    const std::shared_ptr<stream_state> stream = find_stream(handle);
    return stream == nullptr ? cudaErrorInvalidResourceHandle : call(*stream);
  });
}

/// Adds work to the stream, and returns its last task. `add` gets the tasks that the work must come after, and returns
/// one that ends it. It runs under `streams_mutex`. If work `runs_at_once`, this then waits; see also `give_time`.
task_ptr append(stream_state& stream, const std::function<task_ptr(std::span<const task_ptr> after)>& add);

/// The same for one task.
task_ptr enqueue(stream_state& stream, std::function<void()> work, runs_on where = runs_on::any_thread);

enum class host_waits {
  never,
  for_end,
  for_source,  ///< Here that is the end. A GPU may still be writing the target.
};

/// What every call that launches, copies, sets or calls back ends in.
cudaError_t submit(stream_state& stream, command what, host_waits waits = host_waits::never);

/// A task that comes after all the work that the device has now, and is in no stream.
task_ptr submit_after_device(int device, std::function<void()> work);

/// These record the event, or wait for its latest recording, once `after` have finished. Hold `streams_mutex`.
task_ptr record_after(event_state& event, std::span<const task_ptr> after);
task_ptr wait_after(event_state& event, std::span<const task_ptr> after);

bool is_idle(stream_state& stream);

/// These run the work that is still to do, and write out what kernels have printed.
void wait_for_stream(stream_state& stream);
void wait_for_device(int device);
void wait_for_all_devices();

}  // namespace lockstep::detail::cpu
