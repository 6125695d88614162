#include "graph.hpp"

#include <unordered_map>

#include "conditions.hpp"

using namespace lockstep::detail::cpu;

CUgraphNode_st::~CUgraphNode_st() {
  if (const auto* const conditional = std::get_if<conditional_work>(&work)) conditional->value->has_node = false;
  for (const graph_state* body : bodies) delete body;
}

void CUgraphNode_st::adopt(std::unique_ptr<graph_state> body) {
  body->parent = this;
  bodies.push_back(body.release());
}

namespace lockstep::detail::cpu {

bool has_memory_nodes(const graph_state& graph) {
  return any_node(graph, [](const node_state& node) { return is_memory(node.work); });
}

bool is_unique(const graph_state& graph) {
  return any_node(graph, [](const node_state& node) {
    return is_memory(node.work) || std::holds_alternative<conditional_work>(node.work);
  });
}

bool is_any_captured(const graph_state& graph) {
  return graph.is_captured || any_node(graph, [](const node_state& node) {
           return std::ranges::any_of(node.bodies, &graph_state::is_captured);
         });
}

bool is_within(const graph_state& inner, const graph_state& outer) {
  return &inner == &outer || (inner.parent != nullptr && is_within(inner.parent->owner, outer));
}

bool is_plain(const cudaGraphEdgeData& data) { return (data.from_port | data.to_port | data.type) == 0; }

bool can_join(cudaGraphNodeType from, cudaGraphNodeType to, const cudaGraphEdgeData& data) {
  if (data.to_port != 0 || std::ranges::count(data.reserved, 0) != std::ssize(data.reserved)) return false;
  if (is_plain(data)) return true;
  if (from != cudaGraphNodeTypeKernel) return false;
  if (data.type == cudaGraphDependencyTypeDefault) return data.from_port == cudaGraphKernelNodePortLaunchCompletion;
  return data.type == cudaGraphDependencyTypeProgrammatic && to == cudaGraphNodeTypeKernel &&
         (data.from_port == cudaGraphKernelNodePortProgrammatic ||
          data.from_port == cudaGraphKernelNodePortLaunchCompletion);
}

void join(node_state& from, node_state& to, const cudaGraphEdgeData& data) {
  from.dependents.push_back({&to, data});
  to.dependencies.push_back({&from, data});
}

bool read_edges(const graph_state& graph, const cudaGraphNode_t* nodes, const cudaGraphEdgeData* data, size_t count,
                std::vector<edge>& edges) {
  if (nodes == nullptr) return count == 0;
  std::unordered_set<cudaGraphNode_t> seen;
  for (size_t i = 0; i < count; ++i) {
    if (!belongs_to(graph, nodes[i]) || !seen.insert(nodes[i]).second) return false;
    edges.push_back({nodes[i], data != nullptr ? data[i] : cudaGraphEdgeData{}});
  }
  return true;
}

bool can_follow(std::span<const edge> after, cudaGraphNodeType type) {
  return std::ranges::all_of(after,
                             [&](const edge& each) { return can_join(type_of(each.other->work), type, each.data); });
}

node_state& add_node(graph_state& graph, std::span<const edge> after, node_work work) {
  node_state& node = *graph.nodes.emplace_back(std::make_unique<node_state>(graph, std::move(work)));
  for (const edge& each : after) join(*each.other, node, each.data);
  return node;
}

std::unordered_set<const node_state*> ancestry_of(std::span<const edge> nodes) {
  std::unordered_set<const node_state*> found;
  for (std::vector<edge> open(nodes.begin(), nodes.end()); !open.empty();) {
    const node_state* const next = open.back().other;
    open.pop_back();
    if (found.insert(next).second) open.insert(open.end(), next->dependencies.begin(), next->dependencies.end());
  }
  return found;
}

cudaError_t clone(const graph_state& graph, std::unique_ptr<graph_state>& made) {
  if (is_unique(graph)) return cudaErrorNotSupported;
  made = std::make_unique<graph_state>();
  made->user_objects = graph.user_objects;
  std::unordered_map<const node_state*, node_state*> copies;
  for (const auto& node : graph.nodes) {
    node_state& copy = *(copies[node.get()] = &add_node(*made, {}, node->work));
    copy.cloned_from = node->id;
    if (const cudaError_t refusal = detach(copy.work)) return refusal;
    for (const graph_state* body : node->bodies) {
      std::unique_ptr<graph_state> inner;
      if (const cudaError_t refusal = clone(*body, inner)) return refusal;
      copy.adopt(std::move(inner));
    }
  }
  for (const auto& node : graph.nodes) {
    node_state& copy = *copies.at(node.get());
    for (const edge& each : node->dependencies) copy.dependencies.push_back({copies.at(each.other), each.data});
    for (const edge& each : node->dependents) copy.dependents.push_back({copies.at(each.other), each.data});
  }
  return cudaSuccess;
}

}  // namespace lockstep::detail::cpu
