// The driver's streams and events, which are the runtime's.
#include <memory>

#include "frames.hpp"

using namespace lockstep::detail::cpu;

namespace {

struct stream_callback {
  CUstreamCallback function;
  void* data;
};

void call_back(cudaStream_t stream, cudaError_t status, void* data) {
  const std::unique_ptr<stream_callback> callback(static_cast<stream_callback*>(data));
  callback->function(stream, as_result(status), callback->data);
}

}  // namespace

extern "C" {

CUresult cuStreamCreate(CUstream* stream, unsigned flags) {
  return context_call([&] { return cudaStreamCreateWithFlags(stream, flags); });
}

CUresult cuStreamCreateWithPriority(CUstream* stream, unsigned flags, int priority) {
  return context_call([&] { return cudaStreamCreateWithPriority(stream, flags, priority); });
}

CUresult cuStreamDestroy(CUstream stream) {
  return call_for(stream, [&] { return cudaStreamDestroy(stream); });
}

CUresult cuStreamQuery(CUstream stream) {
  return call_for(stream, [&] { return cudaStreamQuery(stream); });
}

CUresult cuStreamSynchronize(CUstream stream) {
  return call_for(stream, [&] { return cudaStreamSynchronize(stream); });
}

CUresult cuStreamGetPriority(CUstream stream, int* priority) {
  return call_for(stream, [&] { return cudaStreamGetPriority(stream, priority); });
}

CUresult cuStreamGetFlags(CUstream stream, unsigned* flags) {
  return call_for(stream, [&] { return cudaStreamGetFlags(stream, flags); });
}

CUresult cuStreamGetId(CUstream stream, unsigned long long* id) {
  return call_for(stream, [&] { return cudaStreamGetId(stream, id); });
}

CUresult cuStreamGetDevice(CUstream stream, CUdevice* device) {
  return call_for(stream, [&] { return cudaStreamGetDevice(stream, device); });
}

CUresult cuStreamGetCtx(CUstream stream, CUcontext* context) {
  return call_for(stream, [&] { return answer(context, current_context()); });
}

CUresult cuStreamGetCtx_v2(CUstream stream, CUcontext* context, CUgreenCtx* green) {
  offer(green, nullptr);
  return cuStreamGetCtx(stream, context);
}

CUresult cuStreamGetAttribute(CUstream stream, CUstreamAttrID attribute, CUstreamAttrValue* value) {
  return call_for(stream, [&] {
    return cudaStreamGetAttribute(stream, static_cast<cudaStreamAttrID>(attribute),
                                  same_as<cudaStreamAttrValue>(value));
  });
}

CUresult cuStreamSetAttribute(CUstream stream, CUstreamAttrID attribute, const CUstreamAttrValue* value) {
  return call_for(stream, [&] {
    return cudaStreamSetAttribute(stream, static_cast<cudaStreamAttrID>(attribute),
                                  same_as<const cudaStreamAttrValue>(value));
  });
}

CUresult cuStreamCopyAttributes(CUstream to, CUstream from) {
  return call_for(to, [&] { return cudaStreamCopyAttributes(to, from); });
}

CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus* status) {
  return call_for(stream, [&] { return cudaStreamIsCapturing(stream, same_as<cudaStreamCaptureStatus>(status)); });
}

CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode* mode) {
  return driver_call([&] { return cudaThreadExchangeStreamCaptureMode(same_as<cudaStreamCaptureMode>(mode)); });
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  return call_for(stream, [&] { return cudaStreamWaitEvent(stream, event, flags); });
}

CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void* data) {
  return call_for(stream, [&] { return cudaLaunchHostFunc(stream, function, data); });
}

CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void* data, unsigned flags) {
  return call_for(stream, [&] {
    if (callback == nullptr) return cudaErrorInvalidValue;
    auto* const held = new stream_callback{callback, data};
    const cudaError_t status = cudaStreamAddCallback(stream, call_back, held, flags);
    if (status != cudaSuccess) delete held;
    return status;
  });
}

CUresult cuEventCreate(CUevent* event, unsigned flags) {
  return context_call([&] { return cudaEventCreateWithFlags(event, flags); });
}

CUresult cuEventDestroy(CUevent event) {
  return driver_call([&] { return cudaEventDestroy(event); });
}

CUresult cuEventQuery(CUevent event) {
  return driver_call([&] { return cudaEventQuery(event); });
}

CUresult cuEventSynchronize(CUevent event) {
  return driver_call([&] { return cudaEventSynchronize(event); });
}

CUresult cuEventRecord(CUevent event, CUstream stream) { return cuEventRecordWithFlags(event, stream, 0); }

CUresult cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned flags) {
  return call_for(stream, [&] { return cudaEventRecordWithFlags(event, stream, flags); });
}

CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent end) {
  return driver_call([&] { return cudaEventElapsedTime(milliseconds, start, end); });
}

}  // extern "C"
