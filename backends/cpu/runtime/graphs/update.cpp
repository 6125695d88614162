// Gives an executable graph other parameters. The limits are a GPU's, so that a program takes the same path here.
#include <queue>
#include <tuple>

#include "executable.hpp"

using namespace lockstep::detail::cpu;

namespace {

bool has_rows(const cudaExtent& extent) { return extent.height > 1 || extent.depth > 1; }

bool can_become(const copy_command& old, const copy_command& fresh) {
  const auto facts = [](const cudaMemcpy3DParms& box) {
    const auto side = [](const cudaPitchedPtr& memory, const cudaPos& at) {
      return std::tuple(memory.ptr, memory.pitch, memory.ysize, at.x, at.y, at.z);
    };
    return std::tuple(side(box.srcPtr, box.srcPos), side(box.dstPtr, box.dstPos), box.extent.width, box.extent.height,
                      box.extent.depth);
  };
  const bool are_plain = !has_rows(old.box.extent) && !has_rows(fresh.box.extent);
  return old.box.kind == fresh.box.kind && (are_plain || facts(old.box) == facts(fresh.box));
}

bool can_become(const set_command& old, const set_command& fresh) {
  const auto shape = [](const set_command& set) {
    return std::tuple(set.memory.pitch, set.extent.width, set.extent.height, set.extent.depth, set.element_bytes);
  };
  return (!has_rows(old.extent) && !has_rows(fresh.extent)) || shape(old) == shape(fresh);
}

cudaGraphExecUpdateResult compare_work(const node_work& old, const node_work& fresh, unsigned long long flags) {
  if (old.index() != fresh.index()) return cudaGraphExecUpdateErrorNodeTypeChanged;
  if (const auto* const before = std::get_if<kernel_work>(&old)) {
    const auto& after = std::get<kernel_work>(fresh);
    const auto priority = [&](const kernel_work& kernel) {
      return (flags & cudaGraphInstantiateFlagUseNodePriority) != 0
                 ? attribute_of(kernel, cudaLaunchAttributePriority).priority
                 : 0;
    };
    if (before->launch.device != after.launch.device) return cudaGraphExecUpdateErrorUnsupportedFunctionChange;
    if (before->launch.config.cooperative != after.launch.config.cooperative || priority(*before) != priority(after))
      return cudaGraphExecUpdateErrorAttributesChanged;
  }
  const auto* const copy = std::get_if<copy_command>(&old);
  const auto* const set = std::get_if<set_command>(&old);
  if ((copy != nullptr && !can_become(*copy, std::get<copy_command>(fresh))) ||
      (set != nullptr && !can_become(*set, std::get<set_command>(fresh))))
    return cudaGraphExecUpdateErrorParametersChanged;
  const auto* const conditional = std::get_if<conditional_work>(&old);
  return conditional != nullptr && conditional->type != std::get<conditional_work>(fresh).type
             ? cudaGraphExecUpdateErrorNotSupported
             : cudaGraphExecUpdateSuccess;
}

/// Pairs the nodes of two plans from their ends backwards, by the order of the edges.
class pairing {
 public:
  explicit pairing(unsigned long long flags) : flags_(flags) {}

  /// Changes nothing, unless all of it can be done.
  cudaError_t update(plan& old, const graph_state& graph) {
    plan fresh;
    cudaGraphInstantiateParams outcome{};
    if (make_plan(graph, fresh, outcome) != cudaSuccess) {
      const bool has_cycle = outcome.result_out == cudaGraphInstantiateInvalidStructure;
      refuse(has_cycle ? cudaGraphExecUpdateErrorTopologyChanged : cudaGraphExecUpdateErrorNotSupported,
             outcome.errNode_out);
      return cudaErrorGraphExecUpdateFailure;
    }
    if (!pair_plans(old, fresh)) return cudaErrorGraphExecUpdateFailure;
    for (const auto& [before, after] : nodes_) before->work = after->work;
    for (const auto& [before, after] : plans_) before->user_objects = after->user_objects;
    return cudaSuccess;
  }

  cudaGraphExecUpdateResultInfo told{};

 private:
  bool refuse(cudaGraphExecUpdateResult result, cudaGraphNode_t node = nullptr, cudaGraphNode_t from = nullptr) {
    told = {result, node, from};
    return false;
  }

