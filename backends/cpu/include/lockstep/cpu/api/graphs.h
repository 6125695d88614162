// Graphs, and capturing them from streams.
#pragma once

#include <lockstep/cpu/api/graph_types.h>

LOCKSTEP_CALL_PTSZ(cudaStreamGetCaptureInfo, cudaStream_t stream, enum cudaStreamCaptureStatus* status,
                   unsigned long long* id LOCKSTEP_OR(nullptr), cudaGraph_t* graph LOCKSTEP_OR(nullptr),
                   const cudaGraphNode_t** after LOCKSTEP_OR(nullptr),
                   const cudaGraphEdgeData** edges LOCKSTEP_OR(nullptr), size_t* after_count LOCKSTEP_OR(nullptr));
LOCKSTEP_CALL(cudaThreadExchangeStreamCaptureMode, enum cudaStreamCaptureMode* mode);
LOCKSTEP_CALL_PTSZ(cudaStreamBeginCapture, cudaStream_t stream, enum cudaStreamCaptureMode mode);
LOCKSTEP_CALL_PTSZ(cudaStreamBeginCaptureToGraph, cudaStream_t stream, cudaGraph_t graph, const cudaGraphNode_t* after,
                   const cudaGraphEdgeData* edges, size_t after_count, enum cudaStreamCaptureMode mode);
LOCKSTEP_CALL_PTSZ(cudaStreamUpdateCaptureDependencies, cudaStream_t stream, cudaGraphNode_t* after,
                   const cudaGraphEdgeData* edges, size_t after_count, unsigned flags LOCKSTEP_OR(0));
LOCKSTEP_CALL_PTSZ(cudaStreamEndCapture, cudaStream_t stream, cudaGraph_t* graph);

LOCKSTEP_CALL(cudaGraphCreate, cudaGraph_t* graph, unsigned flags);
LOCKSTEP_CALL(cudaGraphClone, cudaGraph_t* clone, cudaGraph_t graph);
LOCKSTEP_CALL(cudaGraphDestroy, cudaGraph_t graph);
LOCKSTEP_CALL(cudaGraphDebugDotPrint, cudaGraph_t graph, const char* path, unsigned flags);
LOCKSTEP_CALL(cudaGraphConditionalHandleCreate, cudaGraphConditionalHandle* handle, cudaGraph_t graph,
              unsigned initial LOCKSTEP_OR(0), unsigned flags LOCKSTEP_OR(0));

LOCKSTEP_CALL(cudaGraphGetNodes, cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count);
LOCKSTEP_CALL(cudaGraphGetRootNodes, cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count);
LOCKSTEP_CALL(cudaGraphGetEdges, cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to,
              cudaGraphEdgeData* edges, size_t* count);
LOCKSTEP_CALL(cudaGraphAddDependencies, cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
              const cudaGraphEdgeData* edges, size_t count);
LOCKSTEP_CALL(cudaGraphRemoveDependencies, cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
              const cudaGraphEdgeData* edges, size_t count);
LOCKSTEP_CALL(cudaGraphNodeGetDependencies, cudaGraphNode_t node, cudaGraphNode_t* nodes, cudaGraphEdgeData* edges,
              size_t* count);
LOCKSTEP_CALL(cudaGraphNodeGetDependentNodes, cudaGraphNode_t node, cudaGraphNode_t* nodes, cudaGraphEdgeData* edges,
              size_t* count);
LOCKSTEP_CALL(cudaGraphNodeFindInClone, cudaGraphNode_t* found, cudaGraphNode_t node, cudaGraph_t clone);
LOCKSTEP_CALL(cudaGraphNodeGetType, cudaGraphNode_t node, enum cudaGraphNodeType* type);
LOCKSTEP_CALL(cudaGraphDestroyNode, cudaGraphNode_t node);

LOCKSTEP_CALL(cudaGraphInstantiate, cudaGraphExec_t* executable, cudaGraph_t graph,
              unsigned long long flags LOCKSTEP_OR(0));
LOCKSTEP_CALL(cudaGraphInstantiateWithFlags, cudaGraphExec_t* executable, cudaGraph_t graph,
              unsigned long long flags LOCKSTEP_OR(0));
