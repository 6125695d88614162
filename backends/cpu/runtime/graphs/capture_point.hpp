#pragma once

#include <memory>
#include <vector>

#include <lockstep/cpu/api/graph_types.h>

namespace lockstep::detail::cpu {

struct capture;

/// Where a stream stands in a capture, or where an event was recorded in one: the nodes that come before.
struct capture_point {
  std::shared_ptr<capture> of;  ///< Null, or one that has ended, for a stream that is not being captured.
  std::vector<cudaGraphNode_t> nodes;
  std::vector<cudaGraphEdgeData> edges;
};

}  // namespace lockstep::detail::cpu
