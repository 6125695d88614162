// Capturing streams into graphs, and all that may go wrong meanwhile.
#include <functional>
#include <thread>

#include "graphs/common.cuh"

cudaStream_t origin, side, unrelated;
cudaEvent_t forked, joined, earlier;
int* buffer;
__device__ int variable;

constexpr auto global = cudaStreamCaptureModeGlobal;
constexpr auto thread_local_mode = cudaStreamCaptureModeThreadLocal;
constexpr auto relaxed = cudaStreamCaptureModeRelaxed;

cudaError_t launch(cudaStream_t stream, int digit, unsigned threads = 1) {
  note<<<1, threads, 0, stream>>>(trace, digit);
  return cudaGetLastError();
}

cudaError_t follow(cudaStream_t waiter, cudaStream_t leader, cudaEvent_t event) {
  const cudaError_t status = cudaEventRecord(event, leader);
  return status != cudaSuccess ? status : cudaStreamWaitEvent(waiter, event);
}

int status_of(cudaStream_t stream) {
  cudaStreamCaptureStatus status;
  MUST(cudaStreamIsCapturing(stream, &status));
  return status;
}

cudaGraph_t end(cudaStream_t stream) {
  cudaGraph_t graph;
  MUST(cudaStreamEndCapture(stream, &graph));
  return graph;
}

void note_on_host(void* digit) { *trace = *trace * 10 + reinterpret_cast<long long>(digit); }

cudaError_t elsewhere(const std::function<cudaError_t()>& call) {
  cudaError_t status;
  std::thread([&] { status = call(); }).join();
  return status;
}

/// Makes the call while `origin` is captured, after one kernel, and prints what becomes of both.
void during(const char* text, cudaStreamCaptureMode mode, const std::function<cudaError_t()>& call) {
  MUST(cudaStreamBeginCapture(origin, mode));
  MUST(launch(origin, 1));
  MUST(cudaEventRecord(forked, origin));
  printf("%s, mode %d: %s", text, mode, cudaGetErrorName(call()));
  printf(", status %d", status_of(origin));
  cudaGraph_t graph = nullptr;
  const cudaError_t ended = cudaStreamEndCapture(origin, &graph);
  cudaGetLastError();
  if (ended != cudaSuccess) {
    printf(", ends with %s\n", cudaGetErrorName(ended));
    return;
  }
  describe(", gives", graph);
  MUST(cudaGraphDestroy(graph));
}

#define DURING(mode, ...) during(#__VA_ARGS__, mode, [&] { return __VA_ARGS__; })
#define STRICT_AND_RELAXED(...) (DURING(global, __VA_ARGS__), DURING(relaxed, __VA_ARGS__))

void work_of_all_kinds() {
  int pageable = 5;
  MUST(cudaStreamBeginCapture(origin, global));
  MUST(launch(origin, 1));
  MUST(cudaLaunchHostFunc(origin, note_on_host, reinterpret_cast<void*>(2)));
  MUST(cudaMemsetAsync(buffer, 1, 16, origin));
  MUST(cudaMemset2DAsync(buffer + 4, 8, 2, 4, 2, origin));
  MUST(cudaMemcpyToSymbolAsync(variable, &pageable, 4, 0, cudaMemcpyHostToDevice, origin));
  MUST(cudaMemcpyFromSymbolAsync(buffer + 1, variable, 4, 0, cudaMemcpyDeviceToDevice, origin));
  int copied[8] = {};
  MUST(cudaMemcpyAsync(copied, buffer, sizeof copied, cudaMemcpyDeviceToHost, origin));
  MUST(launch(origin, 3));
  const cudaGraph_t graph = end(origin);
  describe("captured", graph);
  print_trace("nothing has run");
  const cudaGraphExec_t executable = instantiate(graph);
  for (pageable = 6; pageable < 8; ++pageable) {
    run("ran", executable);
    for (const int word : copied) printf("%x ", word);
    printf("\n");
  }
  const auto nodes = nodes_of(graph);
  for (const int i : {2, 3}) {
    cudaMemsetParams set;
    MUST(cudaGraphMemsetNodeGetParams(nodes[i], &set));
    printf("set %zu by %zu of %u bytes to %x, pitch %zu\n", set.width, set.height, set.elementSize, set.value,
           set.pitch);
  }
  cudaMemcpy3DParms box;
  MUST(cudaGraphMemcpyNodeGetParams(nodes[6], &box));
  printf("copy %zu by %zu by %zu, kind %d\n", box.extent.width, box.extent.height, box.extent.depth, box.kind);
  VALUE(box.srcPtr.ptr == buffer && box.dstPtr.ptr == copied);

  MUST(cudaStreamBeginCapture(cudaStreamPerThread, global));
  MUST(launch(cudaStreamPerThread, 4));
  run("the thread's stream", end(cudaStreamPerThread));
  MUST(cudaStreamBeginCapture(origin, global));
  run("nothing", end(origin));
}

