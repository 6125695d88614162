#include "executable.hpp"

#include <queue>

#include <lockstep/cpu/unsupported.hpp>

#include "capture.hpp"
#include "conditions.hpp"

using namespace lockstep::detail::cpu;

namespace {

/// Keeps to the order in which the nodes were added, as far as it can. It leaves out those on a cycle, or after one.
std::vector<std::size_t> order_of(const graph_state& graph,
                                  const std::unordered_map<const node_state*, std::size_t>& indices) {
  std::vector<std::size_t> order;
  std::vector<std::size_t> awaited;
  std::priority_queue<std::size_t, std::vector<std::size_t>, std::greater<>> ready;
  for (const auto& node : graph.nodes) {
    if (node->dependencies.empty()) ready.push(awaited.size());
    awaited.push_back(node->dependencies.size());
  }
  while (!ready.empty()) {
    order.push_back(ready.top());
    ready.pop();
    for (const edge& each : graph.nodes[order.back()]->dependents) {
      if (const std::size_t next = indices.at(each.other); --awaited[next] == 0) ready.push(next);
    }
  }
  return order;
}

bool is_conditional(const graph_state& graph) {
  return graph.parent != nullptr &&
         (type_of(graph.parent->work) == cudaGraphNodeTypeConditional || is_conditional(graph.parent->owner));
}

bool may_be_conditional(const node_work& work) {
  const cudaGraphNodeType type = type_of(work);
  return !is_memory(work) && type != cudaGraphNodeTypeHost && type != cudaGraphNodeTypeEventRecord &&
         type != cudaGraphNodeTypeWaitEvent;
}

void index_nodes(plan& part, std::unordered_map<std::uint64_t, plan_node*>& by_source) {
  for (plan_node& node : part.nodes) {
    by_source.emplace(node.source_id, &node);
    for (plan& body : node.bodies) index_nodes(body, by_source);
  }
}

cudaError_t instantiate(cudaGraphExec_t* executable, cudaGraph_t graph, cudaGraphInstantiateParams& outcome) {
  outcome.errNode_out = nullptr;
  outcome.result_out = cudaGraphInstantiateError;
  if (const cudaError_t refusal = runtime_call(check_unsafe_call)) return refusal;
  return graph_call(graph, [&](graph_state& source) {
    if (executable == nullptr || outcome.flags >= 2 * cudaGraphInstantiateFlagUseNodePriority)
      return cudaErrorInvalidValue;
    if ((outcome.flags & cudaGraphInstantiateFlagDeviceLaunch) != 0) {
      reach_lacking(
          "graphs that kernels launch or update (cudaGraphInstantiateFlagDeviceLaunch) are not supported on the CPU");
      return cudaErrorNotSupported;
    }
    if (source.parent != nullptr || !source.claim.expired()) return cudaErrorNotSupported;
    auto made = std::make_unique<executable_state>();
    if (const cudaError_t refusal = make_plan(source, made->whole, outcome)) return refusal;
    made->flags = outcome.flags;
    made->claim(source);
    index_nodes(made->whole, made->by_source);
    outcome.result_out = cudaGraphInstantiateSuccess;
    return answer(executable, made.release());
  });
}

template <class Call>
cudaError_t switch_call(cudaGraphExec_t executable, cudaGraphNode_t node, Call call) {
  return graph_call(executable, [&](executable_state& state) {
    plan_node* const found = state.find(node);
    return found != nullptr && type_of(*found->work) <= cudaGraphNodeTypeMemset ? call(found->is_enabled)
                                                                                : cudaErrorInvalidValue;
  });
}

}  // namespace

cudaError_t lockstep::detail::cpu::make_plan(const graph_state& graph, plan& made,
                                             cudaGraphInstantiateParams& outcome) {
  const auto refuse = [&](cudaGraphInstantiateResult result, cudaGraphNode_t node) {
    outcome.result_out = result;
    outcome.errNode_out = node;
    return cudaErrorInvalidValue;
  };
  std::unordered_map<const node_state*, std::size_t> indices;
  for (const auto& node : graph.nodes) indices.emplace(node.get(), indices.size());
  made.order = order_of(graph, indices);
  if (made.order.size() != graph.nodes.size()) return refuse(cudaGraphInstantiateInvalidStructure, nullptr);
  if (!std::ranges::all_of(graph.conditions, &condition::has_node))
    return refuse(cudaGraphInstantiateConditionalHandleUnused, nullptr);

  for (const auto& node : graph.nodes) {
    if (is_conditional(graph) && !may_be_conditional(node->work))
      return refuse(cudaGraphInstantiateNodeOperationNotSupported, node.get());
    const auto work = std::make_shared<node_work>(node->work);
    if (const cudaError_t refusal = detach(*work)) return refusal;
    if (node->dependents.empty()) made.ends.push_back(made.nodes.size());
    plan_node& copy = made.nodes.emplace_back(plan_node{node.get(), node->id, work, {}, {}});
    for (const edge& each : node->dependencies) copy.after.push_back(indices.at(each.other));
    for (const graph_state* body : node->bodies) {
      if (const cudaError_t refusal = make_plan(*body, copy.bodies.emplace_back(), outcome)) return refusal;
    }
  }
  std::ranges::reverse(made.ends);
  for (const auto& entry : graph.user_objects) made.user_objects.push_back(entry.second.object);
  return cudaSuccess;
}

plan_node* CUgraphExec_st::find(cudaGraphNode_t node) {
  const auto found = node_state::exists(node) ? by_source.find(node->id) : by_source.end();
  return found != by_source.end() ? found->second : nullptr;
}

void CUgraphExec_st::claim(graph_state& graph) {
  claimed = is_unique(graph) ? std::make_shared<bool>() : nullptr;
  graph.claim = claimed;
}

extern "C" {

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long flags) {
  if ((flags & cudaGraphInstantiateFlagUpload) != 0) return report(cudaErrorInvalidValue);
  cudaGraphInstantiateParams outcome{flags, nullptr, nullptr, cudaGraphInstantiateError};
  return instantiate(executable, graph, outcome);
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long flags) {
  return cudaGraphInstantiate(executable, graph, flags);
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t* executable, cudaGraph_t graph,
                                           cudaGraphInstantiateParams* parameters) {
  return parameters != nullptr ? instantiate(executable, graph, *parameters) : report(cudaErrorInvalidValue);
}

// A GPU tells no other flag that the CPU takes.
cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t executable, unsigned long long* flags) {
  return graph_call(executable, [&](const executable_state& state) {
    return answer(flags, state.flags & cudaGraphInstantiateFlagAutoFreeOnLaunch);
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
  if (const cudaError_t refusal = runtime_call(check_unsafe_call)) return refusal;
  return graph_call(executable, [](const executable_state& state) {
    delete &state;
    return cudaSuccess;
  });
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned enabled) {
  return switch_call(executable, node, [&](bool& is_enabled) { return answer(&is_enabled, enabled != 0); });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned* enabled) {
  return switch_call(executable, node, [&](bool is_enabled) { return answer(enabled, is_enabled ? 1U : 0U); });
}

}  // extern "C"
