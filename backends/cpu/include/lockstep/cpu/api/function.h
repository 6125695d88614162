// The calls that take a kernel's address: launches, attributes and occupancy. They know the kernels of the compiler,
// and not those of host loops.
#pragma once

#include <lockstep/cpu/api/device.h>
#include <lockstep/cpu/api/launch_attributes.h>
#include <lockstep/cpu/vector_types.h>

// NOLINTBEGIN(modernize-use-using)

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

enum cudaCGScope {
  cudaCGScopeInvalid = 0,
  cudaCGScopeGrid = 1,
  cudaCGScopeReserved = 2,
};

typedef struct cudaLaunchAttribute_st {
  cudaLaunchAttributeID id;
  char pad[4];
  cudaLaunchAttributeValue val;
} cudaLaunchAttribute;

typedef struct cudaLaunchConfig_st {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  cudaStream_t stream;
  cudaLaunchAttribute* attrs;
  unsigned numAttrs;
} cudaLaunchConfig_t;

LOCKSTEP_CALL_PTSZ(cudaLaunchKernel, const void* kernel, dim3 grid, dim3 block, void** arguments,
                   size_t shared_bytes LOCKSTEP_OR(0), cudaStream_t stream LOCKSTEP_OR(nullptr));
LOCKSTEP_CALL_PTSZ(cudaLaunchCooperativeKernel, const void* kernel, dim3 grid, dim3 block, void** arguments,
                   size_t shared_bytes LOCKSTEP_OR(0), cudaStream_t stream LOCKSTEP_OR(nullptr));
LOCKSTEP_CALL_PTSZ(cudaLaunchKernelExC, const cudaLaunchConfig_t* config, const void* kernel, void** arguments);

LOCKSTEP_CALL(cudaFuncGetAttributes, struct cudaFuncAttributes* attributes, const void* kernel);
LOCKSTEP_CALL(cudaFuncSetAttribute, const void* kernel, enum cudaFuncAttribute attribute, int value);
LOCKSTEP_CALL(cudaFuncSetCacheConfig, const void* kernel, enum cudaFuncCache config);
LOCKSTEP_CALL(cudaFuncSetSharedMemConfig, const void* kernel, enum cudaSharedMemConfig config);

/// A multiprocessor is a core, and holds one block; two if it is the only one.
LOCKSTEP_CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor, int* blocks, const void* kernel, int threads,
              size_t shared_bytes);
LOCKSTEP_CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, int* blocks, const void* kernel, int threads,
              size_t shared_bytes, unsigned flags);
LOCKSTEP_CALL(cudaOccupancyAvailableDynamicSMemPerBlock, size_t* shared_bytes, const void* kernel, int blocks,
              int threads);

#define LOCKSTEP_FEATURE "thread block clusters"
LOCKSTEP_LACKING_CALL(cudaOccupancyMaxActiveClusters, int* clusters, const void* kernel,
                      const cudaLaunchConfig_t* config);
LOCKSTEP_LACKING_CALL(cudaOccupancyMaxPotentialClusterSize, int* blocks, const void* kernel,
                      const cudaLaunchConfig_t* config);
#undef LOCKSTEP_FEATURE

// NOLINTEND(modernize-use-using)
