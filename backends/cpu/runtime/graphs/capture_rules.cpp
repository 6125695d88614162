// What a program may not do while streams are being captured.
#include "capture.hpp"
#include "capture_state.hpp"

namespace lockstep::detail::cpu {
namespace {

/// Invalidates the captures that pass the test, and returns `refusal` if there are any.
template <class Test>
cudaError_t refuse_for(cudaError_t refusal, Test test) {
  if (capture_count == 0) return cudaSuccess;
  const std::lock_guard lock(streams_mutex);
  cudaError_t status = cudaSuccess;
  for (const std::shared_ptr<capture>& each : captures()) {
    if (!test(*each)) continue;
    each->is_invalidated = true;
    status = refusal;
  }
  return status;
}

/// An event that was last recorded in a capture stands for no work, even after that has ended.
cudaError_t check_recording(const event_state& event) {
  const std::lock_guard lock(streams_mutex);
  if (event.captured.of == nullptr) return cudaSuccess;
  return capture_at(event.captured) != nullptr ? cudaErrorCapturedEvent : cudaErrorInvalidValue;
}

template <class Test>
void abandon_if(Test test) {
  if (capture_count == 0) return;
  const std::lock_guard lock(streams_mutex);
  for (const std::shared_ptr<capture>& each : std::vector(captures())) {
    if (test(*each)) end_capture(*each, false);
  }
}

}  // namespace

cudaStreamCaptureMode& capture_mode() {
  static thread_local cudaStreamCaptureMode own = cudaStreamCaptureModeGlobal;
  return own;
}

cudaError_t check_unsafe_call() {
  return refuse_for(cudaErrorStreamCaptureUnsupported, [](const capture& each) {
    if (capture_mode() == cudaStreamCaptureModeRelaxed || each.mode == cudaStreamCaptureModeRelaxed) return false;
    return each.thread == std::this_thread::get_id() ||
           (capture_mode() == cudaStreamCaptureModeGlobal && each.mode == cudaStreamCaptureModeGlobal);
  });
}

cudaError_t check_not_captured(stream_state& stream) {
  return refuse_for(
      stream.is_legacy ? cudaErrorStreamCaptureImplicit : cudaErrorStreamCaptureUnsupported,
      [&](const capture& each) { return &each == stream.captured.of.get() || is_blocked_by(stream, each); });
}

cudaError_t check_waiting_for(stream_state& stream) {
  const cudaError_t refusal = check_not_captured(stream);
  return refusal != cudaSuccess ? refusal : check_unsafe_call();
}

cudaError_t check_waiting_for(event_state& event) {
  cudaError_t refusal =
      refuse_for(cudaErrorCapturedEvent, [&](const capture& each) { return &each == event.captured.of.get(); });
  if (refusal == cudaSuccess) refusal = check_recording(event);
  return refusal != cudaSuccess ? refusal : check_unsafe_call();
}

cudaError_t check_waiting_for_device() {
  return refuse_for(cudaErrorStreamCaptureUnsupported,
                    [](const capture& each) { return each.origin->device == current_device(); });
}

cudaError_t check_timing(const event_state& start, const event_state& end) {
  const cudaError_t refusal = check_recording(start);
  return refusal != cudaSuccess ? refusal : check_recording(end);
}

cudaError_t invalidate_capture(stream_state& stream, cudaError_t refusal) {
  refuse_for(refusal, [&](const capture& each) { return &each == stream.captured.of.get(); });
  return refusal;
}

void abandon_capture(cudaStream_t stream) {
  abandon_if([&](const capture& each) { return each.origin.get() == stream; });
}

void abandon_captures(int device) {
  abandon_if([&](const capture& each) { return each.origin->device == device; });
}

}  // namespace lockstep::detail::cpu
