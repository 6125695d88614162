#include <algorithm>
#include <cstdio>
#include <span>

#include <lockstep/cpu/api/event.h>
#include <lockstep/cpu/api/kernel_overloads.hpp>

#include "card.hpp"
#include "device_state.hpp"
#include "graphs/capture.hpp"
#include "programs/launch.hpp"
#include "programs/registry.hpp"
#include "streams/stream.hpp"

using namespace lockstep::detail::cpu;

namespace {

template <class Call>
cudaError_t with_kernel(const void* kernel, Call call) {
  return loading_call([&] {
    if (kernel_record* const found = find_kernel(kernel)) return call(*found);
    return kernel == nullptr ? cudaErrorInvalidDeviceFunction : cudaErrorInvalidResourceHandle;
  });
}

/// The frame of a runtime call about a kernel.
template <class Call>
cudaError_t kernel_call(const void* kernel, Call call) {
  return runtime_call([&] { return with_kernel(kernel, call); });
}

cudaError_t launch(const void* kernel, const grid_config& config, void** arguments) {
  return stream_call(config.stream, [&](stream_state& stream) {
    kernel_command made{};
    const cudaError_t refusal = make_kernel_command(kernel, config, arguments, made);
    return refusal != cudaSuccess ? invalidate_capture(stream, refusal) : submit(stream, std::move(made));
  });
}

cudaError_t refuse_clusters() {
  std::fputs("lockstep: thread block clusters are not supported on the CPU\n", stderr);
  return cudaErrorNotSupported;
}

// As on a GPU, `__launch_bounds__` does not count here.
int occupancy_of(kernel_record& found, int threads, size_t shared_bytes) {
  if (shared_bytes > found.limits().dynamic_shared_bytes) return 0;
  return static_cast<int>(blocks_per_multiprocessor(static_cast<unsigned>(threads),
                                                    found.facts.static_shared_bytes + shared_bytes,
                                                    found.choices().wanted_carveout()));
}

size_t constant_bytes(const manifest& contents) {
  size_t bytes = 0;
  for (const manifest::symbol& each : contents.symbols) {
    if (each.kind == manifest::storage::constant && !each.place.empty())
      bytes = (bytes + each.alignment - 1) / each.alignment * each.alignment + each.bytes;
  }
  return bytes;
}

/// The driver compiles PTX for the card itself.
int binary_version(const manifest& contents) {
  const int cubin = static_cast<int>(contents.cubin);
  return runs_cubin(the_card(), cubin) ? cubin : the_card().architecture;
}

}  // namespace

cudaError_t lockstep::detail::cpu::make_kernel_command(const void* handle, const grid_config& config, void** arguments,
                                                       kernel_command& made) {
  made.handle = handle;
  return with_kernel(handle, [&](kernel_record& found) { return bind_arguments(found, config, arguments, made); });
}