void forks_and_joins() {
  MUST(cudaStreamBeginCapture(origin, global));
  MUST(launch(origin, 1));
  MUST(follow(side, origin, forked));
  VALUE(status_of(side));
  MUST(launch(side, 2));
  MUST(cudaMemsetAsync(buffer, 0, 4, origin));
  MUST(follow(origin, side, joined));
  MUST(cudaStreamWaitEvent(origin, joined));
  MUST(launch(origin, 3));
  const cudaGraph_t graph = end(origin);
  VALUE(status_of(side));
  describe("a diamond", graph);
  run("ran", graph);

  DURING(global, cudaStreamWaitEvent(side, forked));
  DURING(global, cudaStreamWaitEvent(side, forked), launch(side, 2));
  VALUE(status_of(side));
  DURING(global, cudaStreamWaitEvent(side, forked), launch(side, 2), follow(origin, side, joined));
  DURING(global, cudaStreamWaitEvent(side, forked), launch(side, 2), follow(origin, side, joined), launch(origin, 3));
  DURING(global, cudaStreamWaitEvent(side, forked), launch(side, 2), follow(origin, side, joined), launch(side, 3));
  DURING(global, cudaStreamWaitEvent(side, forked), launch(origin, 2));
  DURING(global, launch(origin, 2), cudaStreamWaitEvent(origin, forked), launch(origin, 3));
  cudaGraph_t other = nullptr;
  DURING(global, cudaStreamWaitEvent(side, forked), cudaStreamEndCapture(side, &other));
  VALUE(status_of(side));
  DURING(global, cudaStreamWaitEvent(side, forked), cudaStreamBeginCapture(side, global));
  DURING(global, cudaStreamWaitEvent(side, forked), cudaStreamSynchronize(side));
  cudaStream_t brief = new_stream();
  DURING(global, follow(brief, origin, forked), launch(brief, 2), follow(origin, brief, joined),
         cudaStreamDestroy(brief));
  brief = new_stream();
  DURING(global, follow(brief, origin, forked), launch(brief, 2), cudaStreamDestroy(brief));

  MUST(cudaStreamBeginCapture(side, global));
  DURING(global, cudaStreamWaitEvent(side, forked));
  SHOW(cudaStreamEndCapture(side, &other));
}

