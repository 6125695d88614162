#include "conditions.hpp"

#include "scheduler/block_scheduler.hpp"
#include "scheduler/watcher.hpp"
#include "weak_table.hpp"

namespace lockstep::detail::cpu {
namespace {

auto& all_conditions() { return weak_table<cudaGraphConditionalHandle, condition>::instance(); }

/// Whether the handle was made for this graph, or for one around it.
bool is_in_reach(const graph_state& graph, const std::shared_ptr<condition>& value) {
  return std::ranges::count(graph.conditions, value) != 0 ||
         (graph.parent != nullptr && is_in_reach(graph.parent->owner, value));
}

bool has_valid_size(const cudaConditionalNodeParams& parameters) {
  if (parameters.type == cudaGraphCondTypeIf) return parameters.size == 1 || parameters.size == 2;
  if (parameters.type == cudaGraphCondTypeWhile) return parameters.size == 1;
  return parameters.type == cudaGraphCondTypeSwitch && parameters.size != 0;
}

bool set_condition(cudaGraphConditionalHandle handle, unsigned value) {
  const unwatched runtime;
  const std::shared_ptr<condition> found = all_conditions().find(handle);
  if (found != nullptr) found->value = value;
  return found != nullptr;
}

}  // namespace

condition::~condition() { all_conditions().remove(handle); }

cudaError_t add_conditional(graph_state& graph, std::span<const edge> after, cudaConditionalNodeParams& parameters) {
  const std::shared_ptr<condition> value = all_conditions().find(parameters.handle);
  if (!is_in_reach(graph, value) || value->has_node || !has_valid_size(parameters)) return cudaErrorInvalidValue;
  value->has_node = true;
  node_state& node = add_node(graph, after, conditional_work{value, parameters.type});
  for (unsigned i = 0; i < parameters.size; ++i) node.adopt(std::make_unique<graph_state>());
  return answer(&parameters.phGraph_out, node.bodies.data());
}

extern "C" void lockstep_set_condition(cudaGraphConditionalHandle handle, unsigned value) {
  if (!set_condition(handle, value) && in_kernel())
    fail_with(cudaErrorIllegalAddress, "cudaGraphSetConditional was given a handle that no graph has");
}

}  // namespace lockstep::detail::cpu

using namespace lockstep::detail::cpu;

extern "C" cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle* handle, cudaGraph_t graph,
                                                        unsigned initial, unsigned flags) {
  return graph_call(graph, [&](graph_state& state) {
    if (handle == nullptr || flags > cudaGraphCondAssignDefault) return cudaErrorInvalidValue;
    static cudaGraphConditionalHandle handles = 0;
    const auto made = std::make_shared<condition>(++handles, flags != 0 ? std::optional(initial) : std::nullopt);
    all_conditions().add(made->handle, made);
    state.conditions.push_back(made);
    return answer(handle, made->handle);
  });
}
