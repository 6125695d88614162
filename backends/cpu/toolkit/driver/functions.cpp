// What the driver tells of a function or a kernel, which are the same here.
#include <mutex>
#include <set>

#include <lockstep/cpu/api/kernel_overloads.hpp>

#include "api/lasting.hpp"
#include "modules.hpp"

using namespace lockstep::detail::cpu;

namespace {

/// As on a GPU, kernels of one name share its text, and programs compare the pointers.
const char* interned(const std::string& name) {
  struct known_names {
    std::mutex mutex;
    std::set<std::string> all;
  };
  auto& names = lasting<known_names>();
  const std::lock_guard lock(names.mutex);
  return names.all.insert(name).first->c_str();
}

template <class Call>
CUresult function_call(const void* handle, Call call) {
  return driver_call([&] { return with_function(handle, call); });
}

/// For a call about a kernel on a given device.
template <class Call>
CUresult kernel_call_on(CUdevice device, CUkernel kernel, Call call) {
  return driver_call([&] {
    if (const cudaError_t refusal = check_device(device)) return refusal;
    const context_scope scope(primary_context(device));
    return static_cast<cudaError_t>(call(reinterpret_cast<CUfunction>(kernel)));
  });
}

/// In the order of `CUfunction_attribute`.
std::array<int, CU_FUNC_ATTRIBUTE_MAX> listed(const cudaFuncAttributes& all) {
  return {all.maxThreadsPerBlock,
          static_cast<int>(all.sharedSizeBytes),
          static_cast<int>(all.constSizeBytes),
          static_cast<int>(all.localSizeBytes),
          all.numRegs,
          all.ptxVersion,
          all.binaryVersion,
          all.cacheModeCA,
          all.maxDynamicSharedSizeBytes,
          all.preferredShmemCarveout};
}

}  // namespace

extern "C" {

CUresult cuFuncGetAttribute(int* value, CUfunction_attribute attribute, CUfunction function) {
  return driver_call([&] {
    if (attribute >= CU_FUNC_ATTRIBUTE_MAX) return cudaErrorInvalidValue;
    cudaFuncAttributes all{};
    const cudaError_t status = cudaFuncGetAttributes(&all, static_cast<const void*>(function));
    return status != cudaSuccess ? status : answer(value, listed(all).at(attribute));
  });
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  return driver_call([&] {
    return cudaFuncSetAttribute(static_cast<const void*>(function), static_cast<cudaFuncAttribute>(attribute), value);
  });
}

CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache config) {
  return driver_call(
      [&] { return cudaFuncSetCacheConfig(static_cast<const void*>(function), static_cast<cudaFuncCache>(config)); });
}

CUresult cuFuncSetSharedMemConfig(CUfunction function, CUsharedconfig config) {
  return driver_call([&] {
    return cudaFuncSetSharedMemConfig(static_cast<const void*>(function), static_cast<cudaSharedMemConfig>(config));
  });
}

CUresult cuFuncGetModule(CUmodule* module, CUfunction function) {
  return function_call(function, [&](kernel_record& found) { return answer(module, module_of(found.owner)); });
}

CUresult cuFuncGetName(const char** name, CUfunction function) {
  return function_call(function, [&](kernel_record& found) { return answer(name, interned(found.facts.name)); });
}

CUresult cuFuncGetParamInfo(CUfunction function, size_t index, size_t* offset, size_t* bytes) {
  return function_call(function, [&](kernel_record& found) {
    if (index >= found.facts.parameters.size()) return cudaErrorInvalidValue;
    offer(bytes, found.facts.parameters[index].bytes);
    return answer(offset, found.facts.parameters[index].offset);
  });
}

// A function is finished for the shape of its blocks, which only a launch tells.

CUresult cuFuncLoad(CUfunction function) {
  return function_call(function, [](kernel_record&) { return cudaSuccess; });
}

CUresult cuFuncIsLoaded(CUfunctionLoadingState* state, CUfunction function) {
  return function_call(function, [&](kernel_record&) { return answer(state, CU_FUNCTION_LOADING_STATE_LOADED); });
}

CUresult cuKernelGetFunction(CUfunction* function, CUkernel kernel) {
  return context_call([&] {
    return with_function(kernel,
                         [&](kernel_record& found) { return answer(function, reinterpret_cast<CUfunction>(&found)); });
  });
}

CUresult cuKernelGetLibrary(CUlibrary* library, CUkernel kernel) {
  return function_call(kernel, [&](kernel_record& found) {
    return answer(library, reinterpret_cast<CUlibrary>(module_of(found.owner)));
  });
}

CUresult cuKernelGetName(const char** name, CUkernel kernel) {
  return cuFuncGetName(name, reinterpret_cast<CUfunction>(kernel));
}

CUresult cuKernelGetParamInfo(CUkernel kernel, size_t index, size_t* offset, size_t* bytes) {
  return cuFuncGetParamInfo(reinterpret_cast<CUfunction>(kernel), index, offset, bytes);
}

CUresult cuKernelGetAttribute(int* value, CUfunction_attribute attribute, CUkernel kernel, CUdevice device) {
  return kernel_call_on(device, kernel,
                        [&](CUfunction function) { return cuFuncGetAttribute(value, attribute, function); });
}

CUresult cuKernelSetAttribute(CUfunction_attribute attribute, int value, CUkernel kernel, CUdevice device) {
  return kernel_call_on(device, kernel,
                        [&](CUfunction function) { return cuFuncSetAttribute(function, attribute, value); });
}

CUresult cuKernelSetCacheConfig(CUkernel kernel, CUfunc_cache config, CUdevice device) {
  return kernel_call_on(device, kernel, [&](CUfunction function) { return cuFuncSetCacheConfig(function, config); });
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction function, int threads,
                                                     size_t shared_bytes) {
  return cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, function, threads, shared_bytes, 0);
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, CUfunction function, int threads,
                                                              size_t shared_bytes, unsigned flags) {
  return context_call([&] {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, function, threads, shared_bytes, flags);
  });
}

CUresult cuOccupancyAvailableDynamicSMemPerBlock(size_t* shared_bytes, CUfunction function, int blocks, int threads) {
  return context_call(
      [&] { return cudaOccupancyAvailableDynamicSMemPerBlock(shared_bytes, function, blocks, threads); });
}

CUresult cuOccupancyMaxPotentialBlockSize(int* blocks, int* threads, CUfunction function,
                                          CUoccupancyB2DSize shared_bytes_for, size_t shared_bytes, int most_threads) {
  return cuOccupancyMaxPotentialBlockSizeWithFlags(blocks, threads, function, shared_bytes_for, shared_bytes,
                                                   most_threads, 0);
}

CUresult cuOccupancyMaxPotentialBlockSizeWithFlags(int* blocks, int* threads, CUfunction function,
                                                   CUoccupancyB2DSize shared_bytes_for, size_t shared_bytes,
                                                   int most_threads, unsigned flags) {
  const auto bytes_for = [&](int size) { return shared_bytes_for != nullptr ? shared_bytes_for(size) : shared_bytes; };
  return context_call([&] {
    return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(blocks, threads, function, bytes_for, most_threads,
                                                                   flags);
  });
}

}  // extern "C"