void events() {
  float time;
  STRICT_AND_RELAXED(cudaEventQuery(forked));
  DURING(relaxed, cudaEventSynchronize(forked));
  DURING(relaxed, cudaEventElapsedTime(&time, earlier, forked));
  SHOW(cudaEventQuery(forked));
  SHOW(cudaEventSynchronize(forked));
  SHOW(cudaEventElapsedTime(&time, earlier, forked));
  SHOW(cudaStreamWaitEvent(side, forked));
  VALUE(status_of(side));
  DURING(global, cudaEventRecord(joined, origin));
  DURING(global, cudaStreamWaitEvent(origin, joined));
  DURING(global, cudaStreamWaitEvent(origin, joined, cudaEventWaitExternal));
  DURING(global, cudaStreamWaitEvent(origin, earlier));
  DURING(global, cudaStreamWaitEvent(origin, new_event()));
  DURING(global, cudaStreamWaitEvent(nullptr, forked));
  DURING(global, cudaStreamWaitEvent(origin, earlier, cudaEventWaitExternal));
  DURING(global, cudaStreamWaitEvent(origin, forked, cudaEventWaitExternal));
  DURING(global, cudaStreamWaitEvent(side, forked, cudaEventWaitExternal));
  DURING(relaxed, cudaEventRecordWithFlags(earlier, origin, cudaEventRecordExternal), cudaEventQuery(earlier));
  DURING(global, cudaEventRecordWithFlags(earlier, origin, cudaEventRecordExternal),
         cudaStreamWaitEvent(origin, earlier));
  DURING(relaxed, cudaEventRecord(forked, unrelated), cudaEventSynchronize(forked));
  SHOW(cudaEventRecordWithFlags(joined, origin, cudaEventRecordExternal));
  SHOW(cudaStreamWaitEvent(origin, earlier, cudaEventWaitExternal));

  MUST(cudaStreamBeginCapture(origin, global));
  MUST(cudaEventRecordWithFlags(forked, origin, cudaEventRecordExternal));
  MUST(launch(origin, 1));
  MUST(cudaEventRecordWithFlags(joined, origin, cudaEventRecordExternal));
  MUST(cudaGraphLaunch(instantiate(end(origin)), origin));
  MUST(cudaStreamWaitEvent(unrelated, joined));
  MUST(launch(unrelated, 2));
  print_trace("after a graph's event");
  SHOW(cudaEventElapsedTime(&time, forked, joined));
}

void unsafe_calls() {
  void* memory = nullptr;
  void* pinned = nullptr;
  size_t bytes;
  float time;
  static char page[4096];
  STRICT_AND_RELAXED(cudaMalloc(&memory, 16));
  STRICT_AND_RELAXED(cudaFree(memory));
  STRICT_AND_RELAXED(cudaMallocHost(&pinned, 16));
  STRICT_AND_RELAXED(cudaFreeHost(pinned));
  STRICT_AND_RELAXED(cudaHostRegister(page, sizeof page, 0));
  STRICT_AND_RELAXED(cudaHostUnregister(page));
  DURING(global, cudaMallocManaged(&memory, 16));
  DURING(global, cudaMallocPitch(&memory, &bytes, 16, 16));
  DURING(global, cudaFree(nullptr));
  STRICT_AND_RELAXED(cudaMallocAsync(&memory, 16, unrelated));
  STRICT_AND_RELAXED(cudaFreeAsync(memory, unrelated));
  STRICT_AND_RELAXED(cudaDeviceSynchronize());
  STRICT_AND_RELAXED(cudaStreamSynchronize(origin));
  STRICT_AND_RELAXED(cudaStreamQuery(origin));
  STRICT_AND_RELAXED(cudaStreamSynchronize(unrelated));
  STRICT_AND_RELAXED(cudaStreamQuery(unrelated));
  STRICT_AND_RELAXED(cudaEventSynchronize(earlier));
  STRICT_AND_RELAXED(cudaEventQuery(earlier));
  DURING(global, cudaEventElapsedTime(&time, earlier, earlier));
  DURING(global, cudaMemGetInfo(&bytes, &bytes));
  DURING(global, cudaMemcpyAsync(page, buffer, 4, cudaMemcpyDeviceToHost, unrelated));
  DURING(global, cudaStreamDestroy(new_stream()));
  DURING(global, cudaEventDestroy(new_event()));
  DURING(global, cudaStreamAddCallback(origin, [](cudaStream_t, cudaError_t, void*) {}, nullptr, 0));
  const cudaGraph_t graph = new_graph();
  cudaGraphExec_t executable = instantiate(graph);
  DURING(global, cudaGraphInstantiate(&executable, graph));
  DURING(global, cudaGraphLaunch(executable, unrelated));
  DURING(global, cudaGraphLaunch(executable, origin));
  DURING(global, cudaGraphUpload(executable, origin));
  DURING(global, cudaGraphExecUpdate(executable, graph, nullptr));
  DURING(global, cudaGraphExecDestroy(executable));
  DURING(global, cudaGraphDestroy(graph));
  DURING(global, cudaDeviceGraphMemTrim(0));
}

