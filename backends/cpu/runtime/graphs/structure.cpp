// The calls about whole graphs and their edges.
#include <ranges>
#include <set>

#include "graph.hpp"

using namespace lockstep::detail::cpu;

namespace {

/// Without `nodes` it gives the count. Else it fills `*count` places, with nulls after the last.
cudaError_t list_edges(std::span<const edge> edges, cudaGraphNode_t* nodes, cudaGraphEdgeData* data, size_t* count) {
  if (nodes == nullptr) return data != nullptr ? cudaErrorInvalidValue : answer(count, edges.size());
  if (count == nullptr || *count == 0) return cudaErrorInvalidValue;
  edges = edges.first(std::min(*count, edges.size()));
  if (data == nullptr && !std::ranges::all_of(edges, is_plain, &edge::data)) return cudaErrorLossyQuery;
  for (size_t i = 0; i < *count; ++i) {
    const edge each = i < edges.size() ? edges[i] : edge{};
    nodes[i] = each.other;
    if (data != nullptr) data[i] = each.data;
  }
  return answer(count, edges.size());
}

bool are_joined(const node_state& from, const node_state& to) {
  return std::ranges::count(to.dependencies, &from, &edge::other) != 0;
}

void forget(std::vector<edge>& edges, const node_state& other) {
  std::erase_if(edges, [&](const edge& each) { return each.other == &other; });
}

/// Whether they are distinct pairs of the graph's nodes, each of which has an edge or each of which has none.
bool are_pairs(const graph_state& graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to, size_t count,
               bool joined) {
  if (from == nullptr || to == nullptr) return count == 0;
  std::set<std::pair<cudaGraphNode_t, cudaGraphNode_t>> seen;
  return std::ranges::all_of(std::views::iota(size_t{0}, count), [&](size_t i) {
    return belongs_to(graph, from[i]) && belongs_to(graph, to[i]) && from[i] != to[i] &&
           are_joined(*from[i], *to[i]) == joined && seen.emplace(from[i], to[i]).second;
  });
}

/// Why nothing may be taken out of the graph.
cudaError_t check_removal(const graph_state& graph) {
  if (graph.is_captured) return cudaErrorIllegalState;
  return has_memory_nodes(graph) ? cudaErrorNotSupported : cudaSuccess;
}

}  // namespace

extern "C" {

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
  return runtime_call([&] {
    if (graph == nullptr || flags != 0) return cudaErrorInvalidValue;
    const std::lock_guard lock(streams_mutex);
    return answer(graph, new graph_state);
  });
}

cudaError_t cudaGraphClone(cudaGraph_t* copy, cudaGraph_t graph) {
  return graph_call(graph, [&](const graph_state& original) {
    if (copy == nullptr) return cudaErrorInvalidValue;
    std::unique_ptr<graph_state> made;
    const cudaError_t refusal = clone(original, made);
    return refusal != cudaSuccess ? refusal : answer(copy, made.release());
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return graph_call(graph, [](const graph_state& state) {
    if (state.parent != nullptr) return cudaErrorInvalidValue;
    if (is_any_captured(state)) return cudaErrorIllegalState;
    delete &state;
    return cudaSuccess;
  });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return graph_call(graph, [&](const graph_state& state) {
    std::vector<edge> all;
    for (const auto& node : state.nodes) all.push_back({node.get(), {}});
    return list_edges(all, nodes, nullptr, count);
  });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return graph_call(graph, [&](const graph_state& state) {
    std::vector<edge> roots;
    for (const auto& node : std::views::reverse(state.nodes)) {
      if (node->dependencies.empty()) roots.push_back({node.get(), {}});
    }
    return list_edges(roots, nodes, nullptr, count);
  });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to, cudaGraphEdgeData* edges,
                              size_t* count) {
  return graph_call(graph, [&](const graph_state& state) {
    if (count == nullptr || (from == nullptr) != (to == nullptr)) return cudaErrorInvalidValue;
    std::vector<edge> starts;
    std::vector<edge> ends;
    for (const auto& node : state.nodes) {
      starts.insert(starts.end(), node->dependents.size(), {node.get(), {}});
      ends.insert(ends.end(), node->dependents.begin(), node->dependents.end());
    }
    size_t room = *count;
    const cudaError_t refusal = list_edges(ends, to, edges, count);
    return refusal != cudaSuccess ? refusal : list_edges(starts, from, nullptr, &room);
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                     const cudaGraphEdgeData* edges, size_t count) {
  return graph_call(graph, [&](const graph_state& state) {
    if (!are_pairs(state, from, to, count, false)) return cudaErrorInvalidValue;
    for (size_t i = 0; i < count && edges != nullptr; ++i) {
      if (!can_join(type_of(from[i]->work), type_of(to[i]->work), edges[i])) return cudaErrorInvalidValue;
    }
    for (size_t i = 0; i < count; ++i) join(*from[i], *to[i], edges != nullptr ? edges[i] : cudaGraphEdgeData{});
    return cudaSuccess;
  });
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                        const cudaGraphEdgeData* /*edges*/, size_t count) {
  return graph_call(graph, [&](const graph_state& state) {
    if (!are_pairs(state, from, to, count, true)) return cudaErrorInvalidValue;
    if (const cudaError_t refusal = check_removal(state)) return refusal;
    for (size_t i = 0; i < count; ++i) {
      forget(from[i]->dependents, *to[i]);
      forget(to[i]->dependencies, *from[i]);
    }
    return cudaSuccess;
  });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* nodes, cudaGraphEdgeData* edges,
                                         size_t* count) {
  return graph_call(node, [&](const node_state& state) { return list_edges(state.dependencies, nodes, edges, count); });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* nodes, cudaGraphEdgeData* edges,
                                           size_t* count) {
  return graph_call(node, [&](const node_state& state) { return list_edges(state.dependents, nodes, edges, count); });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t* found, cudaGraphNode_t node, cudaGraph_t copy) {
  return graph_call(node, [&](const node_state& original) {
    if (!exists(copy)) return cudaErrorInvalidValue;
    const auto twin = std::ranges::find(copy->nodes, original.id, &node_state::cloned_from);
    return twin != copy->nodes.end() ? answer(found, twin->get()) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
  return graph_call(node, [&](const node_state& state) { return answer(type, type_of(state.work)); });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) {
  return graph_call(node, [&](const node_state& state) {
    if (const cudaError_t refusal = check_removal(state.owner)) return refusal;
    if (std::ranges::any_of(state.bodies, [](const graph_state* body) { return is_any_captured(*body); }))
      return cudaErrorIllegalState;
    for (const edge& each : state.dependencies) forget(each.other->dependents, state);
    for (const edge& each : state.dependents) forget(each.other->dependencies, state);
    auto& nodes = state.owner.nodes;
    nodes.erase(std::ranges::find(nodes, node, [](const auto& each) { return each.get(); }));
    return cudaSuccess;
  });
}

}  // extern "C"
