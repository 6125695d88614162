// Graphs that are built node by node: their structure, launches, updates, memory and conditions.
#include "graphs/conditions.cuh"
#include "graphs/launches.cuh"
#include "graphs/memory.cuh"
#include "graphs/parameters.cuh"
#include "graphs/structure.cuh"
#include "graphs/updates.cuh"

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
