// The values that kernels set, and that conditional nodes follow.
#pragma once

#include <atomic>
#include <optional>

#include "graph.hpp"

namespace lockstep::detail::cpu {

struct condition {
  condition(cudaGraphConditionalHandle number, std::optional<unsigned> at_launch)
      : handle(number), initial(at_launch) {}
  condition(const condition&) = delete;
  condition& operator=(const condition&) = delete;
  ~condition();

  const cudaGraphConditionalHandle handle;
  const std::optional<unsigned> initial;  ///< What each launch starts with.
  std::atomic<unsigned> value = 0;
  bool has_node = false;  ///< `streams_mutex` guards it.
};

cudaError_t add_conditional(graph_state& graph, std::span<const edge> after, cudaConditionalNodeParams& parameters);

}  // namespace lockstep::detail::cpu