  bool pair_plans(plan& old, const plan& fresh) {
    constexpr auto topology = cudaGraphExecUpdateErrorTopologyChanged;
    if (fresh.nodes.size() != old.nodes.size() || fresh.ends.size() < old.ends.size()) return refuse(topology);
    if (fresh.ends.size() > old.ends.size()) return refuse(topology, fresh.nodes[fresh.ends[old.ends.size()]].source);
    plans_.emplace_back(&old, &fresh);

    std::vector<const plan_node*> twins(old.nodes.size());
    std::vector<bool> is_paired(fresh.nodes.size());
    std::queue<std::size_t> open;
    const auto pair = [&](std::size_t before, std::size_t after) {
      if (twins[before] != nullptr || is_paired[after]) return twins[before] == &fresh.nodes[after];
      twins[before] = &fresh.nodes[after];
      is_paired[after] = true;
      open.push(before);
      return true;
    };
    for (std::size_t i = 0; i < old.ends.size(); ++i) pair(old.ends[i], fresh.ends[i]);
    for (; !open.empty(); open.pop()) {
      plan_node& before = old.nodes[open.front()];
      const plan_node& after = *twins[open.front()];
      if (before.after.size() != after.after.size()) return refuse(topology, after.source);
      for (std::size_t i = 0; i < after.after.size(); ++i) {
        if (!pair(before.after[i], after.after[i]))
          return refuse(topology, after.source, fresh.nodes[after.after[i]].source);
      }
      if (!pair_nodes(before, after)) return false;
    }
    return true;
  }

  bool pair_nodes(plan_node& old, const plan_node& fresh) {
    const cudaGraphExecUpdateResult result = compare_work(*old.work, *fresh.work, flags_);
    if (result != cudaGraphExecUpdateSuccess) return refuse(result, fresh.source);
    if (old.bodies.size() != fresh.bodies.size()) return refuse(cudaGraphExecUpdateErrorNotSupported, fresh.source);
    nodes_.emplace_back(&old, &fresh);
    for (std::size_t i = 0; i < old.bodies.size(); ++i) {
      if (!pair_plans(old.bodies[i], fresh.bodies[i])) return false;
    }
    return true;
  }

  unsigned long long flags_;
  std::vector<std::pair<plan_node*, const plan_node*>> nodes_;
  std::vector<std::pair<plan*, const plan*>> plans_;
};

}  // namespace

extern "C" {

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphExecUpdateResultInfo* result) {
  if (result != nullptr) *result = {cudaGraphExecUpdateError, nullptr, nullptr};
  return graph_call(executable, [&](executable_state& state) {
    if (!exists(graph)) return cudaErrorInvalidValue;
    if (graph->parent != nullptr || (!graph->claim.expired() && graph->claim.lock() != state.claimed))
      return cudaErrorNotSupported;
    pairing pairs(state.flags);
    const cudaError_t status = pairs.update(state.whole, *graph);
    if (status == cudaSuccess) state.claim(*graph);
    if (result != nullptr) *result = pairs.told;
    return status;
  });
}

cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                       cudaGraphNodeParams* parameters) {
  const auto work = std::make_shared<node_work>();
  if (const cudaError_t refusal = runtime_call([&] { return make_work(parameters, *work); })) return refusal;
  return graph_call(executable, [&](executable_state& state) {
    plan_node* const found = state.find(node);
    if (found == nullptr || found->work->index() != work->index()) return cudaErrorInvalidValue;
    if (is_memory(*work) || parameters->type == cudaGraphNodeTypeConditional) return cudaErrorNotSupported;
    if (parameters->type == cudaGraphNodeTypeGraph) {
      const graph_state* const child = parameters->graph.graph;
      if (!exists(child)) return cudaErrorInvalidValue;
      return is_unique(*child) ? cudaErrorNotSupported : pairing(state.flags).update(found->bodies.front(), *child);
    }
    if (const cudaError_t refusal = inherit_attributes(*found->work, *work)) return refusal;
    if (compare_work(*found->work, *work, state.flags) != cudaGraphExecUpdateSuccess) return cudaErrorInvalidValue;
    return answer(&found->work, work);
  });
}

}  // extern "C"
