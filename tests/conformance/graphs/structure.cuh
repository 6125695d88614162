// Nodes, edges and clones.
#pragma once

#include "building.cuh"

void structure() {
  cudaGraph_t graph;
  cudaGraphNode_t node, from[4], to[4];
  SHOW(cudaGraphCreate(&graph, 1));
  SHOW(cudaGraphCreate(nullptr, 0));
  SHOW(cudaGraphDestroy(nullptr));
  SHOW(cudaGraphDestroyNode(nullptr));
  graph = new_graph();
  const auto a = add(graph, {}, noting(1)), b = add(graph, {}, noting(2)), c = add(graph, {b, a}, noting(3));
  const auto foreign = nodes_of(chain({1}))[0];
  const cudaGraphNode_t twice[] = {a, a}, none = nullptr;
  SHOW(cudaGraphAddEmptyNode(&node, graph, twice, 2));
  SHOW(cudaGraphAddEmptyNode(&node, graph, &foreign, 1));
  SHOW(cudaGraphAddEmptyNode(&node, graph, &none, 1));
  SHOW(cudaGraphAddEmptyNode(&node, graph, nullptr, 1));
  SHOW(cudaGraphAddEmptyNode(nullptr, graph, nullptr, 0));
  SHOW(cudaGraphAddDependencies(graph, &a, &a, nullptr, 1));
  SHOW(cudaGraphAddDependencies(graph, &a, &c, nullptr, 1));
  SHOW(cudaGraphAddDependencies(graph, &a, &foreign, nullptr, 1));
  SHOW(cudaGraphAddDependencies(graph, nullptr, nullptr, nullptr, 0));
  SHOW(cudaGraphRemoveDependencies(graph, &a, &b, nullptr, 1));
  size_t count = 4;
  from[2] = foreign;
  SHOW(cudaGraphGetRootNodes(graph, from, &count));
  VALUE(count);
  printf("roots %d %d\n", index_in(graph, from[0]), index_in(graph, from[1]));
  VALUE(from[2] == nullptr);
  count = 1;
  SHOW(cudaGraphGetNodes(graph, from, &count));
  VALUE(count);
  count = 0;
  SHOW(cudaGraphGetNodes(graph, from, &count));
  SHOW(cudaGraphGetNodes(graph, from, nullptr));
  SHOW(cudaGraphAddDependencies(graph, &b, &a, nullptr, 1));
  run("2 before 1", graph);
  count = 4;
  SHOW(cudaGraphGetEdges(graph, from, to, nullptr, &count));
  for (size_t i = 0; i < count; ++i) printf("edge %d %d\n", index_in(graph, from[i]), index_in(graph, to[i]));
  SHOW(cudaGraphGetEdges(graph, from, nullptr, nullptr, &count));
  SHOW(cudaGraphNodeGetDependentNodes(b, to, nullptr, &count));
  for (size_t i = 0; i < count; ++i) printf("dependent %d\n", index_in(graph, to[i]));

  cudaGraphExec_t executable;
  cudaGraphInstantiateParams outcome = {};
  SHOW(cudaGraphAddDependencies(graph, &c, &b, nullptr, 1));
  SHOW(cudaGraphInstantiateWithParams(&executable, graph, &outcome));
  VALUE(outcome.result_out);
  SHOW(cudaGraphRemoveDependencies(graph, &c, &b, nullptr, 1));

  cudaGraph_t clone;
  SHOW(cudaGraphClone(&clone, graph));
  SHOW(cudaGraphNodeFindInClone(&node, foreign, clone));
  SHOW(cudaGraphNodeFindInClone(&node, c, graph));
  SHOW(cudaGraphNodeFindInClone(&node, c, clone));
  VALUE(index_in(clone, node));
  SHOW(cudaGraphDestroyNode(a));
  describe("without its first", graph);
  run("ran", graph);
  describe("the clone", clone);
  run("ran", clone);
}

void edge_data() {
  const cudaGraph_t graph = new_graph();
  const auto a = add(graph, {}, noting(1)), b = add(graph, {}, noting(2));
  cudaGraphNode_t empty, found;
  MUST(cudaGraphAddEmptyNode(&empty, graph, nullptr, 0));
  for (const cudaGraphEdgeData edge : {cudaGraphEdgeData{1, 0, 1},
                                       {2, 0, 1},
                                       {0, 0, 1},
                                       {1, 0, 0},
                                       {2, 0, 0},
                                       {3, 0, 1},
                                       {0, 1, 0},
                                       {0, 0, 2},
                                       {0, 0, 0, {1}}}) {
    printf("ports %d %d, type %d:", edge.from_port, edge.to_port, edge.type);
    for (const nodes& ends : {nodes{a, b}, {a, empty}, {empty, b}}) {
      const cudaError_t status = cudaGraphAddDependencies(graph, &ends[0], &ends[1], &edge, 1);
      printf(" %s", cudaGetErrorName(status));
      if (status == cudaSuccess) MUST(cudaGraphRemoveDependencies(graph, &ends[0], &ends[1], &edge, 1));
    }
    printf("\n");
    cudaGetLastError();
  }
  const cudaGraphEdgeData early = {cudaGraphKernelNodePortProgrammatic, 0, cudaGraphDependencyTypeProgrammatic};
  MUST(cudaGraphAddDependencies(graph, &a, &b, &early, 1));
  describe("stored", graph);
  size_t count = 1;
  SHOW(cudaGraphNodeGetDependencies(b, &found, nullptr, &count));
  SHOW(cudaGraphNodeGetDependencies(b, nullptr, nullptr, &count));
  SHOW(cudaGraphGetEdges(graph, &found, &found, nullptr, &count));
  SHOW(cudaGraphRemoveDependencies(graph, &a, &b, nullptr, 1));
}
