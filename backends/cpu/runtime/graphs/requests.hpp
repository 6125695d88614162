// Turns what the calls for one type of node take into what the calls for all types take.
#pragma once

#include <bit>

#include <lockstep/cpu/api/graphs.h>

#include "api/status.hpp"
#include "streams/commands.hpp"

namespace lockstep::detail::cpu {

struct node_request {
  explicit node_request(cudaGraphNodeType type, bool is_given = true)
      : any{type, {}, {}, 0}, refusal(is_given ? cudaSuccess : cudaErrorInvalidValue) {}

  cudaGraphNodeParams any;
  cudaError_t refusal;
};

inline node_request request_of(const cudaKernelNodeParams* kernel) {
  node_request made(cudaGraphNodeTypeKernel, kernel != nullptr);
  if (kernel != nullptr) made.any.kernel = std::bit_cast<cudaKernelNodeParamsV2>(*kernel);
  return made;
}

inline node_request request_of(const cudaMemcpy3DParms* box) {
  node_request made(cudaGraphNodeTypeMemcpy, box != nullptr);
  if (box != nullptr) made.any.memcpy = {0, {}, *box};
  return made;
}

inline node_request request_of(const cudaMemsetParams* set) {
  node_request made(cudaGraphNodeTypeMemset, set != nullptr);
  if (set != nullptr) made.any.memset = std::bit_cast<cudaMemsetParamsV2>(*set);
  return made;
}

inline node_request request_of(const cudaHostNodeParams* host) {
  node_request made(cudaGraphNodeTypeHost, host != nullptr);
  if (host != nullptr) made.any.host = {host->fn, host->userData};
  return made;
}

inline node_request copying(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  const cudaMemcpy3DParms box = box_of(to, from, bytes, kind);
  return request_of(&box);
}

inline node_request copying_in(const void* symbol, const void* from, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  node_request made = copying(nullptr, from, bytes, kind);
  made.refusal = runtime_call(
      [&] { return locate_symbol(symbol, bytes, offset, kind, true, made.any.memcpy.copyParams.dstPtr.ptr); });
  return made;
}

inline node_request copying_out(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  node_request made = copying(to, nullptr, bytes, kind);
  made.refusal = runtime_call(
      [&] { return locate_symbol(symbol, bytes, offset, kind, false, made.any.memcpy.copyParams.srcPtr.ptr); });
  return made;
}

inline node_request record_request(cudaEvent_t event) {
  node_request made(cudaGraphNodeTypeEventRecord);
  made.any.eventRecord = {event};
  return made;
}

inline node_request wait_request(cudaEvent_t event) {
  node_request made(cudaGraphNodeTypeWaitEvent);
  made.any.eventWait = {event};
  return made;
}

inline node_request child_request(cudaGraph_t child) {
  node_request made(cudaGraphNodeTypeGraph);
  made.any.graph = {child, cudaGraphChildGraphOwnershipClone};
  return made;
}

inline node_request free_request(void* memory) {
  node_request made(cudaGraphNodeTypeMemFree);
  made.any.free = {memory};
  return made;
}

}  // namespace lockstep::detail::cpu
