// The driver's graphs, which are the runtime's.
#include "same_calls.hpp"
#include "textures/arrays.hpp"

using namespace lockstep::detail::cpu;

LOCKSTEP_SAME_CALL(StreamBeginCapture);
LOCKSTEP_SAME_CALL(StreamBeginCaptureToGraph);
LOCKSTEP_SAME_CALL(StreamEndCapture);
LOCKSTEP_SAME_CALL(StreamGetCaptureInfo);
LOCKSTEP_SAME_CALL(StreamUpdateCaptureDependencies);
LOCKSTEP_SAME_CALL(GraphCreate);
LOCKSTEP_SAME_CALL(GraphClone);
LOCKSTEP_SAME_CALL(GraphDestroy);
LOCKSTEP_SAME_CALL(GraphDebugDotPrint);
LOCKSTEP_SAME_CALL(GraphGetNodes);
LOCKSTEP_SAME_CALL(GraphGetRootNodes);
LOCKSTEP_SAME_CALL(GraphGetEdges);
LOCKSTEP_SAME_CALL(GraphAddDependencies);
LOCKSTEP_SAME_CALL(GraphRemoveDependencies);
LOCKSTEP_SAME_CALL(GraphNodeGetDependencies);
LOCKSTEP_SAME_CALL(GraphNodeGetDependentNodes);
LOCKSTEP_SAME_CALL(GraphNodeFindInClone);
LOCKSTEP_SAME_CALL(GraphNodeGetType);
LOCKSTEP_SAME_CALL(GraphDestroyNode);
LOCKSTEP_SAME_CALL(GraphInstantiateWithFlags);
LOCKSTEP_SAME_CALL(GraphInstantiateWithParams);
LOCKSTEP_SAME_CALL(GraphUpload);
LOCKSTEP_SAME_CALL(GraphLaunch);
LOCKSTEP_SAME_CALL(GraphExecGetFlags);
LOCKSTEP_SAME_CALL(GraphExecUpdate);
LOCKSTEP_SAME_CALL(GraphExecDestroy);
LOCKSTEP_SAME_CALL(GraphNodeSetEnabled);
LOCKSTEP_SAME_CALL(GraphNodeGetEnabled);
LOCKSTEP_SAME_CALL(GraphAddEmptyNode);
LOCKSTEP_SAME_CALL(GraphKernelNodeGetAttribute);
LOCKSTEP_SAME_CALL(GraphKernelNodeSetAttribute);
LOCKSTEP_SAME_CALL(GraphKernelNodeCopyAttributes);
LOCKSTEP_SAME_CALL(GraphMemsetNodeGetParams);
LOCKSTEP_SAME_CALL(GraphMemsetNodeSetParams);
LOCKSTEP_SAME_CALL(GraphAddHostNode);
LOCKSTEP_SAME_CALL(GraphHostNodeGetParams);
LOCKSTEP_SAME_CALL(GraphHostNodeSetParams);
LOCKSTEP_SAME_CALL(GraphExecHostNodeSetParams);
LOCKSTEP_SAME_CALL(GraphAddChildGraphNode);
LOCKSTEP_SAME_CALL(GraphChildGraphNodeGetGraph);
LOCKSTEP_SAME_CALL(GraphExecChildGraphNodeSetParams);
LOCKSTEP_SAME_CALL(GraphAddEventRecordNode);
LOCKSTEP_SAME_CALL(GraphEventRecordNodeGetEvent);
LOCKSTEP_SAME_CALL(GraphEventRecordNodeSetEvent);
LOCKSTEP_SAME_CALL(GraphExecEventRecordNodeSetEvent);
LOCKSTEP_SAME_CALL(GraphAddEventWaitNode);
LOCKSTEP_SAME_CALL(GraphEventWaitNodeGetEvent);
LOCKSTEP_SAME_CALL(GraphEventWaitNodeSetEvent);
LOCKSTEP_SAME_CALL(GraphExecEventWaitNodeSetEvent);
LOCKSTEP_SAME_CALL(GraphAddMemAllocNode);
LOCKSTEP_SAME_CALL(GraphMemAllocNodeGetParams);
LOCKSTEP_SAME_CALL(GraphAddMemFreeNode);
LOCKSTEP_SAME_CALL(GraphMemFreeNodeGetParams);
LOCKSTEP_SAME_CALL(DeviceGraphMemTrim);
LOCKSTEP_SAME_CALL(DeviceGetGraphMemAttribute);
LOCKSTEP_SAME_CALL(DeviceSetGraphMemAttribute);
LOCKSTEP_SAME_CALL(UserObjectCreate);
LOCKSTEP_SAME_CALL(UserObjectRetain);
LOCKSTEP_SAME_CALL(UserObjectRelease);
LOCKSTEP_SAME_CALL(GraphRetainUserObject);
LOCKSTEP_SAME_CALL(GraphReleaseUserObject);

