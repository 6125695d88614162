// The runtime's calls that are layers over the driver's.
#include "modules.hpp"

using namespace lockstep::detail::cpu;

namespace {

template <class Call>
cudaError_t through_driver(Call call) {
  return runtime_call([&] { return static_cast<cudaError_t>(call()); });
}

template <class Find>
cudaError_t variable_through_driver(void** memory, Find find) {
  CUdeviceptr found = 0;
  const cudaError_t status = through_driver([&] { return find(memory != nullptr ? &found : nullptr); });
  if (status == cudaSuccess) offer(memory, as_pointer(found));
  return status;
}

/// `call` gets the driver's handle.
template <class Call>
cudaError_t kernel_through_driver(const void* kernel, Call call) {
  return runtime_call([&] {
    return with_function(kernel, [&](kernel_record& found) { return static_cast<cudaError_t>(call(&found)); });
  });
}

}  // namespace

extern "C" {

cudaError_t cudaGetDriverEntryPoint(const char* name, void** function, unsigned long long flags,
                                    cudaDriverEntryPointQueryResult* status) {
  return cudaGetDriverEntryPointByVersion(name, function, CUDART_VERSION, flags, status);
}

cudaError_t cudaGetDriverEntryPointByVersion(const char* name, void** function, unsigned version,
                                             unsigned long long flags, cudaDriverEntryPointQueryResult* status) {
  driver_has_started = true;
  auto* const result = same_as<CUdriverProcAddressQueryResult>(status);
  return report(static_cast<cudaError_t>(cuGetProcAddress(name, function, static_cast<int>(version), flags, result)));
}

cudaError_t cudaLibraryLoadData(cudaLibrary_t* library, const void* code, cudaJitOption* jit_options, void** jit_values,
                                unsigned jit_count, cudaLibraryOption* options, void** values, unsigned count) {
  return through_driver([&] {
    return cuLibraryLoadData(library, code, same_as<CUjit_option>(jit_options), jit_values, jit_count,
                             same_as<CUlibraryOption>(options), values, count);
  });
}

cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t* library, const char* path, cudaJitOption* jit_options,
                                    void** jit_values, unsigned jit_count, cudaLibraryOption* options, void** values,
                                    unsigned count) {
  return through_driver([&] {
    return cuLibraryLoadFromFile(library, path, same_as<CUjit_option>(jit_options), jit_values, jit_count,
                                 same_as<CUlibraryOption>(options), values, count);
  });
}

cudaError_t cudaLibraryUnload(cudaLibrary_t library) {
  return through_driver([&] { return cuLibraryUnload(library); });
}

cudaError_t cudaLibraryGetKernel(cudaKernel_t* kernel, cudaLibrary_t library, const char* name) {
  return through_driver([&] { return cuLibraryGetKernel(kernel, library, name); });
}

cudaError_t cudaLibraryGetKernelCount(unsigned* count, cudaLibrary_t library) {
  return through_driver([&] { return cuLibraryGetKernelCount(count, library); });
}

cudaError_t cudaLibraryEnumerateKernels(cudaKernel_t* kernels, unsigned count, cudaLibrary_t library) {
  return through_driver([&] { return cuLibraryEnumerateKernels(kernels, count, library); });
}

cudaError_t cudaLibraryGetGlobal(void** memory, size_t* bytes, cudaLibrary_t library, const char* name) {
  return variable_through_driver(memory,
                                 [&](CUdeviceptr* found) { return cuLibraryGetGlobal(found, bytes, library, name); });
}

cudaError_t cudaLibraryGetManaged(void** memory, size_t* bytes, cudaLibrary_t library, const char* name) {
  return variable_through_driver(memory,
                                 [&](CUdeviceptr* found) { return cuLibraryGetManaged(found, bytes, library, name); });
}

cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t kernel, cudaFuncAttribute attribute, int value, int device) {
  return through_driver(
      [&] { return cuKernelSetAttribute(static_cast<CUfunction_attribute>(attribute), value, kernel, device); });
}

cudaError_t cudaGetKernel(cudaKernel_t* handle, const void* kernel) {
  return kernel_through_driver(kernel, [&](void* found) { return answer(handle, static_cast<cudaKernel_t>(found)); });
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t* function, const void* kernel) {
  return kernel_through_driver(kernel,
                               [&](void* found) { return answer(function, static_cast<cudaFunction_t>(found)); });
}

cudaError_t cudaFuncGetName(const char** name, const void* kernel) {
  return kernel_through_driver(kernel,
                               [&](void* found) { return cuFuncGetName(name, static_cast<CUfunction>(found)); });
}

cudaError_t cudaFuncGetParamInfo(const void* kernel, size_t index, size_t* offset, size_t* bytes) {
  return kernel_through_driver(
      kernel, [&](void* found) { return cuFuncGetParamInfo(static_cast<CUfunction>(found), index, offset, bytes); });
}

}  // extern "C"
