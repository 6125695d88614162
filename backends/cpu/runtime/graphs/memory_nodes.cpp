#include "memory_nodes.hpp"

#include <sys/mman.h>

#include <lockstep/cpu/unsupported.hpp>

#include "memory/allocations.hpp"
#include "scheduler/watcher.hpp"
#include "weak_table.hpp"

namespace lockstep::detail::cpu {
namespace {

auto& memory_by_start() { return weak_table<void*, graph_memory>::instance(); }

bool is_device(const cudaMemLocation& location) {
  return location.type == cudaMemLocationTypeDevice && check_device(location.id) == cudaSuccess;
}

cudaError_t check_allocation(const cudaMemAllocNodeParamsV2& request) {
  const cudaMemPoolProps& pool = request.poolProps;
  if (pool.allocType == cudaMemAllocationTypeManaged || pool.location.type > cudaMemLocationTypeDevice) {
    reach_lacking("a graph's allocation of managed or host memory is not supported on the CPU");
    return cudaErrorNotSupported;
  }
  if (request.bytesize == 0 || pool.allocType != cudaMemAllocationTypePinned || !is_device(pool.location) ||
      (request.accessDescs == nullptr && request.accessDescCount != 0) ||
      !std::ranges::all_of(std::span(request.accessDescs, request.accessDescCount), is_device,
                           &cudaMemAccessDesc::location))
    return cudaErrorInvalidValue;
  if (pool.handleTypes != cudaMemHandleTypeNone) return cudaErrorNotSupported;
  return request.bytesize > device_budget(pool.location.id).limit ? cudaErrorMemoryAllocation : cudaSuccess;
}

/// The smallest that is large enough, of what the graph has freed before these nodes end.
std::shared_ptr<graph_memory> find_reusable(std::span<const edge> after, std::size_t bytes) {
  std::shared_ptr<graph_memory> best;
  const auto rank = [](const graph_memory& each) { return std::pair(each.bytes, each.freeing_node); };
  for (const node_state* node : ancestry_of(after)) {
    const auto* const freed = std::get_if<free_work>(&node->work);
    if (freed == nullptr) continue;
    const graph_memory& memory = *freed->memory;
    // The checker knows only one size for an address.
    const bool fits = watcher != nullptr ? memory.bytes == bytes : memory.bytes >= bytes;
    if (fits && memory.freeing_node == node->id && memory.device == current_device() &&
        (best == nullptr || rank(memory) < rank(*best)))
      best = freed->memory;
  }
  return best;
}

bool is_child(const graph_state& graph) {
  return graph.parent != nullptr && std::holds_alternative<child_work>(graph.parent->work);
}

}  // namespace

graph_memory::~graph_memory() {
  memory_by_start().remove(start);
  release(start, {allocation_kind::device});
}

void graph_memory::offer_pages() const {
  constexpr std::size_t page = std::size_t{2} << 20;
  void* first = start;
  std::size_t room = bytes;
  if (watcher == nullptr && std::align(page, page, first, room) != nullptr)
    madvise(first, room / page * page, MADV_FREE);
}

std::shared_ptr<graph_memory> find_graph_memory(void* start) { return memory_by_start().find(start); }

cudaError_t add_allocation(graph_state& graph, std::span<const edge> after, cudaMemAllocNodeParamsV2& parameters) {
  if (const cudaError_t refusal = check_allocation(parameters)) return refusal;
  if (is_child(graph)) return cudaErrorNotSupported;
  const on_device scope(parameters.poolProps.location.id);
  std::shared_ptr<graph_memory> memory = find_reusable(after, parameters.bytesize);
  if (memory == nullptr) {
    void* start = nullptr;
    if (const cudaError_t refusal = allocate(&start, parameters.bytesize, allocation_kind::device, of_graph))
      return refusal;
    memory = std::make_shared<graph_memory>(start, parameters.bytesize, graph.id);
    memory_by_start().add(start, memory);
  }
  memory->freeing_node = 0;
  const std::span accesses(parameters.accessDescs, parameters.accessDescCount);
  add_node(graph, after,
           allocation_work{memory, parameters.bytesize, parameters.poolProps, {accesses.begin(), accesses.end()}});
  return answer(&parameters.dptr, memory->start);
}

cudaError_t add_free(graph_state& graph, std::span<const edge> after, void* start) {
  const std::shared_ptr<graph_memory> memory = find_graph_memory(start);
  if (memory == nullptr || memory->freeing_node != 0) return cudaErrorInvalidValue;
  const bool is_own = memory->owner == graph.id;
  if (is_own ? !memory->freeing_graphs.empty() : std::ranges::count(memory->freeing_graphs, graph.id) != 0)
    return cudaErrorInvalidValue;
  if (is_child(graph)) return cudaErrorNotSupported;
  const node_state& node = add_node(graph, after, free_work{memory});
  if (is_own) memory->freeing_node = node.id;
  if (!is_own) memory->freeing_graphs.push_back(graph.id);
  return cudaSuccess;
}

}  // namespace lockstep::detail::cpu
