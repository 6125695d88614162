// The parameters of each plain type of node.
#pragma once

#include "building.cuh"

void kernel_nodes() {
  const cudaGraph_t graph = chain({1, 2});
  const auto first = nodes_of(graph)[0], second = nodes_of(graph)[1];
  cudaGraphNode_t node;
  const auto add_with = [&](auto change) {
    cudaKernelNodeParams kernel = noting(1);
    change(kernel);
    return cudaGraphAddKernelNode(&node, new_graph(), nullptr, 0, &kernel);
  };
  SHOW(add_with([](auto& kernel) { kernel.func = nullptr; }));
  SHOW(add_with([](auto& kernel) { kernel.func = reinterpret_cast<void*>(note_on_host); }));
  SHOW(add_with([](auto& kernel) { kernel.blockDim = 2048; }));
  SHOW(add_with([](auto& kernel) { kernel.gridDim = 0; }));
  SHOW(add_with([](auto& kernel) { kernel.sharedMemBytes = 1 << 20; }));
  SHOW(add_with([](auto& kernel) { kernel.kernelParams = nullptr; }));
  SHOW(cudaGraphAddKernelNode(&node, graph, nullptr, 0, nullptr));

  cudaKernelNodeParams kernel;
  SHOW(cudaGraphKernelNodeGetParams(second, &kernel));
  VALUE(kernel.func == reinterpret_cast<void*>(note) && kernel.extra == nullptr);
  VALUE(*static_cast<int*>(kernel.kernelParams[1]));
  const cudaGraphExec_t before = instantiate(graph);
  *static_cast<int*>(kernel.kernelParams[1]) = 3;
  run("an argument written in place", graph);
  run("what was instantiated before", before);
  int digit = 4;
  kernel.kernelParams[1] = &digit;
  SHOW(cudaGraphKernelNodeSetParams(second, &kernel));
  digit = 5;
  run("an argument replaced", graph);
  kernel = noting(6, note_twice);
  SHOW(cudaGraphKernelNodeSetParams(first, &kernel));
  run("another kernel", graph);

  struct {
    long long* digits;
    int digit;
  } packed = {trace, 7};
  size_t bytes = 12;
  void* extra[] = {reinterpret_cast<void*>(1), &packed, reinterpret_cast<void*>(2), &bytes, nullptr};
  kernel.extra = extra;
  SHOW(cudaGraphKernelNodeSetParams(first, &kernel));
  kernel.kernelParams = nullptr;
  SHOW(cudaGraphKernelNodeSetParams(first, &kernel));
  run("packed arguments", graph);

  kernel = noting(1);
  MUST(cudaGraphKernelNodeSetParams(first, &kernel));
  cudaKernelNodeAttrValue value = {};
  for (int id = 0; id < 17; ++id)
    printf("%d ", cudaGraphKernelNodeGetAttribute(first, static_cast<cudaKernelNodeAttrID>(id), &value));
  printf("\n");
  cudaGetLastError();
  value = {};
  value.priority = -1;
  SHOW(cudaGraphKernelNodeSetAttribute(first, cudaKernelNodeAttributePriority, &value));
  value.cooperative = 1;
  SHOW(cudaGraphKernelNodeSetAttribute(first, cudaKernelNodeAttributeCooperative, &value));
  SHOW(cudaGraphKernelNodeCopyAttributes(second, first));
  SHOW(cudaGraphKernelNodeSetParams(first, &kernel));
  for (const auto which : {first, second}) {
    MUST(cudaGraphKernelNodeGetAttribute(which, cudaKernelNodeAttributePriority, &value));
    VALUE(value.priority);
    MUST(cudaGraphKernelNodeGetAttribute(which, cudaKernelNodeAttributeCooperative, &value));
    VALUE(value.cooperative);
  }
}

