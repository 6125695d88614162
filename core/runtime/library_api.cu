// Loads code that was compiled at run time. The runtime does it, so the driver's library is never linked.
#include <cuda_runtime.h>

#include "backends.hpp"

namespace lockstep::detail {

const library_api& cuda_library_api() {
  static constexpr library_api api{
      .load = [](void** library, const void* code) -> int {
        return cudaLibraryLoadData(reinterpret_cast<cudaLibrary_t*>(library), code, nullptr, nullptr, 0, nullptr,
                                   nullptr, 0);
      },
      .unload =
          [](void* library) {
            cudaDeviceSynchronize();  // Its kernels may still run. A fault of theirs is sticky, and so is not lost.
            cudaLibraryUnload(static_cast<cudaLibrary_t>(library));
          },
      .find_kernel = [](const void** kernel, void* library, const char* name) -> int {
        cudaKernel_t found = nullptr;
        const cudaError_t status = cudaLibraryGetKernel(&found, static_cast<cudaLibrary_t>(library), name);
        *kernel = found;
        // Loading is lazy, and this makes it happen now, where its failure can be explained.
        cudaFuncAttributes attributes{};
        return status != cudaSuccess ? status : cudaFuncGetAttributes(&attributes, *kernel);
      },
      .architecture = [](int& capability) -> int {
        int device = 0;
        int major = 0;
        int minor = 0;
        cudaError_t status = cudaGetDevice(&device);
        if (status == cudaSuccess) status = cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device);
        if (status == cudaSuccess) status = cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device);
        capability = 10 * major + minor;
        return status;
      },
      .driver_version =
          [] {
            int version = 0;
            cudaDriverGetVersion(&version);
            return version;
          },
  };
  return api;
}

}  // namespace lockstep::detail