LOCKSTEP_CALL_PTSZ(cudaGraphInstantiateWithParams, cudaGraphExec_t* executable, cudaGraph_t graph,
                   cudaGraphInstantiateParams* parameters);
LOCKSTEP_CALL_PTSZ(cudaGraphUpload, cudaGraphExec_t executable, cudaStream_t stream);
LOCKSTEP_CALL_PTSZ(cudaGraphLaunch, cudaGraphExec_t executable, cudaStream_t stream);
LOCKSTEP_CALL(cudaGraphExecGetFlags, cudaGraphExec_t executable, unsigned long long* flags);
LOCKSTEP_CALL(cudaGraphExecUpdate, cudaGraphExec_t executable, cudaGraph_t graph,
              cudaGraphExecUpdateResultInfo* result);
LOCKSTEP_CALL(cudaGraphExecDestroy, cudaGraphExec_t executable);
LOCKSTEP_CALL(cudaGraphNodeSetEnabled, cudaGraphExec_t executable, cudaGraphNode_t node, unsigned enabled);
LOCKSTEP_CALL(cudaGraphNodeGetEnabled, cudaGraphExec_t executable, cudaGraphNode_t node, unsigned* enabled);

LOCKSTEP_CALL(cudaGraphAddNode, cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
              const cudaGraphEdgeData* edges, size_t after_count, struct cudaGraphNodeParams* parameters);
LOCKSTEP_CALL(cudaGraphNodeSetParams, cudaGraphNode_t node, struct cudaGraphNodeParams* parameters);
LOCKSTEP_CALL(cudaGraphExecNodeSetParams, cudaGraphExec_t executable, cudaGraphNode_t node,
              struct cudaGraphNodeParams* parameters);
LOCKSTEP_CALL(cudaGraphAddEmptyNode, cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
              size_t after_count);

LOCKSTEP_CALL(cudaGraphAddKernelNode, cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
              size_t after_count, const struct cudaKernelNodeParams* parameters);
LOCKSTEP_CALL(cudaGraphKernelNodeGetParams, cudaGraphNode_t node, struct cudaKernelNodeParams* parameters);
LOCKSTEP_CALL(cudaGraphKernelNodeSetParams, cudaGraphNode_t node, const struct cudaKernelNodeParams* parameters);
LOCKSTEP_CALL(cudaGraphExecKernelNodeSetParams, cudaGraphExec_t executable, cudaGraphNode_t node,
              const struct cudaKernelNodeParams* parameters);
LOCKSTEP_CALL(cudaGraphKernelNodeGetAttribute, cudaGraphNode_t node, cudaLaunchAttributeID attribute,
              cudaLaunchAttributeValue* value);
LOCKSTEP_CALL(cudaGraphKernelNodeSetAttribute, cudaGraphNode_t node, cudaLaunchAttributeID attribute,
              const cudaLaunchAttributeValue* value);
LOCKSTEP_CALL(cudaGraphKernelNodeCopyAttributes, cudaGraphNode_t to, cudaGraphNode_t from);

LOCKSTEP_CALL(cudaGraphAddMemcpyNode, cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
              size_t after_count, const struct cudaMemcpy3DParms* parameters);
LOCKSTEP_CALL(cudaGraphMemcpyNodeGetParams, cudaGraphNode_t node, struct cudaMemcpy3DParms* parameters);
LOCKSTEP_CALL(cudaGraphMemcpyNodeSetParams, cudaGraphNode_t node, const struct cudaMemcpy3DParms* parameters);
LOCKSTEP_CALL(cudaGraphExecMemcpyNodeSetParams, cudaGraphExec_t executable, cudaGraphNode_t node,
              const struct cudaMemcpy3DParms* parameters);
LOCKSTEP_CALL(cudaGraphAddMemcpyNode1D, cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
              size_t after_count, void* to, const void* from, size_t bytes, enum cudaMemcpyKind kind);
LOCKSTEP_CALL(cudaGraphMemcpyNodeSetParams1D, cudaGraphNode_t node, void* to, const void* from, size_t bytes,
              enum cudaMemcpyKind kind);
LOCKSTEP_CALL(cudaGraphExecMemcpyNodeSetParams1D, cudaGraphExec_t executable, cudaGraphNode_t node, void* to,
              const void* from, size_t bytes, enum cudaMemcpyKind kind);
