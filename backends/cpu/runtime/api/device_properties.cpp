// The devices that programs see. They claim no clusters, so a program that asks
// first takes its other path.
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <span>
#include <utility>

#include <lockstep/cpu/api/device.h>
#include <lockstep/cpu/api/pool.h>
#include <lockstep/cpu/grid.hpp>
#include <lockstep/cpu/processor.hpp>

#include "card.hpp"
#include "device_state.hpp"
#include "memory/allocations.hpp"
#include "textures/limits.hpp"

using namespace lockstep::detail::cpu;

namespace {

void describe_textures(cudaDeviceProp& p) {
  using namespace texture_limits;
  const auto set = [](int* limits, std::initializer_list<int> values) { std::ranges::copy(values, limits); };
  p.maxTexture1D = line;
  p.maxTexture1DLinear = linear;
  p.maxTexture1DMipmap = p.maxTextureCubemap = p.maxSurface1D = p.maxSurfaceCubemap = side;
  for (int* each : {p.maxTexture2D, p.maxSurface2D}) set(each, {line, plane_height});
  for (int* each : {p.maxTexture2DMipmap, p.maxTexture2DGather}) set(each, {side, side});
  for (int* each : {p.maxTexture3D, p.maxSurface3D}) set(each, {box, box, box});
  for (int* each : {p.maxTexture1DLayered, p.maxSurface1DLayered}) set(each, {side, layers});
  for (int* each : {p.maxTexture2DLayered, p.maxSurface2DLayered}) set(each, {side, side, layers});
  for (int* each : {p.maxTextureCubemapLayered, p.maxSurfaceCubemapLayered}) set(each, {side, cube_layers});
  set(p.maxTexture2DLinear, {line, pitched_height, pitch});
  std::ranges::copy(deep_box, p.maxTexture3DAlt);
  p.textureAlignment = p.surfaceAlignment = allocation_alignment;
  p.texturePitchAlignment = pitch_alignment;
}

cudaDeviceProp common_properties() {
  const card& limits = the_card();
  cudaDeviceProp p{};
  std::snprintf(p.name, sizeof p.name, "%s", device_name().c_str());
  p.major = limits.architecture / 10;
  p.minor = limits.architecture % 10;
  p.multiProcessorCount = static_cast<int>(multiprocessors());
  p.warpSize = warpSize;
  p.maxThreadsPerBlock = p.maxThreadsDim[0] = p.maxThreadsDim[1] = 1024;
  p.maxThreadsDim[2] = 64;
  p.maxGridSize[0] = 0x7fffffff;
  p.maxGridSize[1] = p.maxGridSize[2] = 65535;
  p.regsPerBlock = p.regsPerMultiprocessor = 65536;
  p.maxBlocksPerMultiProcessor = static_cast<int>(limits.blocks_per_multiprocessor);
  p.maxThreadsPerMultiProcessor = static_cast<int>(limits.threads_per_multiprocessor);

  p.totalGlobalMem = device_budget().limit;
  p.totalConstMem = size_t{64} * 1024;
  p.sharedMemPerBlock = default_shared_bytes;
  p.sharedMemPerBlockOptin = limits.shared_bytes_per_block();
  p.reservedSharedMemPerBlock = limits.reserved_shared_bytes;
  p.sharedMemPerMultiprocessor = limits.shared_bytes_per_multiprocessor;
  p.memPitch = 0x7fffffff;
  describe_textures(p);
  p.l2CacheSize = static_cast<int>(std::max(sysconf(_SC_LEVEL2_CACHE_SIZE), 1L << 18));
  if (p.major >= 8) {
    p.persistingL2CacheMaxSize = p.l2CacheSize;
    p.accessPolicyMaxWindowSize = 1 << 27;
  }

  p.clockRate = clock_kilohertz;
  p.memoryClockRate = memory_kilohertz;
  p.memoryBusWidth = 128;  // Nominal too.
  p.singleToDoublePrecisionPerfRatio = limits.single_to_double_ratio;

  p.concurrentKernels = p.deviceOverlap = p.asyncEngineCount = p.streamPrioritiesSupported = 1;
  p.unifiedAddressing = p.canMapHostMemory = p.canUseHostPointerForRegisteredMem = p.hostRegisterSupported = 1;
  p.hostRegisterReadOnlySupported = p.managedMemory = p.concurrentManagedAccess = p.hostNativeAtomicSupported = 1;
  p.globalL1CacheSupported = p.localL1CacheSupported = p.computePreemptionSupported = 1;
  p.cooperativeLaunch = p.memoryPoolsSupported = p.unifiedFunctionPointers = p.ipcEventSupported = 1;
  p.memoryPoolSupportedHandleTypes = cudaMemHandleTypePosixFileDescriptor;
  return p;
}

cudaDeviceProp properties_of(int device) {
  static const cudaDeviceProp common = common_properties();
  cudaDeviceProp p = common;
  p.uuid = uuid_of(installed_number(device));
  p.pciBusID = static_cast<int>(installed_number(device));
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
      {cudaDevAttrPciBusId, p.pciBusID},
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
      {cudaDevAttrMemoryPoolSupportedHandleTypes, p.memoryPoolSupportedHandleTypes},
      {cudaDevAttrIpcEventSupport, p.ipcEventSupported},
      {cudaDevAttrMemSyncDomainCount, 1},
  };
  // The limits of one kind of texture have consecutive attributes.
  const auto all_of = [](const auto& member) {
    return std::span(reinterpret_cast<const int*>(&member), reinterpret_cast<const int*>(&member + 1));
  };
  const std::pair<int, std::span<const int>> limits[] = {
      {cudaDevAttrMaxTexture1DWidth, all_of(p.maxTexture1D)},
      {cudaDevAttrMaxTexture2DWidth, all_of(p.maxTexture2D)},
      {cudaDevAttrMaxTexture3DWidth, all_of(p.maxTexture3D)},
      {cudaDevAttrMaxTexture2DLayeredWidth, all_of(p.maxTexture2DLayered)},
      {cudaDevAttrMaxTexture1DLayeredWidth, all_of(p.maxTexture1DLayered)},
      {cudaDevAttrMaxTexture2DGatherWidth, all_of(p.maxTexture2DGather)},
      {cudaDevAttrMaxTextureCubemapWidth, all_of(p.maxTextureCubemap)},
      {cudaDevAttrMaxTextureCubemapLayeredWidth, all_of(p.maxTextureCubemapLayered)},
      {cudaDevAttrMaxSurface1DWidth, all_of(p.maxSurface1D)},
      {cudaDevAttrMaxSurface2DWidth, all_of(p.maxSurface2D)},
      {cudaDevAttrMaxSurface3DWidth, all_of(p.maxSurface3D)},
      {cudaDevAttrMaxSurface1DLayeredWidth, all_of(p.maxSurface1DLayered)},
      {cudaDevAttrMaxSurface2DLayeredWidth, all_of(p.maxSurface2DLayered)},
      {cudaDevAttrMaxSurfaceCubemapWidth, all_of(p.maxSurfaceCubemap)},
      {cudaDevAttrMaxSurfaceCubemapLayeredWidth, all_of(p.maxSurfaceCubemapLayered)},
      {cudaDevAttrMaxTexture1DLinearWidth, all_of(p.maxTexture1DLinear)},
      {cudaDevAttrMaxTexture2DLinearWidth, all_of(p.maxTexture2DLinear)},
      {cudaDevAttrMaxTexture3DWidthAlt, all_of(p.maxTexture3DAlt)},
      {cudaDevAttrMaxTexture2DMipmappedWidth, all_of(p.maxTexture2DMipmap)},
      {cudaDevAttrMaxTexture1DMipmappedWidth, all_of(p.maxTexture1DMipmap)},
  };
  for (const auto& [first, each] : limits) {
    if (const auto place = static_cast<size_t>(attribute - first); place < each.size()) return each[place];
  }
  const auto* const found = std::ranges::find(values, attribute, &std::pair<cudaDeviceAttr, size_t>::first);
  return found == std::end(values) ? 0 : static_cast<int>(found->second);
}

}  // namespace

// Programs give NVML room for 64 characters.
std::string lockstep::detail::cpu::device_name() { return ("Lockstep on " + processor_name()).substr(0, 63); }

extern "C" {

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return call_about(device, [&] { return answer(properties, properties_of(device)); });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return call_about(device, [&] {
    if (attribute < cudaDevAttrMaxThreadsPerBlock || attribute >= cudaDevAttrMax) return cudaErrorInvalidValue;
    return answer(value, attribute_of(properties_of(device), attribute));
  });
}

}  // extern "C"
