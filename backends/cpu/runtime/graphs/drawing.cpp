// Writes a graph in the language of Graphviz.
#include <fstream>
#include <sstream>

#include "conditions.hpp"
#include "graph.hpp"
#include "memory_nodes.hpp"

using namespace lockstep::detail::cpu;

namespace {

/// A kernel's name may hold any character, through its template's arguments.
std::string as_label(const std::string& text) {
  std::string label = "\"";
  for (const char each : text) {
    if (each == '"' || each == '\\') label += '\\';
    label += each == '\n' ? "\\n" : each == '&' ? "&amp;" : std::string(1, each);
  }
  return label + '"';
}

/// Tells what a node does, with the details that the flags ask for.
struct describer {
  [[nodiscard]] bool wants(unsigned details) const { return (flags & (details | cudaGraphDebugDotFlagsVerbose)) != 0; }

  void extent(std::size_t x, std::size_t y, std::size_t z) { text << '(' << x << ", " << y << ", " << z << ')'; }

  void operator()(const kernel_work& work) {
    const grid_config& config = work.launch.config;
    text << work.launch.kernel.name;
    if (wants(cudaGraphDebugDotFlagsKernelNodeParams)) {
      text << "\ngrid ";
      extent(config.grid.x, config.grid.y, config.grid.z);
      text << ", block ";
      extent(config.block.x, config.block.y, config.block.z);
      text << ", " << config.shared_bytes << " shared bytes";
    }
    if (wants(cudaGraphDebugDotFlagsKernelNodeAttributes))
      text << "\npriority " << attribute_of(work, cudaLaunchAttributePriority).priority
           << (config.cooperative ? ", cooperative" : "");
  }

  void operator()(const copy_command& copy) {
    text << "MEMCPY";
    if (!wants(cudaGraphDebugDotFlagsMemcpyNodeParams)) return;
    text << '\n' << copy.box.srcPtr.ptr << " to " << copy.box.dstPtr.ptr << ", ";
    extent(copy.box.extent.width, copy.box.extent.height, copy.box.extent.depth);
  }

  void operator()(const set_command& set) {
    text << "MEMSET";
    if (!wants(cudaGraphDebugDotFlagsMemsetNodeParams)) return;
    text << '\n' << set.memory.ptr << " to " << set.value << ", ";
    extent(set.extent.width, set.extent.height, set.extent.depth);
  }

  void operator()(const host_command& host) {
    text << "HOST";
    if (wants(cudaGraphDebugDotFlagsHostNodeParams))
      text << '\n' << reinterpret_cast<void*>(host.function) << '(' << host.data << ')';
  }

  void operator()(const record_work& work) {
    text << "EVENT_RECORD";
    if (wants(cudaGraphDebugDotFlagsEventNodeParams)) text << '\n' << work.event.get();
  }

  void operator()(const wait_work& work) {
    text << "EVENT_WAIT";
    if (wants(cudaGraphDebugDotFlagsEventNodeParams)) text << '\n' << work.event.get();
  }

  void operator()(const conditional_work& work) {
    text << std::array{"IF", "WHILE", "SWITCH"}.at(work.type);
    if (wants(cudaGraphDebugDotFlagsConditionalNodeParams)) text << "\nhandle " << work.value->handle;
  }

  void operator()(const allocation_work& work) {
    text << "MEM_ALLOC\n" << work.memory->start << ", " << work.bytes << " bytes";
  }
  void operator()(const free_work& work) { text << "MEM_FREE\n" << work.memory->start; }
  void operator()(child_work /*work*/) { text << "GRAPH"; }
  void operator()(empty_work /*work*/) { text << "EMPTY"; }

  unsigned flags;
  std::ostringstream text = {};
};

void draw(std::ostream& out, const graph_state& graph, unsigned flags) {
  out << "subgraph cluster_" << graph.id << " {\nlabel=\"graph " << graph.id << "\";\n";
  for (const auto& node : graph.nodes) {
    describer label{flags};
    std::visit(label, node->work);
    for (const graph_state* body : node->bodies) label.text << "\ngraph " << body->id;
    if (label.wants(cudaGraphDebugDotFlagsHandles)) label.text << "\nnode " << node.get();
    out << "node_" << node->id << " [shape=box, label=" << as_label(label.text.str()) << "];\n";
    for (const edge& each : node->dependencies)
      out << "node_" << each.other->id << " -> node_" << node->id << (is_plain(each.data) ? "" : " [style=dashed]")
          << ";\n";
  }
  out << "}\n";
  for (const auto& node : graph.nodes) {
    for (const graph_state* body : node->bodies) draw(out, *body, flags);
  }
}

}  // namespace

extern "C" cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char* path, unsigned flags) {
  std::ostringstream text;
  const cudaError_t status = graph_call(graph, [&](const graph_state& state) {
    draw(text, state, flags);
    return path != nullptr ? cudaSuccess : cudaErrorInvalidValue;
  });
  if (status != cudaSuccess) return status;
  std::ofstream file(path);
  file << "digraph dot {\n" << text.str() << "}\n" << std::flush;
  return report(file.good() ? cudaSuccess : cudaErrorOperatingSystem);
}
