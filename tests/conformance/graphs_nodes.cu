// Graphs that are built node by node: their structure, launches, updates, memory and conditions.
#include <atomic>
#include <chrono>
#include <thread>

#include "graph_cases.cuh"

using nodes = std::vector<cudaGraphNode_t>;

int* buffer;
__device__ int variable[2];

__global__ void note_twice(long long* digits, int digit) { *digits = *digits * 100 + digit * 11; }
__global__ void choose(cudaGraphConditionalHandle handle, const int* value) { cudaGraphSetConditional(handle, *value); }
__global__ void count_down(cudaGraphConditionalHandle handle, int* left) {
  cudaGraphSetConditional(handle, --*left > 0);
}
__global__ void await(volatile int* flag) {
  while (*flag == 0) {
  }
}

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

void update(const char* title, cudaGraphExec_t executable, cudaGraph_t graph) {
  cudaGraphExecUpdateResultInfo told = {};
  const cudaError_t status = cudaGraphExecUpdate(executable, graph, &told);
  cudaGetLastError();
  printf("%s: %s, result %d, at %d from %d\n", title, cudaGetErrorName(status), told.result,
         index_in(graph, told.errorNode), index_in(graph, told.errorFromNode));
}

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

void drawing() {
  SHOW(cudaGraphDebugDotPrint(chain({1, 2}), "/dev/null", cudaGraphDebugDotFlagsVerbose));
  SHOW(cudaGraphDebugDotPrint(chain({1}), "/dev/null/graph.dot", 0));
  SHOW(cudaGraphDebugDotPrint(nullptr, "/dev/null", 0));
}

void reset() {
  long long* memory;
  const cudaGraph_t graph = new_graph();
  add_allocation(graph, {}, memory);
  const cudaGraphExec_t executable = instantiate(graph);
  MUST(cudaGraphLaunch(executable, nullptr));
  MUST(cudaStreamBeginCapture(new_stream(), cudaStreamCaptureModeRelaxed));
  SHOW(cudaDeviceReset());
  SHOW(cudaMalloc(&buffer, 4));
  print_footprint("after a reset");
  SHOW(cudaGraphExecDestroy(executable));
}

void set_up() {
  MUST(cudaMallocHost(&trace, sizeof *trace));
  *trace = 0;
  MUST(cudaMalloc(&buffer, 64));
  MUST(cudaMemset(buffer, 0, 64));
}

int main() {
  set_up();
  CASE(structure);
  CASE(edge_data);
  CASE(kernel_nodes);
  CASE(copies_and_sets);
  CASE(child_graphs);
  CASE(launches);
  CASE(launches_do_not_block);
  CASE(updates);
  CASE(user_objects);
  CASE(footprints);
  CASE(memory_nodes);
  CASE(conditions);
  CASE(drawing);
  CASE(reset);
}
