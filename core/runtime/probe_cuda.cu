// Finds out whether the GPU works, and can run the code in this build.
#include <cuda_runtime.h>

#include <string>

#include <lockstep/runtime/error.hpp>

#include "backends.hpp"

namespace lockstep::detail {
namespace {

availability missing(cudaError_t status, const std::string& reason) {
  cudaGetLastError();  // Handled here: it must not resurface in the caller's own check.
  return {{status, cuda_category()}, reason + " (" + cudaGetErrorName(status) + ")"};
}

std::string version_text(int version) {
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

}  // namespace

availability probe_cuda() {
  int device = 0;
  cudaDeviceProp properties{};
  cudaError_t status = cudaGetDevice(&device);
  if (status == cudaSuccess) status = cudaGetDeviceProperties(&properties, device);
  if (status == cudaErrorInsufficientDriver) {
    int driver = 0;
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) {
      return missing(status, "no NVIDIA driver is installed");
    }
    return missing(status, "the driver supports CUDA " + version_text(driver) + ", and this build needs " +
                               version_text(CUDART_VERSION));
  }
  if (status != cudaSuccess) return missing(status, cudaGetErrorString(status));

  const auto architecture = static_cast<unsigned>(properties.major * 10 + properties.minor);
  const std::string card = std::string(properties.name) + ", sm_" + std::to_string(architecture);
  if (const std::string unfit = kernels_unfit_for(architecture); !unfit.empty())
    return missing(cudaErrorNoKernelImageForDevice, card + ": " + unfit);
  status = cudaFree(nullptr);  // It makes the context.
  if (status != cudaSuccess) return missing(status, card + ": " + cudaGetErrorString(status));
  return {{}, card};
}

}  // namespace lockstep::detail
