// The memory that graphs allocate.
#pragma once

#include "graph.hpp"

namespace lockstep::detail::cpu {

/// Addresses that stay the same in each launch. They take pages only as they are used.
struct graph_memory {
  graph_memory(void* address, std::size_t size, std::uint64_t graph) : start(address), bytes(size), owner(graph) {}
  graph_memory(const graph_memory&) = delete;
  graph_memory& operator=(const graph_memory&) = delete;
  ~graph_memory();

  /// Lets the system take the pages back when it needs them. What they hold is lost.
  void offer_pages() const;

  void* const start;
  const std::size_t bytes;
  const int device = current_device();
  const std::uint64_t owner;  ///< The graph that allocates it.

  // `streams_mutex` guards these.
  std::uint64_t freeing_node = 0;             ///< In the owner, for the latest of the allocations that share it.
  std::vector<std::uint64_t> freeing_graphs;  ///< Others than the owner.
  std::shared_ptr<graph_memory> live;         ///< Itself, from a launch that leaves it allocated until it is freed.
  task_ptr last_use;
};

cudaError_t add_allocation(graph_state& graph, std::span<const edge> after, cudaMemAllocNodeParamsV2& parameters);
cudaError_t add_free(graph_state& graph, std::span<const edge> after, void* start);

/// Null unless some begins there.
std::shared_ptr<graph_memory> find_graph_memory(void* start);

}  // namespace lockstep::detail::cpu