namespace {

/// The driver's description begins as the runtime's, and may name a library's kernel in place of a function.
template <class Runtimes, class Drivers>
Runtimes kernel_of(const Drivers& given) {
  void* const function = given.func != nullptr ? static_cast<void*>(given.func) : given.kern;
  return {function,
          {given.gridDimX, given.gridDimY, given.gridDimZ},
          {given.blockDimX, given.blockDimY, given.blockDimZ},
          given.sharedMemBytes,
          given.kernelParams,
          given.extra};
}

template <class Call>
CUresult with_kernel(const CUDA_KERNEL_NODE_PARAMS* given, Call call) {
  return driver_call(
      [&] { return given == nullptr ? cudaErrorInvalidValue : call(kernel_of<cudaKernelNodeParams>(*given)); });
}

template <class Call>
CUresult with_copy(const CUDA_MEMCPY3D* given, CUcontext context, Call call) {
  return call_in(context, [&] {
    cudaMemcpy3DParms box{};
    const cudaError_t refusal = as_box(given, box);
    return refusal != cudaSuccess ? refusal : call(box);
  });
}

/// The other types of node have the same parameters in both APIs. Some of those are results.
template <class Call>
CUresult with_parameters(CUgraphNodeParams* given, Call call) {
  return driver_call([&] {
    if (given == nullptr) return cudaErrorInvalidValue;
    if (given->type != CU_GRAPH_NODE_TYPE_KERNEL && given->type != CU_GRAPH_NODE_TYPE_MEMCPY)
      return call(same_as<cudaGraphNodeParams>(given));
    cudaGraphNodeParams made{};
    made.type = static_cast<cudaGraphNodeType>(given->type);
    if (given->type == CU_GRAPH_NODE_TYPE_KERNEL) made.kernel = kernel_of<cudaKernelNodeParamsV2>(given->kernel);
    const cudaError_t refusal = given->type == CU_GRAPH_NODE_TYPE_MEMCPY
                                    ? as_box(&given->memcpy.copyParams, made.memcpy.copyParams)
                                    : cudaSuccess;
    return refusal != cudaSuccess ? refusal : call(&made);
  });
}

}  // namespace

extern "C" {

CUresult cuGraphAddKernelNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* after, size_t count,
                              const CUDA_KERNEL_NODE_PARAMS* given) {
  return with_kernel(given, [&](const cudaKernelNodeParams& kernel) {
    return cudaGraphAddKernelNode(node, graph, after, count, &kernel);
  });
}

CUresult cuGraphKernelNodeSetParams(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS* given) {
  return with_kernel(given,
                     [&](const cudaKernelNodeParams& kernel) { return cudaGraphKernelNodeSetParams(node, &kernel); });
}

CUresult cuGraphExecKernelNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_KERNEL_NODE_PARAMS* given) {
  return with_kernel(given, [&](const cudaKernelNodeParams& kernel) {
    return cudaGraphExecKernelNodeSetParams(executable, node, &kernel);
  });
}

CUresult cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS* out) {
  return driver_call([&] {
    cudaKernelNodeParams known{};
    if (const cudaError_t refusal = cudaGraphKernelNodeGetParams(node, &known)) return refusal;
    const auto& [function, grid, block, shared_bytes, arguments, extra] = known;
    return answer(out, CUDA_KERNEL_NODE_PARAMS{static_cast<CUfunction>(function), grid.x, grid.y, grid.z, block.x,
                                               block.y, block.z, shared_bytes, arguments, extra, nullptr, nullptr});
  });
}

CUresult cuGraphAddMemcpyNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* after, size_t count,
                              const CUDA_MEMCPY3D* given, CUcontext context) {
  return with_copy(given, context, [&](const cudaMemcpy3DParms& box) {
    return cudaGraphAddMemcpyNode(node, graph, after, count, &box);
  });
}

CUresult cuGraphMemcpyNodeSetParams(CUgraphNode node, const CUDA_MEMCPY3D* given) {
  return with_copy(given, nullptr,
                   [&](const cudaMemcpy3DParms& box) { return cudaGraphMemcpyNodeSetParams(node, &box); });
}

CUresult cuGraphExecMemcpyNodeSetParams(CUgraphExec executable, CUgraphNode node, const CUDA_MEMCPY3D* given,
                                        CUcontext context) {
  return with_copy(given, context, [&](const cudaMemcpy3DParms& box) {
    return cudaGraphExecMemcpyNodeSetParams(executable, node, &box);
  });
}

// Both sides are given as addresses, even if they were arrays.
CUresult cuGraphMemcpyNodeGetParams(CUgraphNode node, CUDA_MEMCPY3D* out) {
  return driver_call([&] {
    cudaMemcpy3DParms box{};
    cudaError_t status = cudaGraphMemcpyNodeGetParams(node, &box);
    if (status == cudaSuccess) status = resolve_arrays(box);
    auto& [from_array, from, source, to_array, to, target, extent, kind] = box;
    return status != cudaSuccess ? status
                                 : answer(out, CUDA_MEMCPY3D{from.x,
                                                             from.y,
                                                             from.z,
                                                             0,
                                                             CU_MEMORYTYPE_UNIFIED,
                                                             source.ptr,
                                                             as_address(source.ptr),
                                                             nullptr,
                                                             nullptr,
                                                             source.pitch,
                                                             source.ysize,
                                                             to.x,
                                                             to.y,
                                                             to.z,
                                                             0,
                                                             CU_MEMORYTYPE_UNIFIED,
                                                             target.ptr,
                                                             as_address(target.ptr),
                                                             nullptr,
                                                             nullptr,
                                                             target.pitch,
                                                             target.ysize,
                                                             extent.width,
                                                             extent.height,
                                                             extent.depth});
  });
}

CUresult cuGraphAddMemsetNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* after, size_t count,
                              const CUDA_MEMSET_NODE_PARAMS* set, CUcontext context) {
  return call_in(
      context, [&] { return cudaGraphAddMemsetNode(node, graph, after, count, same_as<const cudaMemsetParams>(set)); });
}

CUresult cuGraphExecMemsetNodeSetParams(CUgraphExec executable, CUgraphNode node, const CUDA_MEMSET_NODE_PARAMS* set,
                                        CUcontext context) {
  return call_in(context, [&] {
    return cudaGraphExecMemsetNodeSetParams(executable, node, same_as<const cudaMemsetParams>(set));
  });
}

CUresult cuGraphAddNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* after, const CUgraphEdgeData* edges,
                        size_t count, CUgraphNodeParams* given) {
  return with_parameters(given, [&](cudaGraphNodeParams* same) {
    return cudaGraphAddNode(node, graph, after, same_as<const cudaGraphEdgeData>(edges), count, same);
  });
}

CUresult cuGraphNodeSetParams(CUgraphNode node, CUgraphNodeParams* given) {
  return with_parameters(given, [&](cudaGraphNodeParams* same) { return cudaGraphNodeSetParams(node, same); });
}

CUresult cuGraphExecNodeSetParams(CUgraphExec executable, CUgraphNode node, CUgraphNodeParams* given) {
  return with_parameters(given,
                         [&](cudaGraphNodeParams* same) { return cudaGraphExecNodeSetParams(executable, node, same); });
}

CUresult cuGraphConditionalHandleCreate(CUgraphConditionalHandle* handle, CUgraph graph, CUcontext context,
                                        unsigned first, unsigned flags) {
  return call_in(context, [&] {
    return cudaGraphConditionalHandleCreate(same_as<cudaGraphConditionalHandle>(handle), graph, first, flags);
  });
}

}  // extern "C"
