// The C++ forms of the calls about graphs.
#pragma once

#include <lockstep/cpu/api/graphs.h>
#include <lockstep/cpu/qualifiers.h>
#include <lockstep/cpu/api/symbol_overloads.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

inline namespace lockstep_cpu {

inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph, cudaGraphNode_t* /*failed*/,
                                        char* /*log*/, size_t /*log_bytes*/) {
  return ::cudaGraphInstantiate(executable, graph, 0);
}

template <class T>
cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                                           size_t after_count, const T& symbol, const void* from, size_t bytes,
                                           size_t offset, cudaMemcpyKind kind) {
  return ::cudaGraphAddMemcpyNodeToSymbol(node, graph, after, after_count, lockstep::detail::cpu::symbol_of(symbol, 0),
                                          from, bytes, offset, kind);
}

template <class T>
cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                                             size_t after_count, void* to, const T& symbol, size_t bytes, size_t offset,
                                             cudaMemcpyKind kind) {
  return ::cudaGraphAddMemcpyNodeFromSymbol(node, graph, after, after_count, to,
                                            lockstep::detail::cpu::symbol_of(symbol, 0), bytes, offset, kind);
}

template <class T>
cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const T& symbol, const void* from, size_t bytes,
                                                 size_t offset, cudaMemcpyKind kind) {
  return ::cudaGraphMemcpyNodeSetParamsToSymbol(node, lockstep::detail::cpu::symbol_of(symbol, 0), from, bytes, offset,
                                                kind);
}

template <class T>
cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void* to, const T& symbol, size_t bytes,
                                                   size_t offset, cudaMemcpyKind kind) {
  return ::cudaGraphMemcpyNodeSetParamsFromSymbol(node, to, lockstep::detail::cpu::symbol_of(symbol, 0), bytes, offset,
                                                  kind);
}

template <class T>
cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t executable, cudaGraphNode_t node, const T& symbol,
                                                     const void* from, size_t bytes, size_t offset,
                                                     cudaMemcpyKind kind) {
  return ::cudaGraphExecMemcpyNodeSetParamsToSymbol(executable, node, lockstep::detail::cpu::symbol_of(symbol, 0), from,
                                                    bytes, offset, kind);
}

template <class T>
cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t executable, cudaGraphNode_t node, void* to,
                                                       const T& symbol, size_t bytes, size_t offset,
                                                       cudaMemcpyKind kind) {
  return ::cudaGraphExecMemcpyNodeSetParamsFromSymbol(executable, node, to, lockstep::detail::cpu::symbol_of(symbol, 0),
                                                      bytes, offset, kind);
}

inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphNode_t* failed,
                                       cudaGraphExecUpdateResult* result) {
  cudaGraphExecUpdateResultInfo told = {cudaGraphExecUpdateError, nullptr, nullptr};
  const cudaError_t status = ::cudaGraphExecUpdate(executable, graph, &told);
  if (failed != nullptr) *failed = told.errorNode;
  if (result != nullptr) *result = told.result;
  return status;
}

template <class T>
cudaError_t cudaUserObjectCreate(cudaUserObject_t* object, T* owned, unsigned references, unsigned flags) {
  return ::cudaUserObjectCreate(object, owned, [](void* data) { delete static_cast<T*>(data); }, references, flags);
}

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
