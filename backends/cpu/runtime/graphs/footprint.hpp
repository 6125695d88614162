// Which of the graphs' memory is allocated, and how much of a device's they hold. That changes as calls are made, not
// as work runs.
#pragma once

#include "work.hpp"

namespace lockstep::detail::cpu {

/// The allocations and frees of one launch. Hold `streams_mutex`.
class memory_traffic {
 public:
  /// Takes the launch's work in an order in which it could run.
  void add(const node_work& work);

  /// Says why the launch cannot be, or else reserves its memory and adds the tasks that use that now to `after`.
  cudaError_t reserve(const stream_state& stream, bool frees_first, std::vector<task_ptr>& after) const;

  void commit(const stream_state& stream, const task_ptr& launch) const;

 private:
  struct use {
    bool is_own;            ///< The launch allocates it.
    std::size_t bytes = 0;  ///< What it holds at this point of the launch.
  };

  std::map<std::shared_ptr<graph_memory>, use> uses_;
  per_device<std::size_t> held_{};
  per_device<std::size_t> peak_{};
};

/// For `cudaFreeAsync`, and without a stream for `cudaFree`.
cudaError_t free_graph_memory(void* start, stream_state* stream);

}  // namespace lockstep::detail::cpu
