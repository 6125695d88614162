#include <omp.h>

#include <algorithm>
#include <cstdio>
#include <span>

#include <lockstep/cpu/api/event.h>
#include <lockstep/cpu/api/kernel_overloads.hpp>

#include "device_state.hpp"
#include "programs/launch.hpp"
#include "programs/registry.hpp"

using namespace lockstep::detail::cpu;

namespace {

/// The frame of a runtime call about a kernel.
template <class Call>
cudaError_t kernel_call(const void* kernel, Call call) {
  return runtime_call([&] {
    return loading_call([&] {
      if (kernel_record* const found = find_kernel(kernel)) return call(*found);
      return kernel == nullptr ? cudaErrorInvalidDeviceFunction : cudaErrorInvalidResourceHandle;
    });
  });
}

cudaError_t launch(const void* kernel, const grid_config& config, void** arguments) {
  return kernel_call(kernel, [&](kernel_record& found) { return launch_kernel(found, config, arguments); });
}

cudaError_t refuse_clusters() {
  std::fputs("lockstep: thread block clusters are not supported on the CPU\n", stderr);
  return cudaErrorNotSupported;
}

int blocks_per_core(const kernel_record& found, int threads, size_t shared_bytes) {
  // As on a GPU, `__launch_bounds__` does not count here.
  if (threads > 1024 || shared_bytes > found.limits().dynamic_shared_bytes) return 0;
  return static_cast<int>(max_resident_blocks()) / omp_get_max_threads();
}

}  // namespace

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
    told.ptxVersion = told.binaryVersion = static_cast<int>(found.owner.contents().architecture);
    told.maxDynamicSharedSizeBytes = static_cast<int>(found.limits().dynamic_shared_bytes);
    told.preferredShmemCarveout = found.carveout;
    return answer(attributes, told);
  });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return kernel_call(kernel, [&](kernel_record& found) {
    switch (attribute) {
      case cudaFuncAttributeMaxDynamicSharedMemorySize:
        if (value < 0 || value + found.facts.static_shared_bytes > max_dynamic_shared_bytes) break;
        found.dynamic_shared_bytes = value;
        return cudaSuccess;
      case cudaFuncAttributePreferredSharedMemoryCarveout:
        if (value < cudaSharedmemCarveoutDefault || value > cudaSharedmemCarveoutMaxShared) break;
        found.carveout = value;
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

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache /*config*/) {
  return kernel_call(kernel, [](kernel_record& /*found*/) { return cudaSuccess; });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig /*config*/) {
  return cudaFuncSetCacheConfig(kernel, cudaFuncCachePreferNone);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* kernel, int threads,
                                                                   size_t shared_bytes, unsigned flags) {
  return kernel_call(kernel, [&](kernel_record& found) {
    if (threads <= 0 || flags > cudaOccupancyDisableCachingOverride) return cudaErrorInvalidValue;
    return answer(blocks, blocks_per_core(found, threads, shared_bytes));
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int threads,
                                                          size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, kernel, threads, shared_bytes, 0);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* shared_bytes, const void* kernel, int blocks,
                                                      int threads) {
  return kernel_call(kernel, [&](kernel_record& found) {
    if (blocks <= 0 || threads <= 0) return cudaErrorInvalidValue;
    // What a GPU would have for each. Programs ask for a number of blocks that they chose for one.
    const size_t share = max_dynamic_shared_bytes / static_cast<size_t>(blocks);
    const size_t unused = share - std::min(share, found.facts.static_shared_bytes);
    return answer(shared_bytes, std::min(unused, found.limits().dynamic_shared_bytes));
  });
}

}  // extern "C"

inline namespace lockstep_cpu {

cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int* blocks, int* threads, const void* kernel,
                                                        size_t shared_bytes, int most_threads, unsigned flags) {
  return kernel_call(kernel, [&](kernel_record& found) {
    if (blocks == nullptr || threads == nullptr || flags > cudaOccupancyDisableCachingOverride) {
      return cudaErrorInvalidValue;
    }
    const int limit = static_cast<int>(found.facts.max_threads);
    const int size = most_threads > 0 ? std::min(most_threads, limit) : limit;
    *blocks = blocks_per_core(found, size, shared_bytes) * omp_get_max_threads();
    *threads = *blocks == 0 ? 0 : size;
    return cudaSuccess;
  });
}

cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads, const void* kernel, size_t shared_bytes,
                                               int most_threads) {
  return cudaOccupancyMaxPotentialBlockSizeWithFlags(blocks, threads, kernel, shared_bytes, most_threads, 0);
}

}  // namespace lockstep_cpu
