// Children, the order of launches, and user objects.
#pragma once

#include <atomic>
#include <chrono>
#include <thread>

#include "building.cuh"

__global__ void await(volatile int* flag) {
  while (*flag == 0) {
  }
}

void child_graphs() {
  const cudaGraph_t graph = chain({1}), original = chain({2, 3});
  cudaGraphNode_t node = nodes_of(graph)[0], child, moved;
  MUST(cudaGraphAddChildGraphNode(&child, graph, &node, 1, original));
  node = add(graph, {child}, noting(4));
  cudaGraph_t inner;
  SHOW(cudaGraphChildGraphNodeGetGraph(child, &inner));
  VALUE(inner == original);
  add(inner, {nodes_of(inner)[1]}, noting(5));
  const cudaGraphExec_t executable = instantiate(graph);
  run("ran", executable);
  cudaGraphExec_t alone;
  SHOW(cudaGraphInstantiate(&alone, inner));
  SHOW(cudaGraphExecChildGraphNodeSetParams(executable, child, original));
  SHOW(cudaGraphExecChildGraphNodeSetParams(executable, child, chain({6, 7, 8})));
  run("updated", executable);
  const cudaKernelNodeParams nine = noting(9);
  SHOW(cudaGraphExecKernelNodeSetParams(executable, nodes_of(inner)[0], &nine));
  SHOW(cudaGraphNodeSetEnabled(executable, nodes_of(inner)[1], 0));
  SHOW(cudaGraphNodeSetEnabled(executable, child, 0));
  run("updated inside", executable);
  cudaGraph_t clone;
  MUST(cudaGraphClone(&clone, graph));
  SHOW(cudaGraphNodeFindInClone(&moved, nodes_of(inner)[0], clone));

  cudaGraphNodeParams any = {cudaGraphNodeTypeGraph};
  any.graph = {chain({6}), cudaGraphChildGraphOwnershipClone};
  SHOW(cudaGraphNodeSetParams(child, &any));
  any.graph = {original, cudaGraphChildGraphOwnershipMove};
  SHOW(cudaGraphAddNode(&moved, graph, &node, nullptr, 1, &any));
  MUST(cudaGraphChildGraphNodeGetGraph(moved, &inner));
  VALUE(inner == original);
  run("with a moved child", graph);
  SHOW(cudaGraphInstantiate(&alone, original));
  SHOW(cudaGraphAddNode(&node, new_graph(), nullptr, nullptr, 0, &any));
  SHOW(cudaGraphAddChildGraphNode(&node, new_graph(), nullptr, 0, original));
  SHOW(cudaGraphDestroy(original));
  SHOW(cudaGraphDestroy(graph));
}

void launches() {
  const cudaStream_t one = new_stream(cudaStreamNonBlocking), other = new_stream(cudaStreamNonBlocking);
  cudaGraph_t graph = chain({1, 2});
  cudaGraphExec_t executable;
  unsigned long long flags;
  SHOW(cudaGraphLaunch(nullptr, one));
  SHOW(cudaGraphExecDestroy(nullptr));
  SHOW(cudaGraphInstantiate(nullptr, graph));
  SHOW(cudaGraphInstantiate(&executable, graph, 1 << 10));
  SHOW(cudaGraphInstantiateWithFlags(&executable, graph, cudaGraphInstantiateFlagUpload));
  cudaGraphInstantiateParams outcome = {11, one};
  SHOW(cudaGraphInstantiateWithParams(&executable, graph, &outcome));
  SHOW(cudaGraphExecGetFlags(executable, &flags));
  VALUE(flags);
  MUST(cudaGraphExecGetFlags(instantiate(graph, cudaGraphInstantiateFlagUseNodePriority), &flags));
  VALUE(flags);
  SHOW(cudaGraphUpload(executable, one));
  for (const cudaStream_t stream : {one, other, one, other}) MUST(cudaGraphLaunch(executable, stream));
  const cudaKernelNodeParams three = noting(3);
  SHOW(cudaGraphExecKernelNodeSetParams(executable, nodes_of(graph)[0], &three));
  SHOW(cudaGraphExecKernelNodeSetParams(executable, nodes_of(chain({1}))[0], &three));
  MUST(cudaGraphLaunch(executable, one));
  unsigned enabled;
  SHOW(cudaGraphNodeSetEnabled(executable, nodes_of(graph)[1], 0));
  SHOW(cudaGraphNodeGetEnabled(executable, nodes_of(graph)[1], &enabled));
  VALUE(enabled);
  MUST(cudaGraphLaunch(executable, other));
  MUST(cudaGraphDestroy(graph));
  MUST(cudaGraphExecDestroy(executable));
  print_trace("in order, each as it was when launched");

  const cudaEvent_t event = new_event(), spare = new_event();
  cudaGraphNode_t record, wait;
  graph = chain({1});
  const cudaGraph_t follower = new_graph();
  SHOW(cudaGraphAddEventRecordNode(&record, graph, nullptr, 0, nullptr));
  MUST(cudaGraphAddEventRecordNode(&record, graph, nodes_of(graph).data(), 1, spare));
  MUST(cudaGraphAddEventWaitNode(&wait, follower, nullptr, 0, spare));
  add(follower, {wait}, noting(2));
  executable = instantiate(graph);
  SHOW(cudaGraphExecEventRecordNodeSetEvent(executable, record, event));
  SHOW(cudaGraphEventWaitNodeSetEvent(wait, event));
  SHOW(cudaGraphEventWaitNodeSetEvent(record, event));
  cudaEvent_t held;
  SHOW(cudaGraphEventRecordNodeGetEvent(record, &held));
  VALUE(held == spare);
  const cudaGraphExec_t waiting = instantiate(follower);
  MUST(cudaGraphLaunch(executable, one));
  MUST(cudaGraphLaunch(waiting, other));
  print_trace("one graph waits for another's event");
}

