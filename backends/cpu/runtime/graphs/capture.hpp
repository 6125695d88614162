// What the rest of the runtime asks while streams may be being captured. Do not hold `streams_mutex`.
#pragma once

#include <optional>

#include "memory/allocations.hpp"
#include "streams/stream.hpp"

namespace lockstep::detail::cpu {

// Each of these gives the call's status if a capture has taken the call or refused it, and nothing if it is to go on.

std::optional<cudaError_t> capture_command(stream_state& stream, const command& what,
                                           host_waits waits = host_waits::never);
std::optional<cudaError_t> capture_record(stream_state& stream, event_state& event, unsigned flags);
std::optional<cudaError_t> capture_wait(stream_state& stream, event_state& event, unsigned flags);
std::optional<cudaError_t> capture_allocation(stream_state& stream, void** memory, std::size_t bytes,
                                              allocation_kind kind, int device);
std::optional<cudaError_t> capture_free(stream_state& stream, void* memory);

// These say why a call may not be made now, and invalidate the captures that forbid it.

/// For a call that acts at once, and that a launch of the graph would not repeat. The modes of capture decide.
cudaError_t check_unsafe_call();

/// The frame of such a call.
template <class Call>
cudaError_t unsafe_call(Call call) {
  return runtime_call([&] {
    const cudaError_t refusal = check_unsafe_call();
    return refusal != cudaSuccess ? refusal : call();
  });
}

/// For work that no graph can hold.
cudaError_t check_not_captured(stream_state& stream);

/// For a wait or a query.
cudaError_t check_waiting_for(stream_state& stream);
cudaError_t check_waiting_for(event_state& event);
cudaError_t check_waiting_for_device();

/// Invalidates nothing.
cudaError_t check_timing(const event_state& start, const event_state& end);

/// Returns `refusal`, for which a launch in the stream has failed.
cudaError_t invalidate_capture(stream_state& stream, cudaError_t refusal);

/// Ends the capture that began in a stream that is being destroyed, or all those of a device that is being reset.
void abandon_capture(cudaStream_t stream);
void abandon_captures(int device);

}  // namespace lockstep::detail::cpu
