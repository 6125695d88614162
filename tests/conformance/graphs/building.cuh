// What the cases on explicit nodes share.
#pragma once

#include "common.cuh"

using nodes = std::vector<cudaGraphNode_t>;

int* buffer;
__device__ int variable[2];

__global__ void note_twice(long long* digits, int digit) { *digits = *digits * 100 + digit * 11; }
void note_on_host(void* digit) { *trace = *trace * 10 + reinterpret_cast<long long>(digit); }

/// Valid until the next call.
cudaKernelNodeParams noting(int digit, void (*kernel)(long long*, int) = note) {
  static int held;
  static void* arguments[] = {&trace, &held};
  held = digit;
  return {reinterpret_cast<void*>(kernel), 1, 1, 0, arguments, nullptr};
}

cudaGraphNode_t add(cudaGraph_t graph, const nodes& after, const cudaKernelNodeParams& kernel) {
  cudaGraphNode_t node;
  MUST(cudaGraphAddKernelNode(&node, graph, after.data(), after.size(), &kernel));
  return node;
}

template <class... Arguments>
cudaGraphNode_t add(cudaGraph_t graph, const nodes& after, void (*kernel)(Arguments...), Arguments... values) {
  void* arguments[] = {&values...};
  return add(graph, after, {reinterpret_cast<void*>(kernel), 1, 1, 0, arguments, nullptr});
}

cudaGraph_t chain(std::initializer_list<int> digits) {
  const cudaGraph_t graph = new_graph();
  nodes last;
  for (const int digit : digits) last = {add(graph, last, noting(digit))};
  return graph;
}

void print_buffer(int count) {
  int words[16];
  MUST(cudaMemcpy(words, buffer, sizeof words, cudaMemcpyDeviceToHost));
  for (int i = 0; i < count; ++i) printf("%x%c", words[i], i + 1 < count ? ' ' : '\n');
  MUST(cudaMemset(buffer, 0, sizeof words));
}

void update(const char* title, cudaGraphExec_t executable, cudaGraph_t graph) {
  cudaGraphExecUpdateResultInfo told = {};
  const cudaError_t status = cudaGraphExecUpdate(executable, graph, &told);
  cudaGetLastError();
  printf("%s: %s, result %d, at %d from %d\n", title, cudaGetErrorName(status), told.result,
         index_in(graph, told.errorNode), index_in(graph, told.errorFromNode));
}
