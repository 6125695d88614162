// What a program can ask about capture without starting one.
#include <utility>

#include <lockstep/cpu/api/graphs.h>

#include "api/status.hpp"

using namespace lockstep::detail::cpu;

extern "C" {

/// The other results are only for a stream that is being captured.
cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status, unsigned long long* /*id*/,
                                     cudaGraph_t* /*graph*/, const cudaGraphNode_t** /*after*/,
                                     const cudaGraphEdgeData** /*edges*/, size_t* /*after_count*/) {
  return cudaStreamIsCapturing(stream, status);
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  static thread_local cudaStreamCaptureMode own = cudaStreamCaptureModeGlobal;
  if (mode == nullptr || *mode > cudaStreamCaptureModeRelaxed) return report(cudaErrorInvalidValue);
  std::swap(own, *mode);
  return cudaSuccess;
}

}  // extern "C"
