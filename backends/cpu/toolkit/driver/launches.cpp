// The driver's launches.
#include "modules.hpp"

using namespace lockstep::detail::cpu;

namespace {

struct unpacked_arguments {
  std::vector<std::byte> buffer;
  std::vector<void*> addresses;
};

/// Finds each argument in the buffer that `extra` names. As on a GPU, that may be short, but not long.
cudaError_t unpack_arguments(const manifest::kernel& kernel, void** extra, unpacked_arguments& found) {
  std::byte* buffer = nullptr;
  const size_t* bytes = nullptr;
  for (; as_address(extra[0]) != CU_LAUNCH_PARAM_END_AS_INT; extra += 2) {
    if (as_address(extra[0]) == CU_LAUNCH_PARAM_BUFFER_POINTER_AS_INT) {
      buffer = static_cast<std::byte*>(extra[1]);
    } else if (as_address(extra[0]) == CU_LAUNCH_PARAM_BUFFER_SIZE_AS_INT) {
      bytes = static_cast<const size_t*>(extra[1]);
    } else {
      return cudaErrorInvalidValue;
    }
  }
  const size_t needed =
      kernel.parameters.empty() ? 0 : kernel.parameters.back().offset + kernel.parameters.back().bytes;
  const size_t given = buffer != nullptr && bytes != nullptr ? *bytes : 0;
  if (given == 0 && needed != 0) return cudaErrorInvalidValue;
  if (given > needed) return cudaErrorLaunchOutOfResources;
  found.buffer.assign(buffer, buffer + given);
  found.buffer.resize(needed);
  for (const manifest::parameter& each : kernel.parameters)
    found.addresses.push_back(found.buffer.data() + each.offset);
  return cudaSuccess;
}

}  // namespace

extern "C" {

CUresult cuLaunchKernelEx(const CUlaunchConfig* config, CUfunction function, void** arguments, void** extra) {
  if (config == nullptr) return CUDA_ERROR_INVALID_VALUE;
  const cudaLaunchConfig_t same{{config->gridDimX, config->gridDimY, config->gridDimZ},
                                {config->blockDimX, config->blockDimY, config->blockDimZ},
                                config->sharedMemBytes,
                                config->hStream,
                                same_as<cudaLaunchAttribute>(config->attrs),
                                config->numAttrs};
  return call_for(config->hStream, [&] {
    if (extra == nullptr) return cudaLaunchKernelExC(&same, function, arguments);
    if (arguments != nullptr) return cudaErrorInvalidValue;
    unpacked_arguments unpacked;
    const cudaError_t refusal =
        with_function(function, [&](kernel_record& found) { return unpack_arguments(found.facts, extra, unpacked); });
    return refusal != cudaSuccess ? refusal : cudaLaunchKernelExC(&same, function, unpacked.addresses.data());
  });
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                        unsigned block_y, unsigned block_z, unsigned shared_bytes, CUstream stream, void** arguments,
                        void** extra) {
  const CUlaunchConfig config{grid_x, grid_y, grid_z, block_x, block_y, block_z, shared_bytes, stream, nullptr, 0};
  return cuLaunchKernelEx(&config, function, arguments, extra);
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                                   unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                                   CUstream stream, void** arguments) {
  return call_for(stream, [&] {
    return cudaLaunchCooperativeKernel(static_cast<const void*>(function), {grid_x, grid_y, grid_z},
                                       {block_x, block_y, block_z}, arguments, shared_bytes, stream);
  });
}

}  // extern "C"