void modes_and_threads() {
  void* memory;
  cudaGraph_t graph;
  const auto allocate_in = [&](cudaStreamCaptureMode mode) {
    MUST(cudaThreadExchangeStreamCaptureMode(&mode));
    const cudaError_t status = cudaMalloc(&memory, 16);
    MUST(cudaThreadExchangeStreamCaptureMode(&mode));
    return status;
  };
  for (const auto mode : {global, thread_local_mode, relaxed}) {
    DURING(mode, allocate_in(thread_local_mode));
    DURING(mode, allocate_in(relaxed));
    DURING(mode, elsewhere([&] { return allocate_in(global); }));
    DURING(mode, elsewhere([&] { return allocate_in(thread_local_mode); }));
    DURING(mode, elsewhere([&] { return launch(origin, 2); }));
    DURING(mode, elsewhere(cudaDeviceSynchronize));
  }
  for (const auto mode : {global, thread_local_mode, relaxed}) {
    MUST(cudaStreamBeginCapture(origin, mode));
    printf("ended elsewhere: %s\n", cudaGetErrorName(elsewhere([&] { return cudaStreamEndCapture(origin, &graph); })));
    VALUE(status_of(origin));
    SHOW(cudaStreamEndCapture(origin, &graph));
    SHOW(cudaMalloc(&memory, 16));
  }
}

void the_legacy_stream() {
  cudaStreamCaptureStatus status;
  int word = 0;
  void* memory;
  const cudaGraphExec_t empty = instantiate(new_graph());
  SHOW(cudaStreamBeginCapture(nullptr, global));
  SHOW(cudaStreamBeginCapture(cudaStreamLegacy, global));
  for (const unsigned flags : {cudaStreamNonBlocking, cudaStreamDefault}) {
    origin = new_stream(flags);
    printf("flags %u\n", flags);
    DURING(global, launch(nullptr, 2));
    DURING(global, cudaMemcpy(&word, buffer, 4, cudaMemcpyDeviceToHost));
    DURING(global, cudaMemcpyToSymbol(variable, &word, 4));
    DURING(global, cudaMemset(buffer, 0, 4));
    DURING(global, cudaEventRecord(joined, nullptr));
    DURING(global, cudaStreamWaitEvent(nullptr, earlier));
    DURING(relaxed, cudaStreamWaitEvent(nullptr, forked));
    STRICT_AND_RELAXED(cudaStreamSynchronize(nullptr));
    DURING(relaxed, cudaStreamQuery(nullptr));
    DURING(relaxed, cudaDeviceSynchronize());
    DURING(global, cudaStreamIsCapturing(nullptr, &status));
    DURING(global, cudaStreamGetCaptureInfo(nullptr, &status));
    print_trace("ran at once");
  }
  DURING(global, cudaMallocAsync(&memory, 4, nullptr));
  DURING(global, cudaGraphLaunch(empty, nullptr));
}

void invalidation() {
  cudaGraph_t graph = new_graph();
  cudaStreamCaptureStatus status;
  void* memory;
  SHOW(cudaStreamEndCapture(origin, &graph));
  VALUE(graph == nullptr);
  SHOW(cudaStreamBeginCapture(origin, static_cast<cudaStreamCaptureMode>(3)));
  DURING(global, cudaStreamBeginCapture(origin, global));
  DURING(global, launch(origin, 2, 2048));
  DURING(global, cudaMemsetAsync(buffer, 0, 0, origin));
  DURING(global, cudaMemcpyAsync(buffer, buffer + 1, 0, cudaMemcpyDefault, origin));
  DURING(global, cudaMemcpyAsync(nullptr, buffer, 4, cudaMemcpyDeviceToDevice, origin));

  MUST(cudaStreamBeginCapture(origin, global));
  MUST(follow(side, origin, forked));
  SHOW(cudaStreamQuery(origin));
  VALUE(status_of(side));
  SHOW(cudaStreamGetCaptureInfo(origin, &status));
  VALUE(status);
  SHOW(cudaMemsetAsync(buffer, 0, 4, side));
  printf("a launch: %s\n", cudaGetErrorName(launch(origin, 1)));
  SHOW(cudaEventRecord(joined, origin));
  SHOW(cudaStreamWaitEvent(origin, forked));
  SHOW(cudaStreamWaitEvent(unrelated, forked));
  VALUE(status_of(unrelated));
  SHOW(cudaStreamSynchronize(origin));
  SHOW(cudaMalloc(&memory, 16));
  SHOW(cudaMallocAsync(&memory, 16, origin));
  SHOW(cudaStreamUpdateCaptureDependencies(origin, nullptr, nullptr, 0));
  SHOW(cudaStreamBeginCapture(origin, global));
  graph = new_graph();
  SHOW(cudaStreamEndCapture(origin, &graph));
  VALUE(graph == nullptr);
  VALUE(status_of(origin) + status_of(side) + status_of(unrelated));
  MUST(launch(origin, 7));
  print_trace("the stream works again");

  const cudaStream_t brief = new_stream();
  MUST(cudaStreamBeginCapture(brief, global));
  MUST(follow(side, brief, forked));
  SHOW(cudaStreamDestroy(brief));
  VALUE(status_of(side));
  SHOW(cudaMalloc(&memory, 16));
}