LOCKSTEP_CALL(cudaGraphAddMemcpyNodeToSymbol, cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
              size_t after_count, const void* symbol, const void* from, size_t bytes, size_t offset,
              enum cudaMemcpyKind kind);
LOCKSTEP_CALL(cudaGraphMemcpyNodeSetParamsToSymbol, cudaGraphNode_t node, const void* symbol, const void* from,
              size_t bytes, size_t offset, enum cudaMemcpyKind kind);
LOCKSTEP_CALL(cudaGraphExecMemcpyNodeSetParamsToSymbol, cudaGraphExec_t executable, cudaGraphNode_t node,
              const void* symbol, const void* from, size_t bytes, size_t offset, enum cudaMemcpyKind kind);
LOCKSTEP_CALL(cudaGraphAddMemcpyNodeFromSymbol, cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
              size_t after_count, void* to, const void* symbol, size_t bytes, size_t offset, enum cudaMemcpyKind kind);
LOCKSTEP_CALL(cudaGraphMemcpyNodeSetParamsFromSymbol, cudaGraphNode_t node, void* to, const void* symbol, size_t bytes,
              size_t offset, enum cudaMemcpyKind kind);
LOCKSTEP_CALL(cudaGraphExecMemcpyNodeSetParamsFromSymbol, cudaGraphExec_t executable, cudaGraphNode_t node, void* to,
              const void* symbol, size_t bytes, size_t offset, enum cudaMemcpyKind kind);

LOCKSTEP_CALL(cudaGraphAddMemsetNode, cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
              size_t after_count, const struct cudaMemsetParams* parameters);
LOCKSTEP_CALL(cudaGraphMemsetNodeGetParams, cudaGraphNode_t node, struct cudaMemsetParams* parameters);
LOCKSTEP_CALL(cudaGraphMemsetNodeSetParams, cudaGraphNode_t node, const struct cudaMemsetParams* parameters);
LOCKSTEP_CALL(cudaGraphExecMemsetNodeSetParams, cudaGraphExec_t executable, cudaGraphNode_t node,
              const struct cudaMemsetParams* parameters);

LOCKSTEP_CALL(cudaGraphAddHostNode, cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
              size_t after_count, const struct cudaHostNodeParams* parameters);
LOCKSTEP_CALL(cudaGraphHostNodeGetParams, cudaGraphNode_t node, struct cudaHostNodeParams* parameters);
LOCKSTEP_CALL(cudaGraphHostNodeSetParams, cudaGraphNode_t node, const struct cudaHostNodeParams* parameters);
LOCKSTEP_CALL(cudaGraphExecHostNodeSetParams, cudaGraphExec_t executable, cudaGraphNode_t node,
              const struct cudaHostNodeParams* parameters);

LOCKSTEP_CALL(cudaGraphAddChildGraphNode, cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
              size_t after_count, cudaGraph_t child);
LOCKSTEP_CALL(cudaGraphChildGraphNodeGetGraph, cudaGraphNode_t node, cudaGraph_t* child);
LOCKSTEP_CALL(cudaGraphExecChildGraphNodeSetParams, cudaGraphExec_t executable, cudaGraphNode_t node,
              cudaGraph_t child);

LOCKSTEP_CALL(cudaGraphAddEventRecordNode, cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
              size_t after_count, cudaEvent_t event);
LOCKSTEP_CALL(cudaGraphEventRecordNodeGetEvent, cudaGraphNode_t node, cudaEvent_t* event);
LOCKSTEP_CALL(cudaGraphEventRecordNodeSetEvent, cudaGraphNode_t node, cudaEvent_t event);
LOCKSTEP_CALL(cudaGraphExecEventRecordNodeSetEvent, cudaGraphExec_t executable, cudaGraphNode_t node,
              cudaEvent_t event);
LOCKSTEP_CALL(cudaGraphAddEventWaitNode, cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
              size_t after_count, cudaEvent_t event);
