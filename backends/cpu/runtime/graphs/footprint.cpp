#include "footprint.hpp"

#include "memory/allocations.hpp"
#include "memory_nodes.hpp"

using namespace lockstep::detail::cpu;

namespace {

/// What a device has set aside for graphs. As on a GPU, only trimming lessens it.
struct footprint {
  struct launch {
    unsigned long long stream;
    task_ptr end;
    std::size_t bytes;  ///< Beyond what it leaves allocated.
  };

  /// What is allocated, and what launches still need in all streams but `except`.
  std::size_t in_use(const stream_state* except) {
    std::erase_if(launches, [](const launch& each) { return has_finished(each.end); });
    std::size_t bytes = live;
    for (const launch& each : launches) bytes += except != nullptr && each.stream == except->id ? 0 : each.bytes;
    return bytes;
  }

  std::size_t live = 0;
  std::size_t reserved = 0;
  std::array<std::size_t, 2> high{};  ///< The marks of used and of reserved memory.
  std::vector<launch> launches;       ///< At most one for each stream.
};

footprint& footprint_of(int device) { return lasting<per_device<footprint>>().at(device); }

std::size_t in_granules(std::size_t bytes) {
  constexpr std::size_t granule = std::size_t{32} << 20;
  return (bytes + granule - 1) / granule * granule;
}

void set_live(const std::shared_ptr<graph_memory>& memory, bool is_live) {
  if (is_live == (memory->live != nullptr)) return;
  std::size_t& live = footprint_of(memory->device).live;
  live = is_live ? live + memory->bytes : live - memory->bytes;
  memory->live = is_live ? memory : nullptr;
}

template <class Call>
cudaError_t footprint_call(int device, Call call) {
  return runtime_call([&] {
    if (const cudaError_t refusal = check_device(device)) return refusal;
    const std::lock_guard lock(streams_mutex);
    return call(footprint_of(device));
  });
}

/// Null unless the attribute is one.
std::size_t* high_mark(footprint& held, cudaGraphMemAttributeType attribute) {
  if (attribute == cudaGraphMemAttrUsedMemHigh) return &held.high.front();
  return attribute == cudaGraphMemAttrReservedMemHigh ? &held.high.back() : nullptr;
}

}  // namespace

namespace lockstep::detail::cpu {

void memory_traffic::add(const node_work& work) {
  if (const auto* const allocation = std::get_if<allocation_work>(&work)) {
    const int device = allocation->memory->device;
    held_.at(device) += uses_.insert_or_assign(allocation->memory, use{true, allocation->bytes}).first->second.bytes;
    peak_.at(device) = std::max(peak_.at(device), held_.at(device));
  }
  if (const auto* const freed = std::get_if<free_work>(&work))
    held_.at(freed->memory->device) -=
        std::exchange(uses_.try_emplace(freed->memory, use{false}).first->second.bytes, 0);
}

cudaError_t memory_traffic::reserve(const stream_state& stream, bool frees_first, std::vector<task_ptr>& after) const {
  per_device<std::size_t> freed{};
  for (const auto& [memory, its] : uses_) {
    const bool is_live = memory->live != nullptr;
    if (its.is_own ? is_live && !frees_first : !is_live) return cudaErrorInvalidValue;
    if (its.is_own && is_live) freed.at(memory->device) += memory->bytes;
    after.push_back(memory->last_use);
  }
  for (int device = 0; device < most_devices; ++device) {
    if (peak_.at(device) == 0) continue;
    footprint& held = footprint_of(device);
    const std::size_t needed = in_granules(held.in_use(&stream) - freed.at(device) + peak_.at(device));
    if (needed > held.reserved && !device_budget(device).take(needed - held.reserved)) return cudaErrorMemoryAllocation;
    held.reserved = std::max(held.reserved, needed);
    for (std::size_t& mark : held.high) mark = std::max(mark, held.reserved);
  }
  return cudaSuccess;
}

void memory_traffic::commit(const stream_state& stream, const task_ptr& launch) const {
  for (const auto& [memory, its] : uses_) {
    set_live(memory, its.bytes != 0);
    memory->last_use = launch;
  }
  for (int device = 0; device < most_devices; ++device) {
    const std::size_t bytes = peak_.at(device) - held_.at(device);
    if (bytes == 0) continue;
    std::vector<footprint::launch>& launches = footprint_of(device).launches;
    const auto earlier = std::ranges::find(launches, stream.id, &footprint::launch::stream);
    if (earlier == launches.end()) {
      launches.push_back({stream.id, launch, bytes});
    } else {
      *earlier = {stream.id, launch, std::max(earlier->bytes, bytes)};
    }
  }
}

cudaError_t free_graph_memory(void* start, stream_state* stream) {
  const std::shared_ptr<graph_memory> memory = find_graph_memory(start);
  if (memory == nullptr) return refuse_free(start);
  cudaError_t status = cudaErrorInvalidValue;
  const auto free_after = [&](std::span<const task_ptr> after) {
    if (memory->live == nullptr) return submit_task(nullptr, after);
    status = cudaSuccess;
    set_live(memory, false);
    std::vector<task_ptr> uses(after.begin(), after.end());
    uses.push_back(memory->last_use);
    return memory->last_use = submit_task([memory] { memory->offer_pages(); }, uses);
  };
  if (stream != nullptr) {
    append(*stream, free_after);
    return status;
  }
  std::unique_lock lock(streams_mutex);
  const task_ptr freed = free_after({});
  lock.unlock();
  wait_for(freed);
  return status;
}

}  // namespace lockstep::detail::cpu

extern "C" {

cudaError_t cudaDeviceGraphMemTrim(int device) {
  return footprint_call(device, [&](footprint& held) {
    const std::size_t kept = std::min(held.reserved, in_granules(held.in_use(nullptr)));
    device_budget(device).used -= std::exchange(held.reserved, kept) - kept;
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device, cudaGraphMemAttributeType attribute, void* value) {
  return footprint_call(device, [&](footprint& held) {
    if (static_cast<unsigned>(attribute) > cudaGraphMemAttrReservedMemHigh) return cudaErrorInvalidValue;
    const std::size_t* const mark = high_mark(held, attribute);
    return answer(static_cast<std::size_t*>(value), mark != nullptr ? *mark : held.reserved);
  });
}

cudaError_t cudaDeviceSetGraphMemAttribute(int device, cudaGraphMemAttributeType attribute, void* value) {
  return footprint_call(device, [&](footprint& held) {
    if (value == nullptr || *static_cast<const std::size_t*>(value) != 0) return cudaErrorInvalidValue;
    return answer(high_mark(held, attribute), held.reserved);
  });
}

}  // extern "C"