extern "C" {

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                             cudaStream_t stream) {
  return launch(kernel, {grid, block, shared_bytes, stream, false}, arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes, cudaStream_t stream) {
  return launch(kernel, {grid, block, shared_bytes, stream, true}, arguments);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel, void** arguments) {
  if (config == nullptr || (config->attrs == nullptr && config->numAttrs != 0)) return report(cudaErrorInvalidValue);
  const std::span attributes(config->attrs, config->numAttrs);
  grid_config grid{config->gridDim, config->blockDim, config->dynamicSmemBytes, config->stream, false};
  for (const auto& [id, padding, value] : attributes) {
    if (id == cudaLaunchAttributeCooperative) grid.cooperative = value.cooperative != 0;
    if (id == cudaLaunchAttributeClusterDimension &&
        std::max({value.clusterDim.x, value.clusterDim.y, value.clusterDim.z}) > 1) {
      return report(refuse_clusters());
    }
  }
  cudaError_t status = launch(kernel, grid, arguments);
  for (const auto& [id, padding, value] : attributes) {
    if (status != cudaSuccess) break;
    if (id == cudaLaunchAttributeProgrammaticEvent)
      status = cudaEventRecord(value.programmaticEvent.event, grid.stream);
    if (id == cudaLaunchAttributeLaunchCompletionEvent) {
      status = cudaEventRecord(value.launchCompletionEvent.event, grid.stream);
    }
  }
  return status;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return kernel_call(kernel, [&](kernel_record& found) {
    cudaFuncAttributes told{};
    told.sharedSizeBytes = found.facts.static_shared_bytes;
    told.maxThreadsPerBlock = static_cast<int>(found.facts.max_threads);
    told.numRegs = 32;  // Programs divide by it. With this many, registers limit no block.
    told.constSizeBytes = constant_bytes(found.owner.contents());
    told.localSizeBytes = found.owner.local_bytes_of(found);
    told.ptxVersion = static_cast<int>(found.owner.contents().architecture);
    told.binaryVersion = binary_version(found.owner.contents());
    told.maxDynamicSharedSizeBytes = static_cast<int>(found.limits().dynamic_shared_bytes);
    told.preferredShmemCarveout = found.choices().carveout;
    return answer(attributes, told);
  });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return kernel_call(kernel, [&](kernel_record& found) {
    switch (attribute) {
      case cudaFuncAttributeMaxDynamicSharedMemorySize:
        if (value < 0 || value + found.facts.static_shared_bytes > the_card().shared_bytes_per_block()) break;
        found.choices().dynamic_shared_bytes = value;
        return cudaSuccess;
      case cudaFuncAttributePreferredSharedMemoryCarveout:
        if (value < cudaSharedmemCarveoutDefault || value > cudaSharedmemCarveoutMaxShared) break;
        found.choices().carveout = value;
        return cudaSuccess;
      case cudaFuncAttributeRequiredClusterWidth:
      case cudaFuncAttributeRequiredClusterHeight:
      case cudaFuncAttributeRequiredClusterDepth:
        return value > 1 ? refuse_clusters() : cudaSuccess;
      case cudaFuncAttributeNonPortableClusterSizeAllowed:
      case cudaFuncAttributeClusterSchedulingPolicyPreference:
        return cudaSuccess;
      default:
        break;
    }
    return cudaErrorInvalidValue;
  });
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache config) {
  constexpr std::array carveouts = {-1, 100, 0, 50};
  return kernel_call(kernel, [&](kernel_record& found) {
    if (config > cudaFuncCachePreferEqual) return cudaErrorInvalidValue;
    return answer(&found.choices().carveout_of_cache, carveouts.at(config));
  });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig /*config*/) {
  return kernel_call(kernel, [](kernel_record& /*found*/) { return cudaSuccess; });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* kernel, int threads,
                                                                   size_t shared_bytes, unsigned flags) {
  return kernel_call(kernel, [&](kernel_record& found) {
    if (threads <= 0 || flags > cudaOccupancyDisableCachingOverride) return cudaErrorInvalidValue;
    return answer(blocks, occupancy_of(found, threads, shared_bytes));
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int threads,
                                                          size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, kernel, threads, shared_bytes, 0);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* shared_bytes, const void* kernel, int blocks,
                                                      int threads) {
  return kernel_call(kernel, [&](kernel_record& found) {
    if (blocks <= 0 || threads <= 0 || blocks > occupancy_of(found, threads, 0)) return cudaErrorInvalidValue;
    const size_t unit = the_card().shared_granularity;
    const size_t share = carved_out_bytes(found.choices().carveout, 0) / static_cast<size_t>(blocks) / unit * unit;
    const size_t unused = share - std::min(share, found.facts.static_shared_bytes);
    return answer(shared_bytes, std::min(unused, found.limits().dynamic_shared_bytes));
  });
}

}  // extern "C"

cudaError_t lockstep::detail::cpu::best_block_size(int* blocks, int* threads, const void* kernel,
                                                   size_t (*shared_bytes_for)(void*, int), void* function,
                                                   int most_threads, unsigned flags) {
  return kernel_call(kernel, [&](kernel_record& found) {
    if (blocks == nullptr || threads == nullptr || most_threads < 0 || flags > cudaOccupancyDisableCachingOverride)
      return cudaErrorInvalidValue;
    const int limit = static_cast<int>(found.facts.max_threads);
    int best_count = 0;
    *threads = 0;
    for (int size = most_threads > 0 ? std::min(most_threads, limit) : limit; size > 0; size = (size - 1) / 32 * 32) {
      const int count = occupancy_of(found, size, shared_bytes_for(function, size));
      if (count * size <= best_count * *threads) continue;
      best_count = count;
      *threads = size;
    }
    return answer(blocks, best_count * static_cast<int>(multiprocessors()));
  });
}

inline namespace lockstep_cpu {

cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int* blocks, int* threads, const void* kernel,
                                                        size_t shared_bytes, int most_threads, unsigned flags) {
  const auto same_for_all = [](void* bytes, int /*threads*/) { return *static_cast<size_t*>(bytes); };
  return best_block_size(blocks, threads, kernel, same_for_all, &shared_bytes, most_threads, flags);
}

cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads, const void* kernel, size_t shared_bytes,
                                               int most_threads) {
  return cudaOccupancyMaxPotentialBlockSizeWithFlags(blocks, threads, kernel, shared_bytes, most_threads, 0);
}

}  // namespace lockstep_cpu
