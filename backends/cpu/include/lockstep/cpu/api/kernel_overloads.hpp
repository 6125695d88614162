// The C++ forms of the calls about kernels, which take a kernel as it is.
#pragma once

#include <lockstep/cpu/api/code_libraries.h>
#include <lockstep/cpu/api/function.h>
#include <lockstep/cpu/unsupported.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep {
namespace detail {
namespace cpu {

/// The largest size of block that gives a multiprocessor the most threads, and how many such blocks fill the device.
/// Zeros if none can run. `shared_bytes_for` is given `function` and a size.
cudaError_t best_block_size(int* blocks, int* threads, const void* kernel, size_t (*shared_bytes_for)(void*, int),
                            void* function, int most_threads, unsigned flags);

}  // namespace cpu
}  // namespace detail
}  // namespace lockstep

inline namespace lockstep_cpu {

cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int* blocks, int* threads, const void* kernel,
                                                        size_t shared_bytes = 0, int most_threads = 0,
                                                        unsigned flags = 0);
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads, const void* kernel, size_t shared_bytes = 0,
                                               int most_threads = 0);

template <class Kernel>
cudaError_t cudaLaunchKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes = 0,
                             cudaStream_t stream = nullptr) {
  return ::cudaLaunchKernel(reinterpret_cast<const void*>(kernel), grid, block, arguments, shared_bytes, stream);
}

template <class Kernel>
cudaError_t cudaLaunchCooperativeKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
  return ::cudaLaunchCooperativeKernel(reinterpret_cast<const void*>(kernel), grid, block, arguments, shared_bytes,
                                       stream);
}

template <class Kernel>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, Kernel* kernel) {
  return ::cudaFuncGetAttributes(attributes, reinterpret_cast<const void*>(kernel));
}

template <class Kernel>
cudaError_t cudaFuncSetAttribute(Kernel* kernel, cudaFuncAttribute attribute, int value) {
  return ::cudaFuncSetAttribute(reinterpret_cast<const void*>(kernel), attribute, value);
}

template <class Kernel>
cudaError_t cudaFuncSetCacheConfig(Kernel* kernel, cudaFuncCache config) {
  return ::cudaFuncSetCacheConfig(reinterpret_cast<const void*>(kernel), config);
}

template <class Kernel>
cudaError_t cudaFuncSetSharedMemConfig(Kernel* kernel, cudaSharedMemConfig config) {
  return ::cudaFuncSetSharedMemConfig(reinterpret_cast<const void*>(kernel), config);
}

template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel kernel, int threads,
                                                          size_t shared_bytes) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, reinterpret_cast<const void*>(kernel), threads,
                                                         shared_bytes);
}

template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, Kernel kernel, int threads,
                                                                   size_t shared_bytes, unsigned flags) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, reinterpret_cast<const void*>(kernel),
                                                                  threads, shared_bytes, flags);
}

template <class Kernel>
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* shared_bytes, Kernel* kernel, int blocks, int threads) {
  return ::cudaOccupancyAvailableDynamicSMemPerBlock(shared_bytes, reinterpret_cast<const void*>(kernel), blocks,
                                                     threads);
}

template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int* blocks, int* threads, Kernel kernel,
                                                        size_t shared_bytes = 0, int most_threads = 0,
                                                        unsigned flags = 0) {
  return ::cudaOccupancyMaxPotentialBlockSizeWithFlags(blocks, threads, reinterpret_cast<const void*>(kernel),
                                                       shared_bytes, most_threads, flags);
}

template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads, Kernel kernel, size_t shared_bytes = 0,
                                               int most_threads = 0) {
  return ::cudaOccupancyMaxPotentialBlockSize(blocks, threads, reinterpret_cast<const void*>(kernel), shared_bytes,
                                              most_threads);
}

template <class SharedBytes, class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int* blocks, int* threads, Kernel kernel,
                                                                    SharedBytes shared_bytes_for, int most_threads = 0,
                                                                    unsigned flags = 0) {
  const auto call = [](void* function, int size) -> size_t { return (*static_cast<SharedBytes*>(function))(size); };
  return lockstep::detail::cpu::best_block_size(blocks, threads, reinterpret_cast<const void*>(kernel), call,
                                                static_cast<void*>(__builtin_addressof(shared_bytes_for)), most_threads,
                                                flags);
}

template <class SharedBytes, class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int* blocks, int* threads, Kernel kernel,
                                                           SharedBytes shared_bytes_for, int most_threads = 0) {
  return ::cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(blocks, threads, kernel, shared_bytes_for,
                                                                   most_threads);
}

template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, void (*kernel)(Parameters...),
                               Arguments&&... arguments) {
  const auto launch = [config, kernel](Parameters... converted) {
    void* addresses[] = {const_cast<void*>(static_cast<const void*>(__builtin_addressof(converted)))..., nullptr};
    return ::cudaLaunchKernelExC(config, reinterpret_cast<const void*>(kernel), addresses);
  };
  return launch(static_cast<Arguments&&>(arguments)...);
}

template <class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, cudaKernel_t kernel, Arguments&&... arguments) {
  void* addresses[] = {const_cast<void*>(static_cast<const void*>(__builtin_addressof(arguments)))..., nullptr};
  return ::cudaLaunchKernelExC(config, kernel, addresses);
}

template <class Kernel>
LOCKSTEP_LACKS("thread block clusters", cudaOccupancyMaxActiveClusters)
cudaError_t cudaOccupancyMaxActiveClusters(int* clusters, Kernel* kernel, const cudaLaunchConfig_t* config) {
  return ::cudaOccupancyMaxActiveClusters(clusters, reinterpret_cast<const void*>(kernel), config);
}

template <class Kernel>
LOCKSTEP_LACKS("thread block clusters", cudaOccupancyMaxPotentialClusterSize)
cudaError_t cudaOccupancyMaxPotentialClusterSize(int* blocks, Kernel* kernel, const cudaLaunchConfig_t* config) {
  return ::cudaOccupancyMaxPotentialClusterSize(blocks, reinterpret_cast<const void*>(kernel), config);
}

template <class Kernel>
cudaError_t cudaGetKernel(cudaKernel_t* handle, Kernel* kernel) {
  return ::cudaGetKernel(handle, reinterpret_cast<const void*>(kernel));
}

template <class Kernel>
cudaError_t cudaFuncGetName(const char** name, Kernel* kernel) {
  return ::cudaFuncGetName(name, reinterpret_cast<const void*>(kernel));
}

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
