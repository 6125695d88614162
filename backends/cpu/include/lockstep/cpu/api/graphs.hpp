// Graphs, as far as a program needs them to build. The CPU lacks their calls.
#pragma once

#include <lockstep/cpu/api/copy.hpp>
#include <lockstep/cpu/api/stream.hpp>
#include <lockstep/cpu/unsupported.hpp>
#include <lockstep/cpu/vector_types.hpp>

using cudaGraph_t = struct CUgraph_st*;
using cudaGraphExec_t = struct CUgraphExec_st*;
using cudaGraphNode_t = struct CUgraphNode_st*;
using cudaGraphConditionalHandle = unsigned long long;

enum cudaStreamCaptureMode {
  cudaStreamCaptureModeGlobal,
  cudaStreamCaptureModeThreadLocal,
  cudaStreamCaptureModeRelaxed,
};

enum cudaGraphNodeType {
  cudaGraphNodeTypeKernel,
  cudaGraphNodeTypeMemcpy,
  cudaGraphNodeTypeMemset,
  cudaGraphNodeTypeHost,
  cudaGraphNodeTypeGraph,
  cudaGraphNodeTypeEmpty,
  cudaGraphNodeTypeWaitEvent,
  cudaGraphNodeTypeEventRecord,
};

enum cudaGraphExecUpdateResult {
  cudaGraphExecUpdateSuccess,
  cudaGraphExecUpdateError,
  cudaGraphExecUpdateErrorTopologyChanged,
  cudaGraphExecUpdateErrorNodeTypeChanged,
  cudaGraphExecUpdateErrorFunctionChanged,
  cudaGraphExecUpdateErrorParametersChanged,
  cudaGraphExecUpdateErrorNotSupported,
};

struct cudaGraphExecUpdateResultInfo {
  cudaGraphExecUpdateResult result;
  cudaGraphNode_t errorNode, errorFromNode;
};

struct cudaKernelNodeParams {
  void* func;
  dim3 gridDim, blockDim;
  unsigned sharedMemBytes;
  void **kernelParams, **extra;
};

struct cudaMemsetParams {
  void* dst;
  size_t pitch;
  unsigned value, elementSize;
  size_t width, height;
};

struct cudaHostNodeParams {
  cudaHostFn_t fn;
  void* userData;
};

inline namespace lockstep_cpu {

#define LOCKSTEP_CALL(name) LOCKSTEP_NO_CALL("CUDA graphs", name)
LOCKSTEP_CALL(cudaStreamBeginCapture)
LOCKSTEP_CALL(cudaStreamBeginCaptureToGraph)
LOCKSTEP_CALL(cudaStreamEndCapture)
LOCKSTEP_CALL(cudaStreamGetCaptureInfo)
LOCKSTEP_CALL(cudaThreadExchangeStreamCaptureMode)
LOCKSTEP_CALL(cudaGraphCreate)
LOCKSTEP_CALL(cudaGraphClone)
LOCKSTEP_CALL(cudaGraphDestroy)
LOCKSTEP_CALL(cudaGraphInstantiate)
LOCKSTEP_CALL(cudaGraphInstantiateWithFlags)
LOCKSTEP_CALL(cudaGraphUpload)
LOCKSTEP_CALL(cudaGraphLaunch)
LOCKSTEP_CALL(cudaGraphExecDestroy)
LOCKSTEP_CALL(cudaGraphExecUpdate)
LOCKSTEP_CALL(cudaGraphGetNodes)
LOCKSTEP_CALL(cudaGraphNodeGetType)
LOCKSTEP_CALL(cudaGraphAddNode)
LOCKSTEP_CALL(cudaGraphAddKernelNode)
LOCKSTEP_CALL(cudaGraphAddMemcpyNode)
LOCKSTEP_CALL(cudaGraphAddMemcpyNode1D)
LOCKSTEP_CALL(cudaGraphAddMemsetNode)
LOCKSTEP_CALL(cudaGraphAddHostNode)
LOCKSTEP_CALL(cudaGraphAddEmptyNode)
LOCKSTEP_CALL(cudaGraphAddChildGraphNode)
LOCKSTEP_CALL(cudaGraphAddDependencies)
LOCKSTEP_CALL(cudaGraphKernelNodeGetParams)
LOCKSTEP_CALL(cudaGraphKernelNodeSetParams)
LOCKSTEP_CALL(cudaGraphExecKernelNodeSetParams)
LOCKSTEP_CALL(cudaGraphDebugDotPrint)
LOCKSTEP_CALL(cudaDeviceGraphMemTrim)
LOCKSTEP_CALL(cudaDeviceGetGraphMemAttribute)
#undef LOCKSTEP_CALL

}  // namespace lockstep_cpu
