// The device that programs see: compute capability 9.0 with a multiprocessor for each OpenMP thread. It claims no
// textures, clusters, interprocess handles or peers, so a program that asks first takes its other path.
#include <omp.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <utility>

#include <lockstep/cpu/api/device.h>
#include <lockstep/cpu/grid.hpp>
#include <lockstep/cpu/processor.hpp>

#include "device_state.hpp"
#include "memory/allocations.hpp"

using namespace lockstep::detail::cpu;

namespace {

cudaDeviceProp fixed_properties() {
  cudaDeviceProp p{};
  std::snprintf(p.name, sizeof p.name, "Lockstep on %s", processor_name().c_str());
  std::memcpy(p.uuid.bytes, "lockstep cpu 0  ", sizeof p.uuid.bytes);
  p.major = 9;
  p.warpSize = warpSize;
  p.maxThreadsPerBlock = p.maxThreadsDim[0] = p.maxThreadsDim[1] = 1024;
  p.maxThreadsDim[2] = 64;
  p.maxGridSize[0] = 0x7fffffff;
  p.maxGridSize[1] = p.maxGridSize[2] = 65535;
  p.regsPerBlock = p.regsPerMultiprocessor = 65536;
  p.maxBlocksPerMultiProcessor = 32;
  p.maxThreadsPerMultiProcessor = 2048;

  p.totalGlobalMem = device_budget().limit;
  p.totalConstMem = size_t{64} * 1024;
  p.sharedMemPerBlock = size_t{48} * 1024;
  p.sharedMemPerBlockOptin = max_dynamic_shared_bytes;
  p.reservedSharedMemPerBlock = 1024;
  p.sharedMemPerMultiprocessor = p.sharedMemPerBlockOptin + p.reservedSharedMemPerBlock;
  p.memPitch = 0x7fffffff;
  p.textureAlignment = p.surfaceAlignment = allocation_alignment;
  p.texturePitchAlignment = 32;
  p.l2CacheSize = p.persistingL2CacheMaxSize = static_cast<int>(std::max(sysconf(_SC_LEVEL2_CACHE_SIZE), 1L << 18));
  p.accessPolicyMaxWindowSize = 1 << 27;

  p.clockRate = 1'000'000;        // In kHz: a kernel's clock counts nanoseconds.
  p.memoryClockRate = 1'600'000;  // Nominal, like the bus: programs divide by them.
  p.memoryBusWidth = 128;
  p.singleToDoublePrecisionPerfRatio = 2;

  // Streams and events keep their meaning, though nothing overlaps unless host threads submit it.
  p.concurrentKernels = p.deviceOverlap = p.asyncEngineCount = p.streamPrioritiesSupported = 1;
  p.unifiedAddressing = p.canMapHostMemory = p.canUseHostPointerForRegisteredMem = p.hostRegisterSupported = 1;
  p.hostRegisterReadOnlySupported = p.managedMemory = p.concurrentManagedAccess = p.hostNativeAtomicSupported = 1;
  p.globalL1CacheSupported = p.localL1CacheSupported = p.computePreemptionSupported = 1;
  p.cooperativeLaunch = p.memoryPoolsSupported = p.unifiedFunctionPointers = 1;
  return p;
}

cudaDeviceProp current_properties() {
  static const cudaDeviceProp fixed = fixed_properties();
  cudaDeviceProp p = fixed;
  p.multiProcessorCount = omp_get_max_threads();
  return p;
}

/// What is not listed is 0.
int attribute_of(const cudaDeviceProp& p, cudaDeviceAttr attribute) {
  const std::pair<cudaDeviceAttr, size_t> values[] = {
      {cudaDevAttrMaxThreadsPerBlock, p.maxThreadsPerBlock},
      {cudaDevAttrMaxBlockDimX, p.maxThreadsDim[0]},
      {cudaDevAttrMaxBlockDimY, p.maxThreadsDim[1]},
      {cudaDevAttrMaxBlockDimZ, p.maxThreadsDim[2]},
      {cudaDevAttrMaxGridDimX, p.maxGridSize[0]},
      {cudaDevAttrMaxGridDimY, p.maxGridSize[1]},
      {cudaDevAttrMaxGridDimZ, p.maxGridSize[2]},
      {cudaDevAttrMaxSharedMemoryPerBlock, p.sharedMemPerBlock},
      {cudaDevAttrTotalConstantMemory, p.totalConstMem},
      {cudaDevAttrWarpSize, p.warpSize},
      {cudaDevAttrMaxPitch, p.memPitch},
      {cudaDevAttrMaxRegistersPerBlock, p.regsPerBlock},
      {cudaDevAttrClockRate, p.clockRate},
      {cudaDevAttrTextureAlignment, p.textureAlignment},
      {cudaDevAttrGpuOverlap, p.deviceOverlap},
      {cudaDevAttrMultiProcessorCount, p.multiProcessorCount},
      {cudaDevAttrCanMapHostMemory, p.canMapHostMemory},
      {cudaDevAttrSurfaceAlignment, p.surfaceAlignment},
      {cudaDevAttrConcurrentKernels, p.concurrentKernels},
      {cudaDevAttrMemoryClockRate, p.memoryClockRate},
      {cudaDevAttrGlobalMemoryBusWidth, p.memoryBusWidth},
      {cudaDevAttrL2CacheSize, p.l2CacheSize},
      {cudaDevAttrMaxThreadsPerMultiProcessor, p.maxThreadsPerMultiProcessor},
      {cudaDevAttrAsyncEngineCount, p.asyncEngineCount},
      {cudaDevAttrUnifiedAddressing, p.unifiedAddressing},
      {cudaDevAttrTexturePitchAlignment, p.texturePitchAlignment},
      {cudaDevAttrComputeCapabilityMajor, p.major},
      {cudaDevAttrComputeCapabilityMinor, p.minor},
      {cudaDevAttrStreamPrioritiesSupported, p.streamPrioritiesSupported},
      {cudaDevAttrGlobalL1CacheSupported, p.globalL1CacheSupported},
      {cudaDevAttrLocalL1CacheSupported, p.localL1CacheSupported},
      {cudaDevAttrMaxSharedMemoryPerMultiprocessor, p.sharedMemPerMultiprocessor},
      {cudaDevAttrMaxRegistersPerMultiprocessor, p.regsPerMultiprocessor},
      {cudaDevAttrManagedMemory, p.managedMemory},
      {cudaDevAttrHostNativeAtomicSupported, p.hostNativeAtomicSupported},
      {cudaDevAttrSingleToDoublePrecisionPerfRatio, p.singleToDoublePrecisionPerfRatio},
      {cudaDevAttrConcurrentManagedAccess, p.concurrentManagedAccess},
      {cudaDevAttrComputePreemptionSupported, p.computePreemptionSupported},
      {cudaDevAttrCanUseHostPointerForRegisteredMem, p.canUseHostPointerForRegisteredMem},
      {cudaDevAttrCooperativeLaunch, p.cooperativeLaunch},
      {cudaDevAttrMaxSharedMemoryPerBlockOptin, p.sharedMemPerBlockOptin},
      {cudaDevAttrHostRegisterSupported, p.hostRegisterSupported},
      {cudaDevAttrMaxBlocksPerMultiprocessor, p.maxBlocksPerMultiProcessor},
      {cudaDevAttrMaxPersistingL2CacheSize, p.persistingL2CacheMaxSize},
      {cudaDevAttrMaxAccessPolicyWindowSize, p.accessPolicyMaxWindowSize},
      {cudaDevAttrReservedSharedMemoryPerBlock, p.reservedSharedMemPerBlock},
      {cudaDevAttrHostRegisterReadOnlySupported, p.hostRegisterReadOnlySupported},
      {cudaDevAttrMemoryPoolsSupported, p.memoryPoolsSupported},
      {cudaDevAttrMemSyncDomainCount, 1},
  };
  const auto* const found = std::ranges::find(values, attribute, &std::pair<cudaDeviceAttr, size_t>::first);
  return found == std::end(values) ? 0 : static_cast<int>(found->second);
}

}  // namespace

extern "C" {

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return report(device != 0 ? cudaErrorInvalidDevice : answer(properties, current_properties()));
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  if (device != 0) return report(cudaErrorInvalidDevice);
  if (attribute < cudaDevAttrMaxThreadsPerBlock || attribute >= cudaDevAttrMax) return report(cudaErrorInvalidValue);
  return report(answer(value, attribute_of(current_properties(), attribute)));
}

}  // extern "C"
