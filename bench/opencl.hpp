// Runs the benchmark's CUDA kernels on Intel's OpenCL for CPUs, from the same text.
#pragma once

#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>

#include <array>
#include <fstream>
#include <map>
#include <regex>
#include <sstream>
#include <string>

namespace bench {

/// Enough of CUDA for these kernels. OpenCL 1.2 has no shuffles, so kernels with them are left out.
inline std::string as_opencl(std::string text) {
  const std::pair<const char*, const char*> changes[] = {
      {R"(#include.*|#pragma once|__host__|__device__|inline|std::)", ""},
      {R"(\n__global__((?!\n\})[\s\S])*__shfl[\s\S]*?\n\})", ""},
      {R"(\nconstexpr int (\w+) = (\w+);)", "\nenum { $1 = $2 };"},
      {R"(constexpr)", "const"},
      {R"(auto (\w+) = static_cast<(\w+)>)", "$2 $1 = ($2)"},
      {R"(\bhalf\b)", "half_"},
      {R"(static_cast<(\w+)>)", "($1)"},
      {R"((\w+)\{(\w+)\})", "($1)$2"},
      {R"(extern __shared__ (\w+ \w+)\[\])", "__local $1[2048]"},
      {R"((\w+\*) )", "__global $1 "},
      {R"(\b(fmax|fmin|fabs|sqrt|exp)f\b)", "$1"}};
  for (const auto& [pattern, instead] : changes) text = std::regex_replace(text, std::regex(pattern), instead);
  return R"(
    typedef uchar uint8_t; typedef uint uint32_t; typedef ulong uint64_t;
    #define __global__ __kernel
    #define __shared__ __local
    #define __syncthreads() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
    #define atomicAdd atomic_add
    #define INDEX(get) ((uint3)((uint)get(0), (uint)get(1), (uint)get(2)))
    #define threadIdx INDEX(get_local_id)
    #define blockIdx INDEX(get_group_id)
    #define blockDim INDEX(get_local_size)
    #define gridDim INDEX(get_num_groups)
  )" + text;
}

/// Null if that runtime is not installed.
inline cl_device_id intels_device() {
  std::array<cl_platform_id, 16> platforms{};
  clGetPlatformIDs(platforms.size(), platforms.data(), nullptr);
  for (cl_platform_id platform : platforms) {
    char vendor[256] = "";
    cl_device_id device = nullptr;
    if (platform != nullptr) clGetPlatformInfo(platform, CL_PLATFORM_VENDOR, sizeof vendor, vendor, nullptr);
    if (std::string_view(vendor).starts_with("Intel") &&
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, nullptr) == CL_SUCCESS)
      return device;
  }
  return nullptr;
}

class opencl {
 public:
  /// Without a device, it has no kernels.
  explicit opencl(std::initializer_list<const char*> files) {
    cl_device_id device = intels_device();
    if (device == nullptr) return;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    queue_ = clCreateCommandQueueWithProperties(context, device, nullptr, nullptr);
    std::ostringstream cuda;
    for (const char* file : files) cuda << std::ifstream(file).rdbuf();
    const std::string text = as_opencl(cuda.str());
    const char* source = text.c_str();
    program_ = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
    if (clBuildProgram(program_, 1, &device, "", nullptr, nullptr) == CL_SUCCESS) return;
    char log[8192] = "";
    clGetProgramBuildInfo(program_, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, nullptr);
    std::fprintf(stderr, "OpenCL cannot build the kernels:\n%s\n", log);
  }

  /// Returns whether it ran. A CPU device takes the host's pointers as they are.
  template <class... Parameters>
  bool run(const char* name, dim3 grid, dim3 block, Parameters... arguments) {
    cl_kernel& kernel = kernels_[name];
    if (kernel == nullptr) kernel = clCreateKernel(program_, name, nullptr);
    cl_uint position = 0;
    const std::size_t local[] = {block.x, block.y, block.z};
    const std::size_t global[] = {local[0] * grid.x, local[1] * grid.y, local[2] * grid.z};
    return kernel != nullptr && (... && (pass(kernel, position++, arguments) == CL_SUCCESS)) &&
           clEnqueueNDRangeKernel(queue_, kernel, 3, nullptr, global, local, 0, nullptr, nullptr) == CL_SUCCESS &&
           clFinish(queue_) == CL_SUCCESS;
  }

 private:
  template <class T>
  static cl_int pass(cl_kernel kernel, cl_uint position, T argument) {
    if constexpr (std::is_pointer_v<T>) {
      return clSetKernelArgSVMPointer(kernel, position, argument);
    } else {
      return clSetKernelArg(kernel, position, sizeof argument, &argument);
    }
  }

  cl_command_queue queue_ = nullptr;
  cl_program program_ = nullptr;
  std::map<std::string, cl_kernel> kernels_;
};

}  // namespace bench