void dependencies() {
  cudaStreamCaptureStatus status;
  unsigned long long id = 0, side_id = 0, next_id = 0;
  cudaGraph_t graph, clone;
  cudaGraphExec_t executable;
  const cudaGraphNode_t* after;
  const cudaGraphEdgeData* edges;
  size_t count;
  cudaGraphNode_t node, foreign;
  MUST(cudaGraphAddEmptyNode(&foreign, new_graph(), nullptr, 0));
  SHOW(cudaStreamUpdateCaptureDependencies(origin, nullptr, nullptr, 0));
  SHOW(cudaStreamGetCaptureInfo(origin, nullptr));
  DURING(global, cudaStreamUpdateCaptureDependencies(origin, &foreign, nullptr, 1));
  DURING(global, cudaStreamUpdateCaptureDependencies(origin, nullptr, nullptr, 0, 2));
  DURING(global, cudaStreamUpdateCaptureDependencies(origin, nullptr, nullptr, 0, cudaStreamSetCaptureDependencies));
  DURING(global, cudaStreamUpdateCaptureDependencies(origin, nullptr, nullptr, 0, 1), launch(origin, 2));
  DURING(global, cudaStreamGetCaptureInfo(origin, &status, nullptr, nullptr, nullptr, &edges, &count));
  const auto captured = [&] {
    MUST(cudaStreamGetCaptureInfo(origin, &status, &id, &graph, &after, &edges, &count));
    return graph;
  };
  DURING(global, cudaGraphAddEmptyNode(&node, captured(), nullptr, 0));
  DURING(global, cudaGraphClone(&clone, captured()));
  DURING(global, cudaGraphDestroy(captured()));
  DURING(global, cudaGraphDestroyNode(nodes_of(captured())[0]));
  DURING(global, cudaStreamBeginCaptureToGraph(side, captured(), nullptr, nullptr, 0, global));
  DURING(relaxed, cudaGraphInstantiate(&executable, captured()));

  MUST(cudaStreamBeginCapture(origin, global));
  MUST(launch(origin, 1));
  MUST(follow(side, origin, forked));
  MUST(cudaStreamGetCaptureInfo(side, &status, &side_id));
  captured();
  VALUE(id == side_id);
  VALUE(count);
  MUST(cudaGraphAddEmptyNode(&node, graph, after, count));
  MUST(cudaStreamUpdateCaptureDependencies(origin, &node, nullptr, 1, cudaStreamAddCaptureDependencies));
  SHOW(cudaStreamUpdateCaptureDependencies(origin, &node, nullptr, 1, cudaStreamAddCaptureDependencies));
  captured();
  VALUE(count);
  MUST(launch(origin, 2));
  node = nodes_of(graph).back();
  const cudaGraphEdgeData early = {cudaGraphKernelNodePortProgrammatic, 0, cudaGraphDependencyTypeProgrammatic};
  MUST(cudaStreamUpdateCaptureDependencies(origin, &node, &early, 1, cudaStreamSetCaptureDependencies));
  SHOW(cudaStreamGetCaptureInfo(origin, &status, nullptr, nullptr, &after, nullptr, &count));
  MUST(cudaStreamUpdateCaptureDependencies(origin, &node, nullptr, 1, cudaStreamSetCaptureDependencies));
  MUST(launch(origin, 3));
  VALUE(end(origin) == graph);
  describe("edited", graph);

  node = nodes_of(graph).back();
  SHOW(cudaStreamBeginCaptureToGraph(origin, nullptr, nullptr, nullptr, 0, global));
  SHOW(cudaStreamBeginCaptureToGraph(origin, graph, nullptr, nullptr, 1, global));
  MUST(cudaStreamBeginCaptureToGraph(origin, graph, &node, nullptr, 1, global));
  MUST(cudaStreamGetCaptureInfo(origin, &status, &next_id));
  VALUE(next_id == id);
  MUST(launch(origin, 4));
  VALUE(end(origin) == graph);
  run("extended", graph);
  MUST(cudaStreamBeginCaptureToGraph(origin, graph, nullptr, nullptr, 0, global));
  MUST(cudaMemsetAsync(buffer, 0, 4, origin));
  SHOW(cudaStreamEndCapture(origin, nullptr));
  describe("with another root", graph);
  MUST(cudaStreamBeginCapture(origin, global));
  SHOW(cudaStreamEndCapture(origin, nullptr));
  VALUE(status_of(origin));

  cudaStream_t urgent;
  cudaKernelNodeAttrValue value;
  MUST(cudaStreamCreateWithPriority(&urgent, cudaStreamDefault, -1));
  MUST(cudaStreamBeginCapture(urgent, global));
  MUST(launch(urgent, 1));
  MUST(cudaGraphKernelNodeGetAttribute(nodes_of(end(urgent))[0], cudaKernelNodeAttributePriority, &value));
  VALUE(value.priority);
}

