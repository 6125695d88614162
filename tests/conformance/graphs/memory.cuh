// Nodes that allocate and free.
#pragma once

#include "building.cuh"

constexpr size_t large = size_t{64} << 20;

cudaMemAllocNodeParams request_of(size_t bytes) {
  cudaMemAllocNodeParams request = {};
  request.poolProps.allocType = cudaMemAllocationTypePinned;
  request.poolProps.location = {cudaMemLocationTypeDevice, 0};
  request.bytesize = bytes;
  return request;
}

cudaGraphNode_t add_allocation(cudaGraph_t graph, const nodes& after, long long*& memory, size_t bytes = large) {
  cudaGraphNode_t node;
  cudaMemAllocNodeParams request = request_of(bytes);
  MUST(cudaGraphAddMemAllocNode(&node, graph, after.data(), after.size(), &request));
  memory = static_cast<long long*>(request.dptr);
  return node;
}

cudaGraphNode_t add_free(cudaGraph_t graph, const nodes& after, void* memory) {
  cudaGraphNode_t node;
  MUST(cudaGraphAddMemFreeNode(&node, graph, after.data(), after.size(), memory));
  return node;
}

void print_footprint(const char* title) {
  MUST(cudaDeviceSynchronize());
  printf("%s:", title);
  for (int attribute = 0; attribute < 4; ++attribute) {
    size_t bytes;
    MUST(cudaDeviceGetGraphMemAttribute(0, static_cast<cudaGraphMemAttributeType>(attribute), &bytes));
    printf(" %zu", bytes >> 20);
  }
  printf("\n");
}

void footprints() {
  size_t bytes = 1;
  SHOW(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemHigh, &bytes));
  bytes = 0;
  SHOW(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemCurrent, &bytes));
  SHOW(cudaDeviceGetGraphMemAttribute(99, cudaGraphMemAttrUsedMemCurrent, &bytes));
  SHOW(cudaDeviceGraphMemTrim(99));
  long long *a, *b, *c;
  const cudaGraph_t reusing = new_graph(), other = new_graph(), keeping = new_graph();
  auto node = add_allocation(reusing, {}, a);
  node = add_allocation(reusing, {add_free(reusing, {node}, a)}, b);
  add_free(reusing, {node}, b);
  node = add_allocation(other, {}, c);
  add_free(other, {node}, c);
  VALUE(a == b);
  VALUE(a == c);
  add_allocation(keeping, {}, c);
  const cudaGraphExec_t all[] = {instantiate(reusing), instantiate(other), instantiate(keeping)};
  print_footprint("instantiated");
  for (const cudaGraphExec_t executable : all) {
    MUST(cudaGraphLaunch(executable, nullptr));
    print_footprint("launched");
  }
  MUST(cudaGraphLaunch(all[0], nullptr));
  print_footprint("beside what was kept");
  MUST(cudaDeviceGraphMemTrim(0));
  print_footprint("trimmed");
  MUST(cudaFree(c));
  print_footprint("freed");
  MUST(cudaDeviceGraphMemTrim(0));
  print_footprint("trimmed");
  SHOW(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemHigh, &bytes));
  SHOW(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrReservedMemHigh, &bytes));
  print_footprint("marks reset");
  const cudaGraph_t small = new_graph();
  node = add_allocation(small, {}, a, 8);
  add_free(small, {node}, a);
  MUST(cudaGraphLaunch(instantiate(small), nullptr));
  print_footprint("eight bytes");
}

