#include <chrono>
#include <optional>

#include <lockstep/cpu/api/event.h>

#include "api/device_state.hpp"
#include "api/handle_table.hpp"
#include "scheduler/watcher.hpp"

using namespace lockstep::detail::cpu;
using std::chrono::steady_clock;

struct CUevent_st {
  bool timed;
  std::optional<steady_clock::time_point> time = std::nullopt;  ///< Of its last recording, if it is timed.
};

namespace {

using event_state = CUevent_st;

handle_table<event_state>& events() { return handle_table<event_state>::instance(); }

cudaError_t read_time(cudaEvent_t event, steady_clock::time_point& time) {
  return events().use(event, [&](const event_state& state) {
    return state.time ? answer(&time, *state.time) : cudaErrorInvalidResourceHandle;
  });
}

}  // namespace

void lockstep::detail::cpu::destroy_events() { events().clear(); }

extern "C" {

cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, cudaEventDefault); }

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return runtime_call([&] {
    const bool timed = (flags & cudaEventDisableTiming) == 0;
    if (event == nullptr || flags >= 2 * cudaEventInterprocess || (timed && (flags & cudaEventInterprocess) != 0)) {
      return cudaErrorInvalidValue;
    }
    return answer(event, events().add({timed}));
  });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return runtime_call([&] { return events().remove(event); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) { return cudaEventRecordWithFlags(event, stream); }

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  return stream_call(stream, [&] {
    if (flags > cudaEventRecordExternal) return cudaErrorInvalidValue;
    if (flags == cudaEventRecordExternal) return cudaErrorIllegalState;  // It is for a stream that is being captured.
    if (watcher != nullptr) watcher->record(event, stream);
    return events().use(event, [](event_state& state) {
      if (state.timed) state.time = steady_clock::now();
      return cudaSuccess;
    });
  });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  if (watcher != nullptr) watcher->host_waits(event);
  return runtime_call([&] { return events().check(event); });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  flush_kernel_output();
  return cudaEventQuery(event);
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return runtime_call([&] {
    if (milliseconds == nullptr) return cudaErrorInvalidValue;
    steady_clock::time_point from;
    steady_clock::time_point to;
    if (read_time(start, from) != cudaSuccess || read_time(end, to) != cudaSuccess)
      return cudaErrorInvalidResourceHandle;
    return answer(milliseconds, std::chrono::duration<float, std::milli>(to - from).count());
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return stream_call(stream, [&] {
    if (flags > cudaEventWaitExternal) return cudaErrorInvalidValue;
    if (watcher != nullptr) watcher->stream_waits(stream, event);
    return flags == cudaEventWaitExternal ? cudaErrorIllegalState : events().check(event);
  });
}

}  // extern "C"
