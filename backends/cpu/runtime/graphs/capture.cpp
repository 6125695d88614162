// Turns what a captured stream is given into nodes and edges.
#include "capture.hpp"

#include <lockstep/cpu/unsupported.hpp>

#include "capture_state.hpp"
#include "memory_nodes.hpp"

namespace lockstep::detail::cpu {
namespace {

cudaError_t invalidate(capture& which, cudaError_t refusal) {
  which.is_invalidated = true;
  return refusal;
}

/// Calls `take` under the lock, if the stream is in a capture that is still valid.
template <class Take>
std::optional<cudaError_t> if_captured(stream_state& stream, Take take) {
  if (capture_count == 0) return std::nullopt;
  if (stream.is_legacy) {
    const cudaError_t refusal = check_not_captured(stream);
    return refusal != cudaSuccess ? std::optional(refusal) : std::nullopt;
  }
  const std::lock_guard lock(streams_mutex);
  capture* const which = capture_at(stream.captured);
  if (which == nullptr) return std::nullopt;
  return which->is_invalidated ? cudaErrorStreamCaptureInvalidated : take(*which);
}

/// `add` makes a node of that type after the given ones, which then stands for them in the stream.
template <class Add>
cudaError_t advance(capture_point& point, cudaGraphNodeType type, Add add) {
  capture& which = *point.of;
  const std::vector<edge> after = edges_at(point);
  if (!can_follow(after, type)) return invalidate(which, cudaErrorInvalidValue);
  if (const cudaError_t refusal = add(*which.graph, after)) return refusal;
  point.nodes = {which.graph->nodes.back().get()};
  point.edges = {cudaGraphEdgeData{}};
  which.captured.push_back(point.nodes.front());
  return cudaSuccess;
}

cudaError_t advance(capture_point& point, node_work work) {
  return advance(point, type_of(work), [&](graph_state& graph, std::span<const edge> after) {
    add_node(graph, after, std::move(work));
    return cudaSuccess;
  });
}

node_work work_of(const kernel_command& launch, stream_state& stream) {
  return kernel_work{launch, {{cudaLaunchAttributePriority, *stream.attribute(cudaStreamAttributePriority)}}};
}

node_work work_of(const auto& other, stream_state& /*stream*/) { return other; }

/// An event of a capture brings the stream into it.
cudaError_t wait_in_capture(stream_state& stream, const event_state& event) {
  capture* const own = capture_at(stream.captured);
  capture* const other = capture_at(event.captured);
  if (other == nullptr || other->is_invalidated)
    return own != nullptr ? invalidate(*own, cudaErrorInvalidValue) : cudaErrorInvalidValue;
  if (stream.is_legacy) return invalidate(*other, cudaErrorStreamCaptureImplicit);
  if (own != nullptr && own != other) return invalidate(*own, invalidate(*other, cudaErrorStreamCaptureMerge));
  if (own == nullptr) enter_capture(stream, event.captured.of);
  extend(stream.captured, edges_at(event.captured));
  return cudaSuccess;
}

}  // namespace

void enter_capture(stream_state& stream, const std::shared_ptr<capture>& which) {
  stream.captured = {which, {}, {}};
  if (stream.flags != cudaStreamNonBlocking) which->blocks_legacy.set(stream.device);
}

std::vector<edge> edges_at(const capture_point& point) {
  std::vector<edge> edges;
  for (std::size_t i = 0; i < point.nodes.size(); ++i) edges.push_back({point.nodes[i], point.edges[i]});
  return edges;
}

void extend(capture_point& point, std::span<const edge> edges) {
  for (const edge& each : edges) {
    if (std::ranges::count(point.nodes, each.other) != 0) continue;
    point.nodes.push_back(each.other);
    point.edges.push_back(each.data);
  }
}

void end_capture(capture& which, bool is_kept) {
  graph_state* const graph = std::exchange(which.graph, nullptr);
  graph->is_captured = false;
  if (!is_kept && graph->parent == nullptr && !is_any_captured(*graph)) delete graph;
  which.captured = {};
  which.origin = nullptr;
  capture_count -=
      std::erase_if(captures(), [&](const std::shared_ptr<capture>& each) { return each.get() == &which; });
}

std::optional<cudaError_t> capture_command(stream_state& stream, const command& what, host_waits waits) {
  return if_captured(stream, [&](capture& which) {
    if (waits == host_waits::for_end) {
      if (std::holds_alternative<kernel_command>(what))
        reach_lacking(
            "capturing a launch of host loops that borrows its caller's variables, or whose arguments have "
            "destructors, is not supported");
      return invalidate(which, cudaErrorStreamCaptureUnsupported);
    }
    return advance(stream.captured, std::visit([&](const auto& each) { return work_of(each, stream); }, what));
  });
}

std::optional<cudaError_t> capture_record(stream_state& stream, event_state& event, unsigned flags) {
  return if_captured(stream, [&](capture& /*which*/) {
    if (flags == cudaEventRecordExternal) return advance(stream.captured, record_work{event.shared_from_this()});
    return answer(&event.captured, stream.captured);
  });
}

std::optional<cudaError_t> capture_wait(stream_state& stream, event_state& event, unsigned flags) {
  const auto in_capture = if_captured(stream, [&](capture& which) {
    const bool is_stale = event.captured.of != nullptr && capture_at(event.captured) == nullptr;
    if (flags == cudaEventWaitExternal && !is_stale)
      return advance(stream.captured, wait_work{event.shared_from_this()});
    if (event.captured.of != nullptr) return wait_in_capture(stream, event);
    return event.latest != nullptr ? invalidate(which, cudaErrorStreamCaptureIsolation) : cudaSuccess;
  });
  if (in_capture || flags == cudaEventWaitExternal) return in_capture;
  const std::lock_guard lock(streams_mutex);
  return event.captured.of != nullptr ? std::optional(wait_in_capture(stream, event)) : std::nullopt;
}

std::optional<cudaError_t> capture_allocation(stream_state& stream, void** memory, std::size_t bytes,
                                              allocation_kind kind, int device) {
  return if_captured(stream, [&](capture& /*which*/) {
    if (bytes == 0) return answer(memory, nullptr);
    return advance(stream.captured, cudaGraphNodeTypeMemAlloc, [&](graph_state& graph, std::span<const edge> after) {
      cudaMemAllocNodeParamsV2 request{{}, nullptr, 0, bytes, nullptr};
      request.poolProps.allocType = cudaMemAllocationTypePinned;
      request.poolProps.location = {
          kind == allocation_kind::device ? cudaMemLocationTypeDevice : cudaMemLocationTypeHost, device};
      const cudaError_t status = add_allocation(graph, after, request);
      *memory = request.dptr;
      return status;
    });
  });
}

std::optional<cudaError_t> capture_free(stream_state& stream, void* memory) {
  return if_captured(stream, [&](capture& /*which*/) {
    if (memory == nullptr) return cudaSuccess;
    return advance(stream.captured, cudaGraphNodeTypeMemFree,
                   [&](graph_state& graph, std::span<const edge> after) { return add_free(graph, after, memory); });
  });
}

}  // namespace lockstep::detail::cpu
