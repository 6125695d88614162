// Executable graphs: copies of graphs, ready to launch. `streams_mutex` guards them.
#pragma once

#include <unordered_map>

#include "graph.hpp"

namespace lockstep::detail::cpu {

using executable_state = CUgraphExec_st;

struct plan;

struct plan_node {
  cudaGraphNode_t source;  ///< It may be gone.
  std::uint64_t source_id;
  std::shared_ptr<const node_work> work;  ///< Launches share it, so an update replaces it.
  std::vector<std::size_t> after;
  std::vector<plan> bodies;
  bool is_enabled = true;
};

struct plan {
  std::vector<plan_node> nodes;
  std::vector<std::size_t> order;  ///< Each node comes after its dependencies.
  std::vector<std::size_t> ends;   ///< Those without dependents, the latest first.
  std::vector<std::shared_ptr<const void>> user_objects;
};

/// Says in `outcome` why a graph has none.
cudaError_t make_plan(const graph_state& graph, plan& made, cudaGraphInstantiateParams& outcome);

}  // namespace lockstep::detail::cpu

struct CUgraphExec_st : lockstep::detail::cpu::known<CUgraphExec_st> {
  /// Null unless the node was in the graph that was instantiated, or in one inside it.
  lockstep::detail::cpu::plan_node* find(cudaGraphNode_t node);

  /// Makes this the graph's one executable, if it may have only one.
  void claim(CUgraph_st& graph);

  unsigned long long flags = 0;
  lockstep::detail::cpu::plan whole;
  std::unordered_map<std::uint64_t, lockstep::detail::cpu::plan_node*> by_source;
  std::shared_ptr<const void> claimed;
  CUevent_st launched{0, false};  ///< Each launch waits for it, and then records it.
};
