// The names of CUDA's features that the CPU lacks. Using one stops the build, with a message that names the feature.
#pragma once

#include <lockstep/cpu/runtime_types.hpp>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and lists of them

#define LOCKSTEP_LACKS(feature) __attribute__((unavailable(feature " are not supported on the CPU")))

/// Each declares one name. The function takes any template arguments and any arguments.
#define LOCKSTEP_NO_TYPE(feature, name) \
  struct LOCKSTEP_LACKS(feature) name {};
#define LOCKSTEP_NO_FUNCTION(feature, name) \
  template <class... Types>                 \
  LOCKSTEP_LACKS(feature)::lockstep::detail::cpu::any_result name(...);

namespace lockstep::detail::cpu {

/// Keeps the errors that would follow the first one few.
struct any_result {
  template <class T>
  operator T() const;
};

}  // namespace lockstep::detail::cpu

// clang-format off
#define LOCKSTEP_TEXTURE_TYPES(X, feature) \
  X(feature, cudaTextureObject_t) X(feature, cudaSurfaceObject_t) X(feature, cudaTextureDesc) \
  X(feature, cudaResourceDesc) X(feature, cudaResourceViewDesc) X(feature, cudaChannelFormatDesc) \
  X(feature, cudaMipmappedArray_t) X(feature, cudaTextureAddressMode) X(feature, cudaTextureFilterMode) \
  X(feature, cudaTextureReadMode)

#define LOCKSTEP_TEXTURE_FUNCTIONS(X, feature) \
  X(feature, cudaCreateTextureObject) X(feature, cudaDestroyTextureObject) X(feature, cudaCreateSurfaceObject) \
  X(feature, cudaDestroySurfaceObject) X(feature, cudaCreateChannelDesc) X(feature, cudaMallocArray) \
  X(feature, cudaMalloc3DArray) X(feature, cudaMallocMipmappedArray) X(feature, cudaFreeArray) \
  X(feature, cudaMemcpyToArray) X(feature, cudaMemcpyFromArray) X(feature, cudaMemcpy2DToArray) \
  X(feature, cudaMemcpy2DFromArray) X(feature, cudaMemcpy2DToArrayAsync) X(feature, cudaMemcpy2DFromArrayAsync) \
  X(feature, tex1Dfetch) X(feature, tex1D) X(feature, tex2D) X(feature, tex3D) X(feature, texCubemap) \
  X(feature, tex1DLayered) X(feature, tex2DLayered) X(feature, texCubemapLayered) X(feature, tex2Dgather) \
  X(feature, tex1DLod) X(feature, tex2DLod) X(feature, tex3DLod) \
  X(feature, tex1DGrad) X(feature, tex2DGrad) X(feature, tex3DGrad) \
  X(feature, surf1Dread) X(feature, surf2Dread) X(feature, surf3Dread) X(feature, surf2DLayeredread) \
  X(feature, surf1Dwrite) X(feature, surf2Dwrite) X(feature, surf3Dwrite) X(feature, surf2DLayeredwrite)

#define LOCKSTEP_GRAPH_TYPES(X, feature) \
  X(feature, cudaGraph_t) X(feature, cudaGraphExec_t) X(feature, cudaGraphNode_t) X(feature, cudaGraphNodeParams) \
  X(feature, cudaKernelNodeParams) X(feature, cudaMemsetParams) X(feature, cudaHostNodeParams) \
  X(feature, cudaMemAllocNodeParams) X(feature, cudaGraphConditionalHandle) X(feature, cudaStreamCaptureMode)

#define LOCKSTEP_GRAPH_FUNCTIONS(X, feature) \
  X(feature, cudaStreamBeginCapture) X(feature, cudaStreamBeginCaptureToGraph) X(feature, cudaStreamEndCapture) \
  X(feature, cudaStreamGetCaptureInfo) X(feature, cudaGraphCreate) X(feature, cudaGraphInstantiate) \
  X(feature, cudaGraphInstantiateWithFlags) X(feature, cudaGraphLaunch) X(feature, cudaGraphDestroy) \
  X(feature, cudaGraphExecDestroy) X(feature, cudaGraphExecUpdate) X(feature, cudaGraphAddNode) \
  X(feature, cudaGraphAddKernelNode) X(feature, cudaGraphAddMemcpyNode) X(feature, cudaGraphAddMemsetNode) \
  X(feature, cudaDeviceGraphMemTrim) X(feature, cudaDeviceGetGraphMemAttribute)
// clang-format on

// NOLINTEND(bugprone-macro-parentheses)

inline namespace lockstep_cpu {

LOCKSTEP_TEXTURE_TYPES(LOCKSTEP_NO_TYPE, "textures, surfaces and CUDA arrays")
LOCKSTEP_TEXTURE_FUNCTIONS(LOCKSTEP_NO_FUNCTION, "textures, surfaces and CUDA arrays")
LOCKSTEP_GRAPH_TYPES(LOCKSTEP_NO_TYPE, "CUDA graphs")
LOCKSTEP_GRAPH_FUNCTIONS(LOCKSTEP_NO_FUNCTION, "CUDA graphs")
LOCKSTEP_NO_FUNCTION("launches from kernels (dynamic parallelism)", cudaLaunchDevice)
LOCKSTEP_NO_FUNCTION("launches from kernels (dynamic parallelism)", cudaGetParameterBuffer)
LOCKSTEP_NO_FUNCTION("thread block clusters", cudaOccupancyMaxActiveClusters)
LOCKSTEP_NO_FUNCTION("thread block clusters", cudaOccupancyMaxPotentialClusterSize)

LOCKSTEP_LACKS("CUDA graphs")
extern const int cudaStreamCaptureModeGlobal, cudaStreamCaptureModeThreadLocal, cudaStreamCaptureModeRelaxed;

LOCKSTEP_LACKS("launches from kernels (dynamic parallelism)")
extern cudaStream_t cudaStreamTailLaunch, cudaStreamFireAndForget;

}  // namespace lockstep_cpu

#undef LOCKSTEP_TEXTURE_TYPES
#undef LOCKSTEP_TEXTURE_FUNCTIONS
#undef LOCKSTEP_GRAPH_TYPES
#undef LOCKSTEP_GRAPH_FUNCTIONS
