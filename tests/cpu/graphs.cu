// What a GPU cannot be asked about graphs: it would crash, or need a second device.
#undef NDEBUG
#include <cassert>
#include <fstream>
#include <sstream>
#include <thread>

#include "../conformance/graphs/common.cuh"

namespace {

__global__ void take_turns(volatile long long* turn, int own) {
  for (int i = own; i < 6; i += 2) {
    while (*turn != i) {
    }
    *turn = i + 1;
  }
}

template <class T>
__global__ void named() {}

__device__ int on_each_device;
__global__ void bump() { ++on_each_device; }

__global__ void set_to_zero(cudaGraphConditionalHandle handle) { cudaGraphSetConditional(handle, 0); }

template <class Work>
cudaGraph_t captured(Work work, cudaGraph_t graph = new_graph()) {
  cudaStream_t stream = new_stream(cudaStreamNonBlocking);
  MUST(cudaStreamBeginCaptureToGraph(stream, graph, nullptr, nullptr, 0, cudaStreamCaptureModeThreadLocal));
  work(stream);
  MUST(cudaStreamEndCapture(stream, &graph));
  return graph;
}

void launch_and_wait(cudaGraphExec_t executable) {
  MUST(cudaGraphLaunch(executable, nullptr));
  MUST(cudaStreamSynchronize(nullptr));
}

void stale_handles_are_refused() {
  cudaGraph_t graph = captured([](cudaStream_t stream) { bump<<<1, 1, 0, stream>>>(); });
  cudaGraphExec_t executable = instantiate(graph);
  cudaGraphNode_t node = nodes_of(graph)[0];
  assert(cudaGraphAddChildGraphNode(&node, graph, nullptr, 0, graph) == cudaErrorInvalidValue);
  MUST(cudaGraphDestroy(graph));
  assert(cudaGraphDestroy(graph) == cudaErrorInvalidValue);
  assert(cudaGraphDestroyNode(node) == cudaErrorInvalidValue);
  assert(cudaGraphNodeSetEnabled(executable, node, 0) == cudaErrorInvalidValue);
  MUST(cudaGraphExecDestroy(executable));
  assert(cudaGraphLaunch(executable, nullptr) == cudaErrorInvalidValue);
}

void branches_may_wait_for_each_other() {
  cudaGraph_t graph = new_graph();
  for (const int own : {1, 0})
    captured([&](cudaStream_t stream) { take_turns<<<1, 1, 0, stream>>>(trace, own); }, graph);
  *trace = 0;
  launch_and_wait(instantiate(graph));
  assert(*trace == 6);
}

void threads_may_share_an_executable() {
  cudaGraphExec_t executable = instantiate(captured([](cudaStream_t stream) { bump<<<1, 1, 0, stream>>>(); }));
  const auto launch_often = [&] {
    for (int i = 0; i < 500; ++i) MUST(cudaGraphLaunch(executable, cudaStreamPerThread));
  };
  std::thread other(launch_often);
  launch_often();
  other.join();
  MUST(cudaDeviceSynchronize());
  int count = 0;
  MUST(cudaMemcpyFromSymbol(&count, on_each_device, sizeof count));
  assert(count == 1000);
}

void a_node_runs_on_its_own_device() {
  MUST(cudaSetDevice(1));
  cudaGraph_t graph = captured([](cudaStream_t stream) { bump<<<1, 1, 0, stream>>>(); });
  MUST(cudaSetDevice(0));
  cudaKernelNodeParams kernel;
  MUST(cudaGraphKernelNodeGetParams(nodes_of(graph)[0], &kernel));
  launch_and_wait(instantiate(graph));
  int count = 0;
  MUST(cudaSetDevice(1));
  MUST(cudaMemcpyFromSymbol(&count, on_each_device, sizeof count));
  MUST(cudaSetDevice(0));
  assert(count == 1);
}

void a_launch_fails_without_memory() {
  size_t total = 0;
  MUST(cudaMemGetInfo(nullptr, &total));
  cudaGraph_t graph = captured([&](cudaStream_t stream) {
    void* memory = nullptr;
    for (int i = 0; i < 3; ++i) MUST(cudaMallocAsync(&memory, total / 2, stream));
  });
  assert(cudaGraphLaunch(instantiate(graph), nullptr) == cudaErrorMemoryAllocation);
}

void a_drawing_keeps_names_as_text() {
  cudaGraph_t graph = captured([](cudaStream_t stream) {
    named<int&><<<1, 1, 0, stream>>>();
    named<int><<<1, 1, 0, stream>>>();
  });
  MUST(cudaGraphDebugDotPrint(graph, "graph.dot", 0));
  std::ostringstream text;
  text << std::ifstream("graph.dot").rdbuf();
  assert(text.str().find(R"("named<int&amp;>")") != std::string::npos);
  assert(text.str().find(" -> ") != std::string::npos);
}

void what_is_lacking_is_named() {
  cudaGraphExec_t executable;
  cudaGraphNode_t node;
  cudaGraphNodeParams semaphores = {cudaGraphNodeTypeExtSemaphoreWait};
  assert(cudaGraphInstantiate(&executable, new_graph(), cudaGraphInstantiateFlagDeviceLaunch) == cudaErrorNotSupported);
  assert(cudaGraphAddNode(&node, new_graph(), nullptr, nullptr, 0, &semaphores) == cudaErrorNotSupported);
}

void a_fault_ends_a_loop() {
  cudaGraph_t graph = new_graph();
  cudaGraphNode_t node;
  cudaGraphNodeParams loop = {cudaGraphNodeTypeConditional};
  loop.conditional = {0, cudaGraphCondTypeWhile, 1, nullptr};
  MUST(cudaGraphConditionalHandleCreate(&loop.conditional.handle, graph, 1, cudaGraphCondAssignDefault));
  MUST(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &loop));
  captured([](cudaStream_t stream) { set_to_zero<<<1, 1, 0, stream>>>(12345); }, loop.conditional.phGraph_out[0]);
  MUST(cudaGraphLaunch(instantiate(graph), nullptr));
  assert(cudaDeviceSynchronize() == cudaErrorIllegalAddress);
}

}  // namespace

int main() {
  MUST(cudaMallocHost(&trace, sizeof *trace));
  stale_handles_are_refused();
  branches_may_wait_for_each_other();
  threads_may_share_an_executable();
  a_node_runs_on_its_own_device();
  a_launch_fails_without_memory();
  a_drawing_keeps_names_as_text();
  what_is_lacking_is_named();
  a_fault_ends_a_loop();
  printf("passed\n");
}
