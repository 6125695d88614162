// What a node of a graph does.
#pragma once

#include <map>
#include <memory>
#include <utility>
#include <variant>
#include <vector>

#include "streams/stream.hpp"

namespace lockstep::detail::cpu {

struct condition;
struct graph_memory;

struct empty_work {};

struct kernel_work {
  kernel_command launch;
  std::map<cudaLaunchAttributeID, cudaLaunchAttributeValue> attributes = {};
  bool is_exposed = false;  ///< The program has the addresses of the arguments, and may write to them.
};

/// The node has the graph.
struct child_work {};

struct record_work {
  std::shared_ptr<event_state> event;
};

struct wait_work {
  std::shared_ptr<event_state> event;
};

struct allocation_work {
  std::shared_ptr<graph_memory> memory;
  std::size_t bytes;
  cudaMemPoolProps properties;
  std::vector<cudaMemAccessDesc> accesses;
};

struct free_work {
  std::shared_ptr<graph_memory> memory;
};

/// The node has the bodies.
struct conditional_work {
  std::shared_ptr<condition> value;
  cudaGraphConditionalNodeType type;
};

using node_work = std::variant<empty_work, kernel_work, copy_command, set_command, host_command, child_work,
                               record_work, wait_work, allocation_work, free_work, conditional_work>;

cudaGraphNodeType type_of(const node_work& work);

inline bool is_memory(const node_work& work) {
  return std::holds_alternative<allocation_work>(work) || std::holds_alternative<free_work>(work);
}

/// Checks what needs no graph. The work of children, memory and conditions is left blank. Do not hold `streams_mutex`.
cudaError_t make_work(const cudaGraphNodeParams* parameters, node_work& made);

/// Gives the launch a copy of its arguments that no other has, and checks it again.
cudaError_t renew(kernel_command& launch);

/// Makes a copy of a node's work independent of what the program later writes to that node's arguments.
cudaError_t detach(node_work& copy);

/// What a kernel keeps when it gets other parameters.
cudaError_t inherit_attributes(const node_work& old, node_work& fresh);

/// A kernel's attribute, which is all zeros until it is set.
cudaLaunchAttributeValue attribute_of(const kernel_work& kernel, cudaLaunchAttributeID which);

/// Makes another device the current one for a while.
class on_device {
 public:
  explicit on_device(int device) { set_current_device(device); }
  on_device(const on_device&) = delete;
  on_device& operator=(const on_device&) = delete;
  ~on_device() { set_current_device(former_); }

 private:
  int former_ = current_device();
};

}  // namespace lockstep::detail::cpu
