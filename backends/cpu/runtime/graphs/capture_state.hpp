// The captures that are going on. Hold `streams_mutex`.
#pragma once

#include <atomic>
#include <bitset>
#include <thread>

#include "graph.hpp"

namespace lockstep::detail::cpu {

/// From `cudaStreamBeginCapture` to its end, in that stream and in those that join it.
struct capture {
  graph_state* graph;  ///< Null once it has ended.
  cudaStreamCaptureMode mode;
  std::shared_ptr<stream_state> origin;  ///< Null then too.
  std::thread::id thread = std::this_thread::get_id();
  bool is_invalidated = false;
  std::bitset<most_devices> blocks_legacy = {};  ///< Where it has a stream that the legacy stream would wait for.
  std::vector<const node_state*> captured = {};
  std::vector<edge> dropped = {};  ///< The program has taken them from a stream's dependencies, so they need no join.
};

/// Lets calls pass without the lock while it is zero.
inline std::atomic<std::size_t> capture_count = 0;

inline auto& captures() { return lasting<std::vector<std::shared_ptr<capture>>>(); }

/// Null if there is none, or it has ended.
inline capture* capture_at(const capture_point& point) {
  return point.of != nullptr && point.of->graph != nullptr ? point.of.get() : nullptr;
}

/// Whether using the stream would make it wait for that capture.
inline bool is_blocked_by(const stream_state& stream, const capture& other) {
  return stream.is_legacy && other.blocks_legacy.test(stream.device);
}

/// Makes the stream one of those of the capture.
void enter_capture(stream_state& stream, const std::shared_ptr<capture>& which);

std::vector<edge> edges_at(const capture_point& point);

/// Adds those that it lacks.
void extend(capture_point& point, std::span<const edge> edges);

/// Unless the graph `is_kept`, or lies in another, it goes too.
void end_capture(capture& which, bool is_kept);

/// The calling thread's.
cudaStreamCaptureMode& capture_mode();

}  // namespace lockstep::detail::cpu
