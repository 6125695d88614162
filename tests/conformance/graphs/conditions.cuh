// Conditional nodes.
#pragma once

#include "memory.cuh"

__global__ void choose(cudaGraphConditionalHandle handle, const int* value) { cudaGraphSetConditional(handle, *value); }
__global__ void count_down(cudaGraphConditionalHandle handle, int* left) {
  cudaGraphSetConditional(handle, --*left > 0);
}

cudaGraphConditionalHandle new_handle(cudaGraph_t graph, unsigned initial = 0,
                                      unsigned flags = cudaGraphCondAssignDefault) {
  cudaGraphConditionalHandle handle;
  MUST(cudaGraphConditionalHandleCreate(&handle, graph, initial, flags));
  return handle;
}

cudaGraph_t* bodies;
cudaGraphNode_t conditional;

cudaError_t add_conditional(cudaGraph_t graph, const nodes& after, cudaGraphConditionalHandle handle,
                            cudaGraphConditionalNodeType type, unsigned size) {
  cudaGraphNodeParams any = {cudaGraphNodeTypeConditional};
  any.conditional = {handle, type, size, nullptr};
  const cudaError_t status = cudaGraphAddNode(&conditional, graph, after.data(), nullptr, after.size(), &any);
  bodies = any.conditional.phGraph_out;
  return status;
}

void conditions() {
  int* value;
  MUST(cudaMallocHost(&value, sizeof *value));
  const auto branching = [&](cudaGraphConditionalNodeType type, unsigned size, int first_digit) {
    const cudaGraph_t graph = new_graph();
    const auto handle = new_handle(graph, 0, 0);
    MUST(add_conditional(graph, {add(graph, {}, choose, handle, static_cast<const int*>(value))}, handle, type, size));
    for (unsigned i = 0; i < size; ++i) add(bodies[i], {}, noting(first_digit + i));
    add(graph, {conditional}, noting(9));
    return graph;
  };
  for (const unsigned size : {1, 2, 3}) {
    const cudaGraphExec_t executable =
        instantiate(branching(size < 3 ? cudaGraphCondTypeIf : cudaGraphCondTypeSwitch, size, 1));
    for (*value = 0; *value < 4; ++*value) MUST(cudaGraphLaunch(executable, nullptr)), MUST(cudaDeviceSynchronize());
    print_trace("for 0 to 3");
  }
  *value = 1;
  cudaGraphExec_t executable = instantiate(branching(cudaGraphCondTypeIf, 2, 1));
  const cudaKernelNodeParams seven = noting(7);
  SHOW(cudaGraphExecKernelNodeSetParams(executable, nodes_of(bodies[0])[0], &seven));
  run("ran", executable);
  update("other bodies", executable, branching(cudaGraphCondTypeIf, 2, 5));
  run("ran", executable);
  update("fewer bodies", executable, branching(cudaGraphCondTypeIf, 1, 1));
  update("another kind", executable, branching(cudaGraphCondTypeSwitch, 2, 1));

  cudaGraph_t graph = new_graph(), clone;
  const auto loop = new_handle(graph, 1), inner = new_handle(graph);
  MUST(add_conditional(graph, {}, loop, cudaGraphCondTypeWhile, 1));
  const cudaGraph_t body = bodies[0];
  const auto counted = add(body, {add(body, {}, noting(1))}, count_down, loop, value);
  MUST(add_conditional(body, {add(body, {counted}, choose, inner, static_cast<const int*>(value))}, inner,
                       cudaGraphCondTypeSwitch, 2));
  add(bodies[1], {}, noting(2));
  executable = instantiate(graph);
  for (const int turns : {4, 1}) {
    *value = turns;
    run("a switch in a loop", executable);
  }
  cudaGraphNode_t node;
  SHOW(cudaGraphInstantiate(&executable, graph));
  SHOW(cudaGraphInstantiate(&executable, body));
  SHOW(cudaGraphClone(&clone, graph));
  SHOW(cudaGraphAddChildGraphNode(&node, new_graph(), nullptr, 0, graph));
  SHOW(cudaGraphChildGraphNodeGetGraph(conditional, &clone));

  graph = new_graph();
  const auto outer = new_handle(graph, 1);
  MUST(add_conditional(graph, {}, outer, cudaGraphCondTypeWhile, 1));
  const auto once = new_handle(bodies[0], 1);
  MUST(add_conditional(bodies[0], {add(bodies[0], {}, count_down, outer, value)}, once, cudaGraphCondTypeIf, 1));
  add(bodies[0], {add(bodies[0], {}, noting(1))}, choose, once, static_cast<const int*>(buffer));
  *value = 3;
  MUST(cudaMemset(buffer, 0, 4));
  run("the default of a body's handle", graph);

  cudaGraphConditionalHandle handle;
  graph = new_graph();
  SHOW(cudaGraphConditionalHandleCreate(&handle, graph, 0, 2));
  handle = new_handle(graph);
  cudaGraphInstantiateParams outcome = {};
  SHOW(cudaGraphInstantiateWithParams(&executable, graph, &outcome));
  VALUE(outcome.result_out);
  SHOW(add_conditional(graph, {}, handle, cudaGraphCondTypeIf, 0));
  SHOW(add_conditional(graph, {}, handle, cudaGraphCondTypeIf, 3));
  SHOW(add_conditional(graph, {}, handle, cudaGraphCondTypeWhile, 2));
  SHOW(add_conditional(graph, {}, 0, cudaGraphCondTypeIf, 1));
  SHOW(add_conditional(new_graph(), {}, new_handle(new_graph()), cudaGraphCondTypeIf, 1));
  SHOW(add_conditional(graph, {}, handle, cudaGraphCondTypeIf, 1));
  run("an empty body", graph);
  SHOW(add_conditional(graph, {}, handle, cudaGraphCondTypeIf, 1));

  const auto with_body = [&](const char* title, auto fill) {
    const cudaGraph_t graph = new_graph();
    MUST(add_conditional(graph, {}, new_handle(graph), cudaGraphCondTypeIf, 1));
    printf("%s in a body: %s", title, cudaGetErrorName(fill(bodies[0])));
    cudaGraphInstantiateParams outcome = {};
    printf(", then %s", cudaGetErrorName(cudaGraphInstantiateWithParams(&executable, graph, &outcome)));
    printf(", result %d\n", outcome.result_out);
    cudaGetLastError();
  };
  const cudaHostNodeParams call = {note_on_host, nullptr};
  cudaMemAllocNodeParams request = request_of(8);
  with_body("a host node", [&](cudaGraph_t to) { return cudaGraphAddHostNode(&node, to, nullptr, 0, &call); });
  with_body("an event",
            [&](cudaGraph_t to) { return cudaGraphAddEventRecordNode(&node, to, nullptr, 0, new_event()); });
  with_body("memory", [&](cudaGraph_t to) { return cudaGraphAddMemAllocNode(&node, to, nullptr, 0, &request); });
  with_body("a child", [&](cudaGraph_t to) { return cudaGraphAddChildGraphNode(&node, to, nullptr, 0, chain({1})); });
  with_body("a handle",
            [&](cudaGraph_t to) { return add_conditional(to, {}, new_handle(to), cudaGraphCondTypeIf, 1); });
}
