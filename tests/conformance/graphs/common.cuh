// What the programs on graphs share.
#pragma once

#include <algorithm>

#include "../report.cuh"

/// Appends a decimal digit, so that the number tells which kernels ran, and in which order.
__global__ void note(long long* digits, int digit) { *digits = *digits * 10 + digit; }

/// Pinned, so that it can be read and cleared without a call.
inline long long* trace;

inline void print_trace(const char* title) {
  MUST(cudaDeviceSynchronize());
  printf("%s: %lld\n", title, *trace);
  *trace = 0;
}

inline cudaStream_t new_stream(unsigned flags = cudaStreamDefault) {
  cudaStream_t stream;
  MUST(cudaStreamCreateWithFlags(&stream, flags));
  return stream;
}

inline cudaEvent_t new_event() {
  cudaEvent_t event;
  MUST(cudaEventCreate(&event));
  return event;
}

inline cudaGraph_t new_graph() {
  cudaGraph_t graph;
  MUST(cudaGraphCreate(&graph, 0));
  return graph;
}

inline cudaGraphExec_t instantiate(cudaGraph_t graph, unsigned long long flags = 0) {
  cudaGraphExec_t executable;
  MUST(cudaGraphInstantiate(&executable, graph, flags));
  return executable;
}

inline void run(const char* title, cudaGraphExec_t executable) {
  MUST(cudaGraphLaunch(executable, nullptr));
  print_trace(title);
}

inline void run(const char* title, cudaGraph_t graph) {
  cudaGraphExec_t executable = instantiate(graph);
  run(title, executable);
  MUST(cudaGraphExecDestroy(executable));
}

inline std::vector<cudaGraphNode_t> nodes_of(cudaGraph_t graph) {
  size_t count = 0;
  MUST(cudaGraphGetNodes(graph, nullptr, &count));
  std::vector<cudaGraphNode_t> nodes(count);
  if (count != 0) MUST(cudaGraphGetNodes(graph, nodes.data(), &count));
  return nodes;
}

/// -1 for none.
inline int index_in(cudaGraph_t graph, cudaGraphNode_t node) {
  const auto nodes = nodes_of(graph);
  const auto found = std::find(nodes.begin(), nodes.end(), node);
  return found == nodes.end() ? -1 : static_cast<int>(found - nodes.begin());
}

/// Prints each node's type, and the indices of its dependencies.
inline void describe(const char* title, cudaGraph_t graph) {
  const char* const types[] = {"kernel", "copy",   "set",  "host",  "child", "empty", "wait",
                               "record", "signal", "wait", "alloc", "free",  "",      "conditional"};
  printf("%s:", title);
  for (cudaGraphNode_t node : nodes_of(graph)) {
    cudaGraphNodeType type;
    cudaGraphNode_t after[8];
    cudaGraphEdgeData edges[8];
    size_t count = 8;
    MUST(cudaGraphNodeGetType(node, &type));
    MUST(cudaGraphNodeGetDependencies(node, after, edges, &count));
    printf(" %s", types[type]);
    for (size_t i = 0; i < count; ++i) {
      printf("<%d", index_in(graph, after[i]));
      if (edges[i].from_port != 0 || edges[i].type != 0)
        printf("(port %d, type %d)", edges[i].from_port, edges[i].type);
    }
  }
  printf("\n");
}

/// Runs each case under its name.
#define CASE(name) (printf("\n== %s\n", #name), name())