void memory() {
  long long* digits = nullptr;
  MUST(cudaStreamBeginCapture(origin, global));
  MUST(cudaMallocAsync(&digits, 8, origin));
  MUST(cudaMemsetAsync(digits, 0, 8, origin));
  note<<<1, 1, 0, origin>>>(digits, 9);
  MUST(cudaMemcpyAsync(trace, digits, 8, cudaMemcpyDefault, origin));
  MUST(cudaFreeAsync(digits, origin));
  const cudaGraph_t graph = end(origin);
  describe("captured", graph);
  run("ran", graph);
  run("ran again", graph);
  DURING(global, cudaMallocAsync(&digits, 0, origin));
  DURING(global, cudaFreeAsync(nullptr, origin));
  DURING(global, cudaFreeAsync(buffer, origin));
  DURING(global, cudaMallocAsync(&digits, 8, origin), cudaFreeAsync(digits, origin), cudaFreeAsync(digits, origin));
  MUST(cudaMallocAsync(&digits, 8, origin));
  DURING(global, cudaFreeAsync(digits, origin));
  MUST(cudaMallocManaged(&digits, 8));
  DURING(global, cudaMemPrefetchAsync(digits, 8, {cudaMemLocationTypeDevice, 0}, 0, origin));
  DURING(global, cudaStreamAttachMemAsync(origin, digits));
}

void set_up() {
  MUST(cudaMallocHost(&trace, sizeof *trace));
  *trace = 0;
  MUST(cudaMalloc(&buffer, 64));
  MUST(cudaMemset(buffer, 0, 64));
  origin = new_stream(), side = new_stream(), unrelated = new_stream(cudaStreamNonBlocking);
  forked = new_event(), joined = new_event(), earlier = new_event();
  MUST(cudaEventRecord(earlier, unrelated));
  MUST(launch(origin, 0));
  MUST(cudaDeviceSynchronize());
}

int main() {
  set_up();
  CASE(work_of_all_kinds);
  CASE(forks_and_joins);
  CASE(events);
  CASE(unsafe_calls);
  CASE(modes_and_threads);
  CASE(the_legacy_stream);
  CASE(invalidation);
  CASE(dependencies);
  CASE(memory);
}
