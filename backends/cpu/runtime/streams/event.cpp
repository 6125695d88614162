#include <unordered_map>

#include "api/device_state.hpp"
#include "api/lasting.hpp"
#include "graphs/capture.hpp"
#include "stream.hpp"

using namespace lockstep::detail::cpu;

namespace {

/// `streams_mutex` guards it.
std::unordered_map<cudaEvent_t, std::shared_ptr<event_state>>& events() {
  return lasting<std::unordered_map<cudaEvent_t, std::shared_ptr<event_state>>>();
}

std::shared_ptr<recording> latest_of(const event_state& event) {
  const std::lock_guard lock(streams_mutex);
  return event.latest;
}

template <class Call>
cudaError_t with_event(cudaEvent_t handle, Call call) {
  const std::shared_ptr<event_state> event = find_event(handle);
  return event == nullptr ? cudaErrorInvalidResourceHandle : call(*event);
}

}  // namespace

namespace lockstep::detail::cpu {

std::shared_ptr<event_state> find_event(cudaEvent_t handle) {
  const std::lock_guard lock(streams_mutex);
  const auto found = events().find(handle);
  return found != events().end() ? found->second : nullptr;
}

void destroy_events() {
  const std::lock_guard lock(streams_mutex);
  std::erase_if(events(), [](const auto& each) { return &each.second->context == current_context(); });
}

task_ptr record_after(event_state& event, std::span<const task_ptr> after) {
  const auto made = std::make_shared<recording>();
  const auto record = [made, timed = event.timed] {
    if (timed) made->time = std::chrono::steady_clock::now();
  };
  made->done = submit_task(record, after, runs_on::readiness);
  event.latest = made;
  event.captured = {};
  return made->done;
}

task_ptr wait_after(event_state& event, std::span<const task_ptr> after) {
  std::vector<task_ptr> all(after.begin(), after.end());
  if (event.latest != nullptr) all.push_back(event.latest->done);
  return submit_task(nullptr, all);
}

}  // namespace lockstep::detail::cpu

extern "C" {

cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, cudaEventDefault); }

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return runtime_call([&] {
    const bool timed = (flags & cudaEventDisableTiming) == 0;
    if (event == nullptr || flags >= 2 * cudaEventInterprocess || (timed && (flags & cudaEventInterprocess) != 0)) {
      return cudaErrorInvalidValue;
    }
    const auto made = std::make_shared<event_state>(current_device(), timed);
    if ((flags & cudaEventInterprocess) != 0) made->shared = make_shared_event();
    const std::lock_guard lock(streams_mutex);
    return answer(event, events().emplace(made.get(), made).first->first);
  });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return runtime_call([&] {
    const std::lock_guard lock(streams_mutex);
    return events().erase(event) != 0 ? cudaSuccess : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) { return cudaEventRecordWithFlags(event, stream); }

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  return stream_call(stream, [&](stream_state& queue) {
    if (flags > cudaEventRecordExternal) return cudaErrorInvalidValue;
    return with_event(event, [&](event_state& state) {
      if (state.device != queue.device) return cudaErrorInvalidResourceHandle;
      if (const auto status = capture_record(queue, state, flags)) return *status;
      if (flags == cudaEventRecordExternal) return cudaErrorIllegalState;  // It is for a stream that is being captured.
      append(queue, [&](std::span<const task_ptr> after) { return record_after(state, after); });
      if (const auto& shared = state.shared) enqueue(queue, [shared, own = shared->begin()] { shared->finish(own); });
      return cudaSuccess;
    });
  });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  const host_function_scope allowed(false);  // A GPU answers this one even there.
  return runtime_call([&] {
    return with_event(event, [&](event_state& state) {
      if (const cudaError_t refusal = check_waiting_for(state)) return refusal;
      const std::shared_ptr<recording> latest = latest_of(state);
      if (latest != nullptr && !has_finished(latest->done)) return not_ready();
      if (state.shared != nullptr && !state.shared->has_finished(state.shared->latest())) return not_ready();
      if (latest != nullptr) note_waited(latest->done);
      return device_status();
    });
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return runtime_call([&] {
    return with_event(event, [&](event_state& state) {
      if (const cudaError_t refusal = check_waiting_for(state)) return refusal;
      if (const std::shared_ptr<recording> latest = latest_of(state)) {
        wait_for(latest->done);
        note_waited(latest->done);
      }
      if (state.shared != nullptr) state.shared->wait(state.shared->latest());
      flush_kernel_output();
      return device_status();
    });
  });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return runtime_call([&] {
    if (milliseconds == nullptr) return cudaErrorInvalidValue;
    const std::shared_ptr<event_state> first = find_event(start);
    const std::shared_ptr<event_state> second = find_event(end);
    if (first == nullptr || second == nullptr || !first->timed || !second->timed || first->device != second->device)
      return cudaErrorInvalidResourceHandle;
    if (const cudaError_t refusal = check_timing(*first, *second)) return refusal;
    const std::shared_ptr<recording> from = latest_of(*first);
    const std::shared_ptr<recording> to = latest_of(*second);
    if (from == nullptr || to == nullptr) return cudaErrorInvalidResourceHandle;
    if (!has_finished(from->done) || !has_finished(to->done)) return not_ready();
    return answer(milliseconds, std::chrono::duration<float, std::milli>(to->time - from->time).count());
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return stream_call(stream, [&](stream_state& queue) {
    if (flags > cudaEventWaitExternal) return cudaErrorInvalidValue;
    return with_event(event, [&](event_state& state) {
      if (const auto status = capture_wait(queue, state, flags)) return *status;
      if (flags == cudaEventWaitExternal) return cudaErrorIllegalState;
      append(queue, [&](std::span<const task_ptr> after) { return wait_after(state, after); });
      if (const auto& shared = state.shared)
        enqueue(queue, [shared, own = shared->latest()] { shared->wait(own); }, runs_on::own_thread);
      return cudaSuccess;
    });
  });
}

}  // extern "C"
