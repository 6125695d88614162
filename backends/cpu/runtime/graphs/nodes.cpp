// Adds nodes of any type, and gives them other parameters.
#include "conditions.hpp"
#include "graph.hpp"
#include "memory_nodes.hpp"

using namespace lockstep::detail::cpu;

namespace {

/// Gives a clone of the child, or the child itself, to put into `graph`.
cudaError_t take_child(const graph_state& graph, const cudaChildGraphNodeParams& child,
                       std::unique_ptr<graph_state>& taken) {
  if (!exists(child.graph) || is_within(graph, *child.graph)) return cudaErrorInvalidValue;
  if (child.graph->parent != nullptr) return cudaErrorNotSupported;
  if (child.ownership == cudaGraphChildGraphOwnershipClone) return clone(*child.graph, taken);
  if (child.ownership != cudaGraphChildGraphOwnershipMove) return cudaErrorInvalidValue;
  if (is_any_captured(*child.graph)) return cudaErrorIllegalState;
  if (!child.graph->claim.expired()) return cudaErrorNotSupported;
  taken.reset(child.graph);
  return cudaSuccess;
}

cudaError_t add_any(graph_state& graph, std::span<const edge> after, cudaGraphNodeParams& parameters, node_work work) {
  switch (parameters.type) {
    case cudaGraphNodeTypeMemAlloc:
      return add_allocation(graph, after, parameters.alloc);
    case cudaGraphNodeTypeMemFree:
      return add_free(graph, after, parameters.free.dptr);
    case cudaGraphNodeTypeConditional:
      return add_conditional(graph, after, parameters.conditional);
    case cudaGraphNodeTypeGraph: {
      std::unique_ptr<graph_state> child;
      const cudaError_t status = take_child(graph, parameters.graph, child);
      if (status == cudaSuccess) add_node(graph, after, std::move(work)).adopt(std::move(child));
      return status;
    }
    default:
      add_node(graph, after, std::move(work));
      return cudaSuccess;
  }
}

cudaError_t replace_child(node_state& node, const cudaChildGraphNodeParams& parameters) {
  if (is_any_captured(*node.bodies.front())) return cudaErrorIllegalState;
  if (has_memory_nodes(*node.bodies.front())) return cudaErrorNotSupported;
  std::unique_ptr<graph_state> child;
  if (const cudaError_t refusal = take_child(node.owner, parameters, child)) return refusal;
  delete node.bodies.front();
  node.bodies.clear();
  node.adopt(std::move(child));
  return cudaSuccess;
}

}  // namespace

extern "C" {

cudaError_t cudaGraphAddNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                             const cudaGraphEdgeData* edges, size_t after_count, cudaGraphNodeParams* parameters) {
  node_work work;
  if (const cudaError_t refusal = runtime_call([&] { return make_work(parameters, work); })) return refusal;
  return graph_call(graph, [&](graph_state& state) {
    std::vector<edge> dependencies;
    if (node == nullptr || !read_edges(state, after, edges, after_count, dependencies) ||
        !can_follow(dependencies, parameters->type))
      return cudaErrorInvalidValue;
    const cudaError_t refusal = add_any(state, dependencies, *parameters, std::move(work));
    return refusal != cudaSuccess ? refusal : answer(node, state.nodes.back().get());
  });
}

cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t node, cudaGraphNodeParams* parameters) {
  node_work work;
  if (const cudaError_t refusal = runtime_call([&] { return make_work(parameters, work); })) return refusal;
  return graph_call(node, [&](node_state& state) {
    if (work.index() != state.work.index()) return cudaErrorInvalidValue;
    if (is_memory(work) || parameters->type == cudaGraphNodeTypeConditional) return cudaErrorNotSupported;
    if (parameters->type == cudaGraphNodeTypeGraph) return replace_child(state, parameters->graph);
    const cudaError_t status = inherit_attributes(state.work, work);
    if (status == cudaSuccess) state.work = std::move(work);
    return status;
  });
}

}  // extern "C"