LOCKSTEP_CALL(cudaGraphEventWaitNodeGetEvent, cudaGraphNode_t node, cudaEvent_t* event);
LOCKSTEP_CALL(cudaGraphEventWaitNodeSetEvent, cudaGraphNode_t node, cudaEvent_t event);
LOCKSTEP_CALL(cudaGraphExecEventWaitNodeSetEvent, cudaGraphExec_t executable, cudaGraphNode_t node, cudaEvent_t event);

LOCKSTEP_CALL(cudaGraphAddMemAllocNode, cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
              size_t after_count, struct cudaMemAllocNodeParams* parameters);
LOCKSTEP_CALL(cudaGraphMemAllocNodeGetParams, cudaGraphNode_t node, struct cudaMemAllocNodeParams* parameters);
LOCKSTEP_CALL(cudaGraphAddMemFreeNode, cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
              size_t after_count, void* memory);
LOCKSTEP_CALL(cudaGraphMemFreeNodeGetParams, cudaGraphNode_t node, void* memory);
LOCKSTEP_CALL(cudaDeviceGraphMemTrim, int device);
LOCKSTEP_CALL(cudaDeviceGetGraphMemAttribute, int device, enum cudaGraphMemAttributeType attribute, void* value);
LOCKSTEP_CALL(cudaDeviceSetGraphMemAttribute, int device, enum cudaGraphMemAttributeType attribute, void* value);

LOCKSTEP_CALL(cudaUserObjectCreate, cudaUserObject_t* object, void* data, cudaHostFn_t destroy, unsigned references,
              unsigned flags);
LOCKSTEP_CALL(cudaUserObjectRetain, cudaUserObject_t object, unsigned references LOCKSTEP_OR(1));
LOCKSTEP_CALL(cudaUserObjectRelease, cudaUserObject_t object, unsigned references LOCKSTEP_OR(1));
LOCKSTEP_CALL(cudaGraphRetainUserObject, cudaGraph_t graph, cudaUserObject_t object, unsigned references LOCKSTEP_OR(1),
              unsigned flags LOCKSTEP_OR(0));
LOCKSTEP_CALL(cudaGraphReleaseUserObject, cudaGraph_t graph, cudaUserObject_t object,
              unsigned references LOCKSTEP_OR(1));

#define LOCKSTEP_FEATURE "sharing with other APIs"
LOCKSTEP_LACKING_CALL(cudaGraphAddExternalSemaphoresSignalNode, cudaGraphNode_t* node, cudaGraph_t graph,
                      const cudaGraphNode_t* after, size_t after_count,
                      const struct cudaExternalSemaphoreSignalNodeParams* parameters);
LOCKSTEP_LACKING_CALL(cudaGraphExternalSemaphoresSignalNodeGetParams, cudaGraphNode_t node,
                      struct cudaExternalSemaphoreSignalNodeParams* parameters);
LOCKSTEP_LACKING_CALL(cudaGraphExternalSemaphoresSignalNodeSetParams, cudaGraphNode_t node,
                      const struct cudaExternalSemaphoreSignalNodeParams* parameters);
LOCKSTEP_LACKING_CALL(cudaGraphExecExternalSemaphoresSignalNodeSetParams, cudaGraphExec_t executable,
                      cudaGraphNode_t node, const struct cudaExternalSemaphoreSignalNodeParams* parameters);
LOCKSTEP_LACKING_CALL(cudaGraphAddExternalSemaphoresWaitNode, cudaGraphNode_t* node, cudaGraph_t graph,
                      const cudaGraphNode_t* after, size_t after_count,
                      const struct cudaExternalSemaphoreWaitNodeParams* parameters);
LOCKSTEP_LACKING_CALL(cudaGraphExternalSemaphoresWaitNodeGetParams, cudaGraphNode_t node,
                      struct cudaExternalSemaphoreWaitNodeParams* parameters);
LOCKSTEP_LACKING_CALL(cudaGraphExternalSemaphoresWaitNodeSetParams, cudaGraphNode_t node,
                      const struct cudaExternalSemaphoreWaitNodeParams* parameters);
LOCKSTEP_LACKING_CALL(cudaGraphExecExternalSemaphoresWaitNodeSetParams, cudaGraphExec_t executable,
                      cudaGraphNode_t node, const struct cudaExternalSemaphoreWaitNodeParams* parameters);
#undef LOCKSTEP_FEATURE
