// The forms that calls had up to CUDA 12, for C++.
#pragma once

#include <lockstep/cpu/api/graphs.h>
#include <lockstep/cpu/api/managed.h>
#include <lockstep/cpu/unsupported.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep {
namespace detail {
namespace cpu {

inline cudaMemLocation location_of(int device) {
  return {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
}

}  // namespace cpu
}  // namespace detail
}  // namespace lockstep

inline namespace lockstep_cpu {

inline cudaError_t cudaMemPrefetchAsync(const void* memory, size_t bytes, int device, cudaStream_t stream = nullptr) {
  return ::cudaMemPrefetchAsync(memory, bytes, lockstep::detail::cpu::location_of(device), 0, stream);
}

inline cudaError_t cudaMemAdvise(const void* memory, size_t bytes, cudaMemoryAdvise advice, int device) {
  return ::cudaMemAdvise(memory, bytes, advice, lockstep::detail::cpu::location_of(device));
}

/// As a template, it gives way to the present form if the last argument is a plain null.
template <int = 0>
inline cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status,
                                            unsigned long long* id, cudaGraph_t* graph, const cudaGraphNode_t** after,
                                            size_t* after_count) {
  return ::cudaStreamGetCaptureInfo(stream, status, id, graph, after, nullptr, after_count);
}

inline cudaError_t cudaGraphAddNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                                    size_t after_count, cudaGraphNodeParams* parameters) {
  return ::cudaGraphAddNode(node, graph, after, nullptr, after_count, parameters);
}

inline cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                            size_t count) {
  return ::cudaGraphAddDependencies(graph, from, to, nullptr, count);
}

inline cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                               const cudaGraphNode_t* to, size_t count) {
  return ::cudaGraphRemoveDependencies(graph, from, to, nullptr, count);
}

inline cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to, size_t* count) {
  return ::cudaGraphGetEdges(graph, from, to, nullptr, count);
}

inline cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* nodes, size_t* count) {
  return ::cudaGraphNodeGetDependencies(node, nodes, nullptr, count);
}

inline cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* nodes, size_t* count) {
  return ::cudaGraphNodeGetDependentNodes(node, nodes, nullptr, count);
}

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