void launches_do_not_block() {
  int* flag;
  MUST(cudaMallocHost(&flag, sizeof *flag));
  *flag = 0;
  const cudaStream_t stream = new_stream();
  const cudaEvent_t early = new_event(), late = new_event();
  const cudaGraph_t graph = new_graph();
  cudaGraphNode_t node;
  MUST(cudaGraphAddEventRecordNode(&node, graph, nullptr, 0, early));
  const cudaGraphNode_t waiting = add(graph, {node}, await, static_cast<volatile int*>(flag));
  MUST(cudaGraphAddEventRecordNode(&node, graph, &waiting, 1, late));
  MUST(cudaGraphLaunch(instantiate(graph), stream));
  SHOW(cudaEventSynchronize(early));
  VALUE(cudaEventQuery(late) == cudaErrorNotReady);
  VALUE(cudaStreamQuery(stream) == cudaErrorNotReady);
  __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
  MUST(cudaStreamSynchronize(stream));
  cudaGetLastError();
}

void user_objects() {
  static std::atomic<int> destroyed;
  const auto create = [](cudaUserObject_t* object, unsigned references,
                         unsigned flags = cudaUserObjectNoDestructorSync) {
    return cudaUserObjectCreate(object, nullptr, [](void*) { ++destroyed; }, references, flags);
  };
  const auto await_destruction = [](int count) {
    for (int i = 0; i < 5000 && destroyed < count; ++i) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    VALUE(destroyed);
  };
  cudaUserObject_t object;
  SHOW(create(&object, 0));
  SHOW(create(&object, 1, 0));
  SHOW(cudaUserObjectCreate(&object, nullptr, nullptr, 1, cudaUserObjectNoDestructorSync));
  SHOW(create(&object, 1));
  SHOW(cudaUserObjectRetain(object, 0));
  SHOW(cudaUserObjectRetain(object, 2));
  SHOW(cudaUserObjectRelease(object, 2));
  VALUE(destroyed);
  SHOW(cudaUserObjectRelease(object));
  await_destruction(1);

  const cudaGraph_t graph = chain({1});
  cudaGraph_t clone;
  MUST(create(&object, 1));
  SHOW(cudaGraphRetainUserObject(graph, object, 1, 2));
  SHOW(cudaGraphRetainUserObject(graph, object, 2));
  SHOW(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
  SHOW(cudaGraphReleaseUserObject(graph, object, 2));
  MUST(cudaGraphClone(&clone, graph));
  MUST(cudaGraphDestroy(graph));
  const cudaGraphExec_t executable = instantiate(clone);
  MUST(cudaGraphDestroy(clone));
  run("ran", executable);
  VALUE(destroyed);
  MUST(cudaGraphExecDestroy(executable));
  MUST(cudaDeviceSynchronize());
  await_destruction(2);
}
