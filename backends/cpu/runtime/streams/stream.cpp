#include <algorithm>
#include <array>
#include <atomic>

#include <lockstep/cpu/api/stream.h>

#include "api/device_state.hpp"
#include "api/handle_table.hpp"
#include "api/of_thread.hpp"
#include "scheduler/watcher.hpp"

using namespace lockstep::detail::cpu;

namespace {

constexpr int least_priority = 0;
constexpr int greatest_priority = -5;

constexpr std::array stream_attributes = {cudaStreamAttributeAccessPolicyWindow,
                                          cudaStreamAttributeSynchronizationPolicy, cudaStreamAttributeMemSyncDomainMap,
                                          cudaStreamAttributeMemSyncDomain, cudaStreamAttributePriority};

std::atomic<unsigned long long> last_id = 0;

}  // namespace

struct CUstream_st {
  explicit CUstream_st(unsigned stream_flags = cudaStreamDefault, int priority = 0) : flags(stream_flags) {
    attribute(cudaStreamAttributeSynchronizationPolicy)->syncPolicy = cudaSyncPolicyAuto;
    attribute(cudaStreamAttributePriority)->priority = priority;
  }

  /// Null for one that streams do not have.
  cudaStreamAttrValue* attribute(cudaStreamAttrID which) {
    const auto* const found = std::ranges::find(stream_attributes, which);
    return found == stream_attributes.end() ? nullptr : &attributes.at(found - stream_attributes.begin());
  }

  unsigned long long id = ++last_id;
  unsigned flags;
  std::array<cudaStreamAttrValue, stream_attributes.size()> attributes{};
};

namespace {

using stream_state = CUstream_st;

handle_table<stream_state>& streams() { return handle_table<stream_state>::instance(); }

/// Returns `action` of the stream's state. The streams that always exist are not in the table.
template <class Action>
cudaError_t use_stream(cudaStream_t stream, Action action) {
  if (stream == cudaStreamPerThread) return action(of_thread<stream_state>());
  if (stream != nullptr && stream != cudaStreamLegacy) return streams().use(stream, action);
  static stream_state legacy;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  return action(legacy);
}

template <class Action>
cudaError_t state_call(cudaStream_t stream, Action action) {
  return runtime_call([&] { return use_stream(stream, action); });
}

}  // namespace

namespace lockstep::detail::cpu {

cudaError_t check_stream(cudaStream_t stream) {
  return use_stream(stream, [](stream_state&) { return cudaSuccess; });
}

void destroy_streams() { streams().clear(); }

}  // namespace lockstep::detail::cpu

extern "C" {

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, cudaStreamDefault); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, least_priority);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return runtime_call([&] {
    if (stream == nullptr || flags > cudaStreamNonBlocking) return cudaErrorInvalidValue;
    return answer(stream, streams().add(stream_state(flags, std::clamp(priority, greatest_priority, least_priority))));
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return runtime_call([&] { return streams().remove(stream); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  flush_kernel_output();
  return cudaStreamQuery(stream);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return stream_call(stream, [&] {
    if (watcher != nullptr) watcher->host_waits(stream);
    return cudaSuccess;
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
  return state_call(stream, [&](stream_state& state) { return answer(flags, state.flags); });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return state_call(stream, [&](stream_state& state) { return answer(id, state.id); });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
  return stream_call(stream, [&] { return answer(device, 0); });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return stream_call(stream, [&] { return answer(status, cudaStreamCaptureStatusNone); });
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
  return stream_call(stream, [&] {
    if (function == nullptr) return cudaErrorInvalidValue;
    cudaStreamSynchronize(stream);
    const host_function_scope scope;
    function(data);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data, unsigned flags) {
  if (sticky_error_seen() || device_status() == cudaErrorNotPermitted) return report(device_status());
  const cudaError_t status = callback == nullptr || flags != 0 ? cudaErrorInvalidValue : check_stream(stream);
  if (status != cudaSuccess) return report(status);
  flush_kernel_output();
  if (watcher != nullptr && sticky_error() == cudaSuccess) watcher->host_waits(stream);
  const host_function_scope scope;
  callback(stream, sticky_error(), data);  // Unlike a host function, a callback is told of a fault before it.
  return cudaSuccess;
}

}  // extern "C"
