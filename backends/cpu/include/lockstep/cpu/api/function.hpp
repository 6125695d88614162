// The calls that take a kernel's address: launches, attributes and occupancy. The kernel must come from a source that
// lockstep-cc has rewritten, since they learn of it by calling its stub.
#pragma once

#include <lockstep/cpu/api/device.hpp>
#include <lockstep/cpu/api/launch_attributes.hpp>
#include <lockstep/cpu/vector_types.hpp>

#define cudaOccupancyDefault 0x00
#define cudaOccupancyDisableCachingOverride 0x01

enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout = 9,
  cudaFuncAttributeClusterDimMustBeSet = 10,
  cudaFuncAttributeRequiredClusterWidth = 11,
  cudaFuncAttributeRequiredClusterHeight = 12,
  cudaFuncAttributeRequiredClusterDepth = 13,
  cudaFuncAttributeNonPortableClusterSizeAllowed = 14,
  cudaFuncAttributeClusterSchedulingPolicyPreference = 15,
  cudaFuncAttributeMax,
};

enum cudaSharedCarveout {
  cudaSharedmemCarveoutDefault = -1,
  cudaSharedmemCarveoutMaxL1 = 0,
  cudaSharedmemCarveoutMaxShared = 100,
};

struct cudaFuncAttributes {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA;
  int maxDynamicSharedSizeBytes, preferredShmemCarveout;
  int clusterDimMustBeSet, requiredClusterWidth, requiredClusterHeight, requiredClusterDepth;
  int clusterSchedulingPolicyPreference, nonPortableClusterSizeAllowed;
  int reserved[16];
};

struct cudaLaunchAttribute_st {
  cudaLaunchAttributeID id;
  cudaLaunchAttributeValue val;
};
using cudaLaunchAttribute = cudaLaunchAttribute_st;

struct cudaLaunchConfig_st {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  cudaStream_t stream;
  cudaLaunchAttribute* attrs;
  unsigned numAttrs;
};
using cudaLaunchConfig_t = cudaLaunchConfig_st;

namespace lockstep::detail::cpu {

/// Takes a kernel as it is, or cast to `void*`.
struct kernel_address {
  kernel_address(const void* address) : value(address) {}
  template <class... Parameters>
  kernel_address(void (*kernel)(Parameters...)) : value(reinterpret_cast<const void*>(kernel)) {}

  const void* value;
};

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

using lockstep_kernel_address = lockstep::detail::cpu::kernel_address;

cudaError_t cudaLaunchKernel(lockstep_kernel_address kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes = 0, cudaStream_t stream = nullptr);
cudaError_t cudaLaunchCooperativeKernel(lockstep_kernel_address kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes = 0, cudaStream_t stream = nullptr);
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, lockstep_kernel_address kernel, void** arguments);

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, lockstep_kernel_address kernel);
cudaError_t cudaFuncSetAttribute(lockstep_kernel_address kernel, cudaFuncAttribute attribute, int value);
cudaError_t cudaFuncSetCacheConfig(lockstep_kernel_address kernel, cudaFuncCache config);
cudaError_t cudaFuncSetSharedMemConfig(lockstep_kernel_address kernel, cudaSharedMemConfig config);

/// A multiprocessor is a core, and holds one block; two if it is the only one.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, lockstep_kernel_address kernel, int threads,
                                                          size_t shared_bytes);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, lockstep_kernel_address kernel,
                                                                   int threads, size_t shared_bytes, unsigned flags);
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* shared_bytes, lockstep_kernel_address kernel, int blocks,
                                                      int threads);
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int* blocks, int* threads, lockstep_kernel_address kernel,
                                                        size_t shared_bytes = 0, int most_threads = 0,
                                                        unsigned flags = 0);
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads, lockstep_kernel_address kernel,
                                               size_t shared_bytes = 0, int most_threads = 0);

/// Gives the largest block that can run, in whole warps below the first size tried. Zeros if none can.
template <class SharedBytes>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int* blocks, int* threads,
                                                                    lockstep_kernel_address kernel,
                                                                    SharedBytes shared_bytes_for, int most_threads = 0,
                                                                    unsigned flags = 0) {
  cudaError_t status = cudaOccupancyMaxPotentialBlockSizeWithFlags(blocks, threads, kernel, 0, most_threads, flags);
  for (int size = status == cudaSuccess ? *threads : 0; size > 0; size = (size - 1) / 32 * 32) {
    status = cudaOccupancyMaxPotentialBlockSize(blocks, threads, kernel, shared_bytes_for(size), size);
    if (status != cudaSuccess || *threads != 0) break;
  }
  return status;
}

template <class SharedBytes>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int* blocks, int* threads, lockstep_kernel_address kernel,
                                                           SharedBytes shared_bytes_for, int most_threads = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(blocks, threads, kernel, shared_bytes_for,
                                                                 most_threads);
}

template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, void (*kernel)(Parameters...),
                               Arguments&&... arguments) {
  const auto launch = [config, kernel](Parameters... converted) {
    void* addresses[] = {const_cast<void*>(static_cast<const void*>(__builtin_addressof(converted)))..., nullptr};
    return cudaLaunchKernelExC(config, kernel, addresses);
  };
  return launch(static_cast<Arguments&&>(arguments)...);
}

// A kernel ends before the next one starts, which is all that these ask for.
inline void cudaGridDependencySynchronize() {}
inline void cudaTriggerProgrammaticLaunchCompletion() {}

}  // namespace lockstep_cpu
