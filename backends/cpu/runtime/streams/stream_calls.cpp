// The runtime's calls about streams.
#include <algorithm>
#include <atomic>

#include "api/device_state.hpp"
#include "graphs/capture.hpp"
#include "stream.hpp"

using namespace lockstep::detail::cpu;

namespace {

constexpr int least_priority = 0;
constexpr int greatest_priority = -5;

constexpr std::array stream_attributes = {cudaStreamAttributeAccessPolicyWindow,
                                          cudaStreamAttributeSynchronizationPolicy, cudaStreamAttributeMemSyncDomainMap,
                                          cudaStreamAttributeMemSyncDomain, cudaStreamAttributePriority};

std::atomic<unsigned long long> last_id = 0;

template <class Action>
cudaError_t state_call(cudaStream_t stream, Action action) {
  return stream_call(stream, [&](stream_state& state) {
    const std::lock_guard lock(streams_mutex);
    return action(state);
  });
}

}  // namespace

CUstream_st::CUstream_st(int owner, unsigned stream_flags, int priority)
    : id(++last_id), device(owner), flags(stream_flags) {
  attribute(cudaStreamAttributeSynchronizationPolicy)->syncPolicy = cudaSyncPolicyAuto;
  attribute(cudaStreamAttributePriority)->priority = priority;
}

cudaStreamAttrValue* CUstream_st::attribute(cudaStreamAttrID which) {
  const auto* const found = std::ranges::find(stream_attributes, which);
  return found == stream_attributes.end() ? nullptr : &attributes.at(found - stream_attributes.begin());
}

extern "C" {

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, cudaStreamDefault); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, least_priority);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return runtime_call([&] {
    if (stream == nullptr || flags > cudaStreamNonBlocking) return cudaErrorInvalidValue;
    return answer(stream, add_stream(flags, std::clamp(priority, greatest_priority, least_priority)));
  });
}

/// Its work still runs.
cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return runtime_call([&] {
    abandon_capture(stream);
    return remove_stream(stream) ? cudaSuccess : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return stream_call(stream, [&](stream_state& state) {
    if (const cudaError_t refusal = check_waiting_for(state)) return refusal;
    wait_for_stream(state);
    return device_status();
  });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return stream_call(stream, [&](stream_state& state) {
    if (const cudaError_t refusal = check_waiting_for(state)) return refusal;
    if (!is_idle(state)) return not_ready();
    return device_status();
  });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return runtime_call([&] {
    if (least != nullptr) *least = least_priority;
    if (greatest != nullptr) *greatest = greatest_priority;
    return cudaSuccess;
  });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return state_call(stream, [&](stream_state& state) {
    return answer(priority, state.attribute(cudaStreamAttributePriority)->priority);
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return stream_call(stream, [&](stream_state& state) { return answer(flags, state.flags); });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return stream_call(stream, [&](stream_state& state) { return answer(id, state.id); });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
  return stream_call(stream, [&](stream_state& state) { return answer(device, state.device); });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute, cudaStreamAttrValue* value) {
  return state_call(stream, [&](stream_state& state) {
    const cudaStreamAttrValue* const stored = state.attribute(attribute);
    return stored == nullptr ? cudaErrorInvalidValue : answer(value, *stored);
  });
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute, const cudaStreamAttrValue* value) {
  return state_call(stream, [&](stream_state& state) {
    return value == nullptr ? cudaErrorInvalidValue : answer(state.attribute(attribute), *value);
  });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
  decltype(stream_state::attributes) attributes{};
  const cudaError_t status =
      state_call(from, [&](stream_state& state) { return answer(&attributes, state.attributes); });
  if (status != cudaSuccess) return status;
  return state_call(to, [&](stream_state& state) { return answer(&state.attributes, attributes); });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  return stream_call(stream, [&](stream_state& state) {
    return function == nullptr ? cudaErrorInvalidValue : submit(state, host_command{function, data});
  });
}

/// Unlike a host function, a callback is told of a fault before it.
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data, unsigned flags) {
  const cudaError_t unusable = device_status();
  if (unusable != cudaSuccess && (unusable != sticky_error() || sticky_error_seen())) return report(unusable);
  if (callback == nullptr || flags != 0) return report(cudaErrorInvalidValue);
  return report(within_memory([&] {
    const std::shared_ptr<stream_state> state = find_stream(stream);
    if (state == nullptr) return cudaErrorInvalidResourceHandle;
    if (const cudaError_t refusal = check_not_captured(*state)) return refusal;
    const auto call = [=] { run_on_host([&] { callback(stream, sticky_error(), data); }); };
    enqueue(*state, call, runs_on::own_thread);
    return cudaSuccess;
  }));
}

}  // extern "C"