void copies_and_sets() {
  const cudaGraph_t graph = new_graph();
  cudaGraphNode_t node, set, rows, in, out, host;
  const auto add_set = [&](cudaMemsetParams set) {
    return cudaGraphAddMemsetNode(&node, new_graph(), nullptr, 0, &set);
  };
  SHOW(add_set({buffer, 0, 1, 3, 4, 1}));
  SHOW(add_set({buffer, 0, 1, 4, 0, 1}));
  SHOW(add_set({buffer, 0, 1, 4, 4, 0}));
  SHOW(add_set({buffer, 8, 1, 4, 4, 2}));
  SHOW(add_set({buffer, 0, 256, 1, 4, 1}));
  SHOW(add_set({nullptr, 0, 1, 4, 4, 1}));
  SHOW(add_set({reinterpret_cast<char*>(buffer) + 1, 0, 1, 4, 1, 1}));
  SHOW(add_set({buffer, 0, 1, 4, 1 << 28, 1}));
  SHOW(cudaGraphAddMemcpyNode1D(&node, new_graph(), nullptr, 0, buffer, buffer + 1, 0, cudaMemcpyDefault));
  SHOW(cudaGraphAddMemcpyNode1D(&node, new_graph(), nullptr, 0, nullptr, buffer, 4, cudaMemcpyDeviceToDevice));
  SHOW(cudaGraphAddMemcpyNode1D(&node, new_graph(), nullptr, 0, buffer, trace, 4, static_cast<cudaMemcpyKind>(7)));
  SHOW(cudaGraphAddMemcpyNodeToSymbol(&node, new_graph(), nullptr, 0, variable, buffer, 8, 4, cudaMemcpyDefault));
  cudaHostNodeParams call = {};
  SHOW(cudaGraphAddHostNode(&node, new_graph(), nullptr, 0, &call));

  cudaMemsetParams words = {buffer, 0, 0x12345678, 4, 2, 1}, halves = {buffer + 2, 8, 0xabcd, 2, 1, 2};
  int source[2] = {7, 8};
  call = {note_on_host, reinterpret_cast<void*>(1)};
  MUST(cudaGraphAddMemsetNode(&set, graph, nullptr, 0, &words));
  MUST(cudaGraphAddMemsetNode(&rows, graph, nullptr, 0, &halves));
  MUST(cudaGraphAddMemcpyNodeToSymbol(&in, graph, nullptr, 0, variable, source, 8, 0, cudaMemcpyHostToDevice));
  MUST(cudaGraphAddMemcpyNodeFromSymbol(&out, graph, &in, 1, buffer + 6, variable, 4, 4, cudaMemcpyDeviceToDevice));
  MUST(cudaGraphAddHostNode(&host, graph, &out, 1, &call));
  const cudaGraphExec_t executable = instantiate(graph);
  run("ran", executable);
  print_buffer(8);
  SHOW(cudaGraphMemsetNodeGetParams(in, &words));
  SHOW(cudaGraphMemsetNodeSetParams(in, &words));
  SHOW(cudaGraphExecMemsetNodeSetParams(executable, in, &words));
  SHOW(cudaGraphMemsetNodeGetParams(set, nullptr));

  words = {buffer + 1, 0, 9, 4, 1, 1};
  SHOW(cudaGraphExecMemsetNodeSetParams(executable, set, &words));
  SHOW(cudaGraphExecMemsetNodeSetParams(executable, set, &halves));
  halves.value = 0xef;
  SHOW(cudaGraphExecMemsetNodeSetParams(executable, rows, &halves));
  halves.width = 2;
  SHOW(cudaGraphExecMemsetNodeSetParams(executable, rows, &halves));
  SHOW(cudaGraphExecMemcpyNodeSetParamsToSymbol(executable, in, variable, source, 4, 4, cudaMemcpyHostToDevice));
  SHOW(cudaGraphExecMemcpyNodeSetParamsFromSymbol(executable, out, buffer + 6, variable, 8, 0,
                                                  cudaMemcpyDeviceToDevice));
  SHOW(cudaGraphExecMemcpyNodeSetParams1D(executable, out, source, buffer, 4, cudaMemcpyDeviceToHost));
  SHOW(cudaGraphExecMemcpyNodeSetParams1D(executable, out, buffer, buffer + 1, 0, cudaMemcpyDeviceToDevice));
  cudaMemcpy3DParms box = {};
  box.srcPtr = {source, 4, 4, 2}, box.dstPtr = {buffer + 5, 8, 4, 2}, box.extent = {4, 2, 1};
  box.kind = cudaMemcpyHostToDevice;
  SHOW(cudaGraphExecMemcpyNodeSetParams(executable, in, &box));
  call.userData = reinterpret_cast<void*>(2);
  SHOW(cudaGraphExecHostNodeSetParams(executable, host, &call));
  run("updated", executable);
  print_buffer(8);

  SHOW(cudaGraphMemcpyNodeSetParams(in, &box));
  SHOW(cudaGraphMemcpyNodeSetParams1D(out, buffer, source, 4, cudaMemcpyDefault));
  SHOW(cudaGraphMemsetNodeSetParams(set, &words));
  SHOW(cudaGraphMemsetNodeSetParams(rows, &halves));
  SHOW(cudaGraphHostNodeGetParams(host, &call));
  VALUE(reinterpret_cast<long long>(call.userData));
  run("the graph, changed", graph);
  print_buffer(8);

  cudaGraphNodeParams any = {cudaGraphNodeTypeHost};
  any.host = {note_on_host, reinterpret_cast<void*>(3)};
  SHOW(cudaGraphAddNode(&node, graph, &host, nullptr, 1, &any));
  SHOW(cudaGraphNodeSetParams(host, &any));
  SHOW(cudaGraphNodeSetParams(set, &any));
  SHOW(cudaGraphExecNodeSetParams(executable, host, &any));
  SHOW(cudaGraphExecNodeSetParams(executable, node, &any));
  run("by the general calls", graph);
  run("by the general calls", executable);
  any.reserved2 = 1;
  SHOW(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &any));
  cudaGraphNodeParams unknown = {cudaGraphNodeTypeCount};
  SHOW(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &unknown));
}
