// Graphs and their nodes, as the program builds them. `streams_mutex` guards all of them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_set>

#include <lockstep/cpu/api/graphs.h>

#include "api/lasting.hpp"
#include "work.hpp"

namespace lockstep::detail::cpu {

using graph_state = CUgraph_st;
using node_state = CUgraphNode_st;

/// One end's view of an edge.
struct edge {
  node_state* other;
  cudaGraphEdgeData data;
};

/// Gives each `Object` a number that is never used again, and tells a stale or made-up handle from a good one.
template <class Object>
class known {
 public:
  known() { living().insert(this); }
  known(const known&) = delete;
  known& operator=(const known&) = delete;
  ~known() { living().erase(this); }

  static bool exists(const Object* handle) { return living().contains(handle); }

  const std::uint64_t id = ++count;

 private:
  static auto& living() { return lasting<std::unordered_set<const known*>>(); }

  static inline std::uint64_t count = 0;
};

}  // namespace lockstep::detail::cpu

struct CUgraphNode_st : lockstep::detail::cpu::known<CUgraphNode_st> {
  CUgraphNode_st(CUgraph_st& graph, lockstep::detail::cpu::node_work what) : owner(graph), work(std::move(what)) {}
  ~CUgraphNode_st();

  /// Takes the graph as its child, or as its next body.
  void adopt(std::unique_ptr<CUgraph_st> body);

  CUgraph_st& owner;
  lockstep::detail::cpu::node_work work;
  std::vector<lockstep::detail::cpu::edge> dependencies;
  std::vector<lockstep::detail::cpu::edge> dependents;
  std::vector<CUgraph_st*> bodies;  ///< It owns them. The program gets this array.
  std::uint64_t cloned_from = 0;
};

/// One without a parent belongs to the program.
struct CUgraph_st : lockstep::detail::cpu::known<CUgraph_st> {
  struct references {
    std::shared_ptr<CUuserObject_st> object;
    std::uint64_t count = 0;
  };

  std::vector<std::unique_ptr<CUgraphNode_st>> nodes;
  CUgraphNode_st* parent = nullptr;
  bool is_captured = false;
  std::vector<std::shared_ptr<lockstep::detail::cpu::condition>> conditions;
  std::map<cudaUserObject_t, references> user_objects;
  std::weak_ptr<const void> claim;  ///< An executable graph's, where there may be only one.
};

namespace lockstep::detail::cpu {

template <class Object>
bool exists(const Object* handle) {
  return Object::exists(handle);
}

/// The frame of a runtime call about a graph, a node or an executable graph.
template <class Object, class Call>
cudaError_t graph_call(Object* handle, Call call) {
  return runtime_call([&] {
    const std::lock_guard lock(streams_mutex);
    return exists(handle) ? call(*handle) : cudaErrorInvalidValue;
  });
}

/// The same for a node that must have `Work`.
template <class Work, class Call>
cudaError_t work_call(cudaGraphNode_t handle, Call call) {
  return graph_call(handle, [&](node_state& node) {
    auto* const work = std::get_if<Work>(&node.work);
    return work != nullptr ? call(*work) : cudaErrorInvalidValue;
  });
}

/// Whether a node of the graph, or of one inside it, passes the test.
template <class Test>
bool any_node(const graph_state& graph, const Test& test) {
  return std::ranges::any_of(graph.nodes, [&](const std::unique_ptr<node_state>& node) {
    return test(*node) || std::ranges::any_of(node->bodies, [&](graph_state* body) { return any_node(*body, test); });
  });
}

bool has_memory_nodes(const graph_state& graph);

/// With memory or conditional nodes, a graph has state of its own: it has no clones, and one executable at a time.
bool is_unique(const graph_state& graph);

/// Whether a stream is being captured into the graph, or into one inside it.
bool is_any_captured(const graph_state& graph);

/// Whether `inner` is `outer`, or lies inside it.
bool is_within(const graph_state& inner, const graph_state& outer);

inline bool belongs_to(const graph_state& graph, const node_state* node) {
  return exists(node) && &node->owner == &graph;
}

bool is_plain(const cudaGraphEdgeData& data);
bool can_join(cudaGraphNodeType from, cudaGraphNodeType to, const cudaGraphEdgeData& data);
void join(node_state& from, node_state& to, const cudaGraphEdgeData& data);

/// Reads a call's list of dependencies. False unless they are distinct nodes of the graph.
bool read_edges(const graph_state& graph, const cudaGraphNode_t* nodes, const cudaGraphEdgeData* data, size_t count,
                std::vector<edge>& edges);

/// Whether a new node of that type may come after these.
bool can_follow(std::span<const edge> after, cudaGraphNodeType type);

node_state& add_node(graph_state& graph, std::span<const edge> after, node_work work);

/// These nodes, and all that they come after.
std::unordered_set<const node_state*> ancestry_of(std::span<const edge> nodes);

cudaError_t clone(const graph_state& graph, std::unique_ptr<graph_state>& made);

}  // namespace lockstep::detail::cpu