void memory_nodes() {
  cudaGraph_t graph = new_graph(), clone;
  cudaGraphNode_t node;
  cudaGraphExec_t second;
  cudaMemAllocNodeParams request = request_of(0);
  SHOW(cudaGraphAddMemAllocNode(&node, new_graph(), nullptr, 0, &request));
  request = request_of(size_t{1} << 50);
  SHOW(cudaGraphAddMemAllocNode(&node, new_graph(), nullptr, 0, &request));
  request = request_of(8), request.poolProps.location.id = 99;
  SHOW(cudaGraphAddMemAllocNode(&node, new_graph(), nullptr, 0, &request));
  request = request_of(8), request.poolProps.allocType = cudaMemAllocationTypeInvalid;
  SHOW(cudaGraphAddMemAllocNode(&node, new_graph(), nullptr, 0, &request));
  request = request_of(8), request.poolProps.handleTypes = cudaMemHandleTypePosixFileDescriptor;
  SHOW(cudaGraphAddMemAllocNode(&node, new_graph(), nullptr, 0, &request));
  SHOW(cudaGraphAddMemFreeNode(&node, graph, nullptr, 0, buffer));
  SHOW(cudaGraphAddMemFreeNode(&node, graph, nullptr, 0, nullptr));

  long long *memory, *told;
  const auto allocation = add_allocation(graph, {}, memory, 8);
  cudaGraphNode_t clear;
  const cudaMemsetParams zeros = {memory, 0, 0, 4, 2, 1};
  MUST(cudaGraphAddMemsetNode(&clear, graph, &allocation, 1, &zeros));
  const auto writer = add(graph, {clear}, note, memory, 5);
  SHOW(cudaGraphMemAllocNodeGetParams(allocation, &request));
  VALUE(request.dptr == memory && request.bytesize == 8);
  SHOW(cudaGraphClone(&clone, graph));
  SHOW(cudaGraphAddChildGraphNode(&node, new_graph(), nullptr, 0, graph));
  SHOW(cudaGraphDestroyNode(writer));
  SHOW(cudaGraphRemoveDependencies(graph, &clear, &writer, nullptr, 1));
  cudaGraphExec_t executable = instantiate(graph);
  SHOW(cudaGraphInstantiate(&second, graph));
  SHOW(cudaFree(memory));
  SHOW(cudaGraphLaunch(executable, nullptr));
  SHOW(cudaMemcpy(trace, memory, 8, cudaMemcpyDefault));
  print_trace("it outlives the launch");
  cudaPointerAttributes attributes;
  MUST(cudaPointerGetAttributes(&attributes, memory));
  VALUE(attributes.type);
  SHOW(cudaGraphLaunch(executable, nullptr));
  SHOW(cudaFreeAsync(memory, nullptr));
  SHOW(cudaGraphLaunch(executable, nullptr));
  SHOW(cudaFree(memory));
  SHOW(cudaFree(memory));

  const cudaGraph_t freeing = new_graph();
  MUST(cudaGraphAddMemcpyNode1D(&node, freeing, nullptr, 0, trace, memory, 8, cudaMemcpyDefault));
  node = add_free(freeing, {node}, memory);
  SHOW(cudaGraphMemFreeNodeGetParams(node, &told));
  VALUE(told == memory);
  SHOW(cudaGraphAddMemFreeNode(&node, freeing, nullptr, 0, memory));
  SHOW(cudaGraphAddMemFreeNode(&node, graph, &writer, 1, memory));
  SHOW(cudaGraphAddMemFreeNode(&node, new_graph(), nullptr, 0, memory));
  const cudaGraphExec_t frees = instantiate(freeing);
  for (int i = 0; i < 2; ++i) {
    SHOW(cudaGraphLaunch(executable, nullptr));
    run("freed by another graph", frees);
  }
  MUST(cudaGraphExecDestroy(executable));
  executable = instantiate(graph, cudaGraphInstantiateFlagAutoFreeOnLaunch);
  SHOW(cudaGraphLaunch(executable, nullptr));
  SHOW(cudaGraphLaunch(executable, nullptr));
  MUST(cudaGraphExecDestroy(executable));
  MUST(cudaGraphDestroy(graph));
  SHOW(cudaMemcpy(trace, memory, 8, cudaMemcpyDefault));
  print_trace("it outlives the graph");
  SHOW(cudaFree(memory));

  const auto temporary = [&](size_t bytes, int digit) {
    const cudaGraph_t made = new_graph();
    node = add_allocation(made, {}, memory, bytes);
    add_free(made, {add(made, {node}, noting(digit))}, memory);
    return made;
  };
  graph = temporary(8, 1);
  SHOW(cudaGraphAddMemFreeNode(&node, new_graph(), nullptr, 0, memory));
  executable = instantiate(graph);
  update("with itself", executable, graph);
  const cudaGraph_t next = temporary(8, 2);
  update("with other memory", executable, next);
  SHOW(cudaGraphInstantiate(&second, next));
  update("with more memory", executable, temporary(large, 3));
  run("ran", executable);
  cudaGraphNodeParams any = {cudaGraphNodeTypeGraph};
  any.graph = {temporary(8, 4), cudaGraphChildGraphOwnershipMove};
  graph = new_graph();
  SHOW(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &any));
  request = request_of(8);
  SHOW(cudaGraphAddMemAllocNode(&node, any.graph.graph, nullptr, 0, &request));
  SHOW(cudaGraphClone(&clone, graph));
  run("in a moved child", graph);
  cudaGraphNodeParams freed = {cudaGraphNodeTypeMemFree};
  freed.free.dptr = memory;
  SHOW(cudaGraphNodeSetParams(nodes_of(next)[2], &freed));
  graph = new_graph();
  add_allocation(graph, {}, memory, 8);
  SHOW(cudaGraphAddMemFreeNode(&node, graph, nullptr, 0, memory));
  graph = new_graph();
  add_allocation(graph, {}, memory, 8);
  const cudaGraph_t too_early = new_graph();
  add_free(too_early, {}, memory);
  SHOW(cudaGraphLaunch(instantiate(too_early), nullptr));
}
