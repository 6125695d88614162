// Which graphs can update an executable one.
#pragma once

#include "building.cuh"

/// Three kernels, or an empty node in the middle, with the edges that pairs of digits give.
cudaGraph_t shaped(std::initializer_list<int> edges, bool with_empty = false) {
  const cudaGraph_t graph = new_graph();
  nodes all = {add(graph, {}, noting(1)), nullptr};
  if (with_empty) MUST(cudaGraphAddEmptyNode(&all[1], graph, nullptr, 0));
  if (!with_empty) all[1] = add(graph, {}, noting(2));
  all.push_back(add(graph, {}, noting(3)));
  for (const int edge : edges)
    MUST(cudaGraphAddDependencies(graph, &all[edge / 10 - 1], &all[edge % 10 - 1], nullptr, 1));
  return graph;
}

void updates() {
  const cudaGraph_t first = chain({1, 2, 3});
  const cudaGraphExec_t executable = instantiate(first);
  cudaGraph_t graph = chain({4, 5});
  update("shorter", executable, graph);
  add(graph, {nodes_of(graph)[1]}, noting(6, note_twice));
  MUST(cudaGraphNodeSetEnabled(executable, nodes_of(first)[0], 0));
  update("other arguments and kernels", executable, graph);
  run("ran", executable);
  SHOW(cudaGraphNodeSetEnabled(executable, nodes_of(graph)[0], 1));
  SHOW(cudaGraphNodeSetEnabled(executable, nodes_of(first)[0], 1));
  update("another type", executable, shaped({12, 23}, true));
  update("an edge less", executable, shaped({12}));
  update("an edge more", executable, shaped({12, 23, 13}));
  update("a fork", executable, shaped({12, 13}));
  run("as it was", executable);
  update("added in another order", executable, shaped({32, 21}));
  run("ran", executable);
  update("edges in another order", instantiate(shaped({12, 13, 23})), shaped({12, 23, 13}));
  update("a join's edges in another order", instantiate(shaped({13, 23})), shaped({23, 13}));
  update("a longer branch", instantiate(shaped({12, 13, 23})), shaped({13, 23}));
  update("fewer ends", instantiate(shaped({12, 13})), shaped({12, 23}));
  graph = chain({1, 2, 3});
  cudaKernelNodeAttrValue value = {};
  value.cooperative = 1;
  MUST(cudaGraphKernelNodeSetAttribute(nodes_of(graph)[1], cudaKernelNodeAttributeCooperative, &value));
  update("cooperative", executable, graph);
  SHOW(cudaGraphExecUpdate(executable, first, nullptr));

  const auto setting = [](cudaMemsetParams set) {
    cudaGraphNode_t node;
    const cudaGraph_t graph = new_graph();
    MUST(cudaGraphAddMemsetNode(&node, graph, nullptr, 0, &set));
    return graph;
  };
  update("a longer set", instantiate(setting({buffer, 0, 1, 4, 2, 1})), setting({buffer, 0, 1, 4, 3, 1}));
  update("a set of bytes", instantiate(setting({buffer, 0, 1, 4, 2, 1})), setting({buffer, 0, 1, 1, 8, 1}));
  update("more rows", instantiate(setting({buffer, 16, 1, 4, 2, 2})), setting({buffer, 16, 1, 4, 2, 3}));
  const auto copying = [](void* to, size_t width, size_t rows) {
    cudaGraphNode_t node;
    cudaMemcpy3DParms box = {};
    box.srcPtr = {buffer + 8, 16, width, rows}, box.dstPtr = {to, 16, width, rows}, box.extent = {width, rows, 1};
    box.kind = cudaMemcpyDefault;
    const cudaGraph_t graph = new_graph();
    MUST(cudaGraphAddMemcpyNode(&node, graph, nullptr, 0, &box));
    return graph;
  };
  update("a longer copy", instantiate(copying(buffer, 4, 1)), copying(buffer, 8, 1));
  update("a copy to the host", instantiate(copying(buffer, 4, 1)), copying(trace, 4, 1));
  int pageable[8];
  update("a copy to pageable memory", instantiate(copying(buffer, 4, 1)), copying(pageable, 4, 1));
  const auto directed = [](void* to, const void* from, cudaMemcpyKind kind) {
    cudaGraphNode_t node;
    const cudaGraph_t graph = new_graph();
    MUST(cudaGraphAddMemcpyNode1D(&node, graph, nullptr, 0, to, from, 4, kind));
    return graph;
  };
  const cudaGraph_t directions[] = {
      directed(buffer, buffer + 1, cudaMemcpyDeviceToDevice), directed(buffer, buffer + 1, cudaMemcpyDefault),
      directed(trace, buffer, cudaMemcpyDeviceToHost), directed(pageable, buffer, cudaMemcpyDeviceToHost),
      directed(buffer, trace, cudaMemcpyHostToDevice)};
  for (const cudaGraph_t before : directions) {
    printf("other directions:");
    for (const cudaGraph_t after : directions) {
      cudaGraphExecUpdateResultInfo told = {};
      cudaMemcpy3DParms box;
      cudaGraphExecUpdate(instantiate(before), after, &told);
      MUST(cudaGraphMemcpyNodeGetParams(nodes_of(after)[0], &box));
      printf(" %d/%d", told.result, cudaGraphExecMemcpyNodeSetParams(instantiate(before), nodes_of(before)[0], &box));
    }
    printf("\n");
    cudaGetLastError();
  }
  update("the same rows", instantiate(copying(buffer, 4, 2)), copying(buffer, 4, 2));
  update("rows elsewhere", instantiate(copying(buffer, 4, 2)), copying(buffer + 1, 4, 2));
  update("wider rows", instantiate(copying(buffer, 4, 2)), copying(buffer, 8, 2));
}
