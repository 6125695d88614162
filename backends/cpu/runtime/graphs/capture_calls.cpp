// The calls that begin, end, show and steer a capture.
#include "capture_state.hpp"

using namespace lockstep::detail::cpu;

namespace {

template <class Call>
cudaError_t capture_call(cudaStream_t handle, Call call) {
  return stream_call(handle, [&](stream_state& stream) {
    const std::lock_guard lock(streams_mutex);
    return call(stream, capture_at(stream.captured));
  });
}

bool is_mode(cudaStreamCaptureMode mode) { return static_cast<unsigned>(mode) <= cudaStreamCaptureModeRelaxed; }

cudaError_t check_beginning(const stream_state& stream, cudaStreamCaptureMode mode) {
  if (!is_mode(mode)) return cudaErrorInvalidValue;
  if (stream.is_legacy) return cudaErrorStreamCaptureUnsupported;
  return capture_at(stream.captured) != nullptr ? cudaErrorIllegalState : cudaSuccess;
}

void begin_capture(stream_state& stream, graph_state& graph, cudaStreamCaptureMode mode) {
  graph.is_captured = true;
  enter_capture(stream,
                captures().emplace_back(std::make_shared<capture>(capture{&graph, mode, stream.shared_from_this()})));
  ++capture_count;
}

/// Why the capture gives no graph, when it ends at this point.
cudaError_t check_ending(const capture_point& point) {
  const capture& which = *point.of;
  if (which.mode != cudaStreamCaptureModeRelaxed && which.thread != std::this_thread::get_id())
    return cudaErrorStreamCaptureWrongThread;
  if (which.is_invalidated) return cudaErrorStreamCaptureInvalidated;
  std::vector<edge> ends = edges_at(point);
  ends.insert(ends.end(), which.dropped.begin(), which.dropped.end());
  const auto joined = ancestry_of(ends);
  const bool is_whole =
      std::ranges::all_of(which.captured, [&](const node_state* node) { return joined.contains(node); });
  return is_whole ? cudaSuccess : cudaErrorStreamCaptureUnjoined;
}

}  // namespace

extern "C" {

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return capture_call(stream, [&](stream_state& queue, const capture* /*which*/) {
    const cudaError_t status = check_beginning(queue, mode);
    if (status == cudaSuccess) begin_capture(queue, *new graph_state, mode);
    return status;
  });
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph, const cudaGraphNode_t* after,
                                          const cudaGraphEdgeData* edges, size_t after_count,
                                          cudaStreamCaptureMode mode) {
  return capture_call(stream, [&](stream_state& queue, const capture* /*which*/) {
    std::vector<edge> dependencies;
    if (!exists(graph) || !read_edges(*graph, after, edges, after_count, dependencies)) return cudaErrorInvalidValue;
    if (const cudaError_t refusal = check_beginning(queue, mode)) return refusal;
    if (graph->is_captured) return cudaErrorIllegalState;
    begin_capture(queue, *graph, mode);
    extend(queue.captured, dependencies);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  if (graph != nullptr) *graph = nullptr;
  return capture_call(stream, [&](stream_state& queue, capture* which) {
    if (which == nullptr) return cudaErrorIllegalState;
    if (which->origin.get() != &queue) {
      which->is_invalidated = true;
      return cudaErrorStreamCaptureUnmatched;
    }
    const cudaError_t status = check_ending(queue.captured);
    if (status == cudaSuccess && graph != nullptr) *graph = which->graph;
    end_capture(*which, status == cudaSuccess);
    return status;
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return cudaStreamGetCaptureInfo(stream, status);
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status, unsigned long long* id,
                                     cudaGraph_t* graph, const cudaGraphNode_t** after, const cudaGraphEdgeData** edges,
                                     size_t* after_count) {
  return capture_call(stream, [&](const stream_state& queue, const capture* which) {
    if (status == nullptr || (edges != nullptr && after == nullptr)) return cudaErrorInvalidValue;
    if (std::ranges::any_of(captures(), [&](const auto& each) { return is_blocked_by(queue, *each); }))
      return cudaErrorStreamCaptureImplicit;
    if (which == nullptr) return answer(status, cudaStreamCaptureStatusNone);
    if (which->is_invalidated) return answer(status, cudaStreamCaptureStatusInvalidated);
    const capture_point& point = queue.captured;
    if (after != nullptr && edges == nullptr && !std::ranges::all_of(point.edges, is_plain)) return cudaErrorLossyQuery;
    if (id != nullptr) *id = which->graph->id;
    if (graph != nullptr) *graph = which->graph;
    if (after != nullptr) *after = point.nodes.data();
    if (edges != nullptr) *edges = point.edges.data();
    if (after_count != nullptr) *after_count = point.nodes.size();
    return answer(status, cudaStreamCaptureStatusActive);
  });
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t* after,
                                                const cudaGraphEdgeData* edges, size_t after_count, unsigned flags) {
  return capture_call(stream, [&](stream_state& queue, capture* which) {
    if (which == nullptr) return cudaErrorIllegalState;
    if (which->is_invalidated) return cudaErrorStreamCaptureInvalidated;
    std::vector<edge> dependencies;
    if (flags > cudaStreamSetCaptureDependencies || !read_edges(*which->graph, after, edges, after_count, dependencies))
      return cudaErrorInvalidValue;
    if (flags == cudaStreamSetCaptureDependencies) {
      std::ranges::copy(edges_at(queue.captured), std::back_inserter(which->dropped));
      queue.captured.nodes.clear();
      queue.captured.edges.clear();
    }
    extend(queue.captured, dependencies);
    return cudaSuccess;
  });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  if (mode == nullptr || !is_mode(*mode)) return report(cudaErrorInvalidValue);
  std::swap(capture_mode(), *mode);
  return cudaSuccess;
}

}  // extern "C"
