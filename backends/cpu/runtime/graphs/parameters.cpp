// The calls that tell a node's parameters, and those about a kernel's attributes.
#include <lockstep/cpu/unsupported.hpp>

#include "graph.hpp"
#include "memory_nodes.hpp"

using namespace lockstep::detail::cpu;

namespace {

bool is_node_attribute(cudaLaunchAttributeID which) {
  constexpr std::array all{cudaLaunchAttributeAccessPolicyWindow,
                           cudaLaunchAttributeCooperative,
                           cudaLaunchAttributeClusterDimension,
                           cudaLaunchAttributeClusterSchedulingPolicyPreference,
                           cudaLaunchAttributePriority,
                           cudaLaunchAttributeMemSyncDomainMap,
                           cudaLaunchAttributeMemSyncDomain,
                           cudaLaunchAttributeDeviceUpdatableKernelNode,
                           cudaLaunchAttributePreferredSharedMemoryCarveout};
  return std::ranges::count(all, which) != 0;
}

cudaError_t lacking(const char* words) {
  reach_lacking(words);
  return cudaErrorNotSupported;
}

cudaError_t set_cooperative(kernel_work& kernel, bool cooperative) {
  kernel_command trial = kernel.launch;
  trial.config.cooperative = cooperative;
  const cudaError_t status = renew(trial);
  if (status == cudaSuccess) kernel.launch.config.cooperative = cooperative;
  return status;
}

}  // namespace

extern "C" {

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams* parameters) {
  return work_call<kernel_work>(node, [&](kernel_work& kernel) {
    kernel_command& launch = kernel.launch;
    if (launch.handle == nullptr)
      return lacking("cudaGraphKernelNodeGetParams is not supported for a kernel of host loops or of cuBLAS");
    if (const cudaError_t refusal = kernel.is_exposed ? cudaSuccess : renew(launch)) return refusal;
    kernel.is_exposed = true;
    return answer(parameters,
                  cudaKernelNodeParams{const_cast<void*>(launch.handle), launch.config.grid, launch.config.block,
                                       static_cast<unsigned>(launch.config.shared_bytes), launch.arguments, nullptr});
  });
}

cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID attribute,
                                            cudaLaunchAttributeValue* value) {
  return work_call<kernel_work>(node, [&](const kernel_work& kernel) {
    return is_node_attribute(attribute) ? answer(value, attribute_of(kernel, attribute)) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID attribute,
                                            const cudaLaunchAttributeValue* value) {
  return work_call<kernel_work>(node, [&](kernel_work& kernel) {
    if (value == nullptr || !is_node_attribute(attribute)) return cudaErrorInvalidValue;
    if (attribute == cudaLaunchAttributeCooperative) return set_cooperative(kernel, value->cooperative != 0);
    if (attribute == cudaLaunchAttributeClusterDimension &&
        std::max({value->clusterDim.x, value->clusterDim.y, value->clusterDim.z}) > 1)
      return lacking("thread block clusters are not supported on the CPU");
    if (attribute == cudaLaunchAttributeDeviceUpdatableKernelNode &&
        value->deviceUpdatableKernelNode.deviceUpdatable != 0)
      return lacking("graphs that kernels launch or update are not supported on the CPU");
    return answer(&kernel.attributes[attribute], *value);
  });
}

cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t to, cudaGraphNode_t from) {
  return work_call<kernel_work>(to, [&](kernel_work& kernel) {
    const auto* const source = exists(from) ? std::get_if<kernel_work>(&from->work) : nullptr;
    if (source == nullptr) return cudaErrorInvalidValue;
    const cudaError_t refusal = set_cooperative(kernel, source->launch.config.cooperative);
    return refusal != cudaSuccess ? refusal : answer(&kernel.attributes, source->attributes);
  });
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, cudaMemcpy3DParms* parameters) {
  return work_call<copy_command>(node, [&](const copy_command& copy) {
    return answer(parameters, copy.with_arrays != nullptr ? *copy.with_arrays : copy.box);
  });
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, cudaMemsetParams* parameters) {
  return work_call<set_command>(node, [&](const set_command& set) {
    const size_t rows = set.extent.height * set.extent.depth;
    return answer(parameters, cudaMemsetParams{set.memory.ptr, rows > 1 ? set.memory.pitch : 0, set.value,
                                               set.element_bytes, set.extent.width / set.element_bytes, rows});
  });
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, cudaHostNodeParams* parameters) {
  return work_call<host_command>(
      node, [&](const host_command& host) { return answer(parameters, cudaHostNodeParams{host.function, host.data}); });
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t* child) {
  return work_call<child_work>(node, [&](child_work /*work*/) { return answer(child, node->bodies.front()); });
}

cudaError_t cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t node, cudaEvent_t* event) {
  return work_call<record_work>(node, [&](const record_work& work) { return answer(event, work.event.get()); });
}

cudaError_t cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t node, cudaEvent_t* event) {
  return work_call<wait_work>(node, [&](const wait_work& work) { return answer(event, work.event.get()); });
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node, cudaMemAllocNodeParams* parameters) {
  return work_call<allocation_work>(node, [&](const allocation_work& work) {
    return answer(parameters, cudaMemAllocNodeParams{work.properties, work.accesses.data(), work.accesses.size(),
                                                     work.bytes, work.memory->start});
  });
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void* memory) {
  return work_call<free_work>(
      node, [&](const free_work& work) { return answer(static_cast<void**>(memory), work.memory->start); });
}

}  // extern "C"
