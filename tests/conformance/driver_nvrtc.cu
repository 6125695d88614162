// NVRTC's C API: its statuses, headers, options, log and name expressions.
// Options: -lcuda -lnvrtc
#include "driver.cuh"

#ifndef __cuda_cuda_h__
#error "programs test for it"
#endif

nvrtcProgram program;
size_t bytes;
const char* lowered;

nvrtcResult compile(const char* source, std::vector<const char*> options = {}) {
  MUST(nvrtcCreateProgram(&program, source, "mine.cu", 0, nullptr, nullptr));
  return nvrtcCompileProgram(program, options.size(), options.data());
}

bool log_has(const char* words) { return log_of(program).find(words) != std::string::npos; }

void statuses() {
  SHOW(nvrtcVersion(nullptr, nullptr));
  SHOW(nvrtcCreateProgram(nullptr, "", "", 0, nullptr, nullptr));
  SHOW(nvrtcCreateProgram(&program, nullptr, "", 0, nullptr, nullptr));
  SHOW(nvrtcCreateProgram(&program, "", "", 1, nullptr, nullptr));
  SHOW(nvrtcCreateProgram(&program, "", "", -1, nullptr, nullptr));
  SHOW(nvrtcCompileProgram(nullptr, 0, nullptr));
  SHOW(nvrtcDestroyProgram(nullptr));
  SHOW(nvrtcCreateProgram(&program, "", nullptr, 0, nullptr, nullptr));
  SHOW(nvrtcGetProgramLogSize(program, &bytes));
  VALUE(bytes);
  SHOW(nvrtcGetPTXSize(program, &bytes));
  VALUE(bytes);
  SHOW(nvrtcGetPTXSize(program, nullptr));
  SHOW(nvrtcGetLoweredName(program, "f", &lowered));
  SHOW(nvrtcCompileProgram(program, 1, nullptr));
  SHOW(nvrtcDestroyProgram(&program));
  VALUE(program == nullptr);
  SHOW(compile("", {"--no-such-option"}));
  VALUE(log_has("no-such-option"));
  SHOW(compile("", {"-arch=sm_11"}));
  SHOW(compile("__global__ void f() { missing(); }"));
  VALUE(log_has("mine.cu") && log_has("missing"));
  SHOW(nvrtcGetPTXSize(program, &bytes));
  VALUE(bytes);
  SHOW(compile("", {"--gpu-architecture=compute_80"}));
  SHOW(nvrtcGetCUBINSize(program, &bytes));
  VALUE(bytes);
  SHOW(nvrtcGetLTOIRSize(program, &bytes));
  VALUE(bytes);
  VALUE(log_of(program).size());
}

void names() {
  const char* const source = R"(
#include "outer.h"
#include <cstdint>
namespace space {
template <class T, int n> __global__ void scale(T* to) { *to = helper(n) * FACTOR + FIRST + __CUDA_ARCH__; }
template __global__ void scale<long, 1>(long*);
__device__ int variable = 3;
}
#ifndef __CUDACC_RTC__
#error
#endif
)";
  const char* const headers[] = {"#include <folder/inner.h>", "inline int helper(int x) { return x + 1; }",
                                 "#define FIRST 0x10000", "typedef unsigned my_word;"};
  const char* const header_names[] = {"outer.h", "folder/inner.h", "first.h", "cstdint"};
  const char* const options[] = {"-arch=sm_90", "-DFACTOR=0x1000", "--std=c++17", "-default-device",
                                 "--pre-include=first.h"};
  const char* const expressions[] = {"space::scale<my_word, 2>", "&space::scale<float, 1>", "&space::variable"};
  MUST(nvrtcCreateProgram(&program, source, "names", 4, headers, header_names));
  for (const char* each : expressions) SHOW(nvrtcAddNameExpression(program, each));
  SHOW(nvrtcCompileProgram(program, 5, options));
  SHOW(nvrtcAddNameExpression(program, "late"));
  SHOW(nvrtcGetLoweredName(program, "space::scale<my_word,2>", &lowered));
  for (const char* each : expressions) {
    MUST(nvrtcGetLoweredName(program, each, &lowered));
    puts(lowered);
  }
  MUST(nvrtcGetCUBINSize(program, &bytes));
  std::vector<char> cubin(bytes);
  MUST(nvrtcGetCUBIN(program, cubin.data()));
  use_primary_context();
  CUmodule module;
  CUfunction kernel;
  CUdeviceptr variable;
  void* arguments[] = {&variable};
  MUST(cuModuleLoadData(&module, cubin.data()));
  MUST(cuModuleGetGlobal(&variable, nullptr, module, lowered));
  MUST(nvrtcGetLoweredName(program, expressions[0], &lowered));
  MUST(cuModuleGetFunction(&kernel, module, lowered));
  MUST(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
  print_words("scaled", variable, 1);

  MUST(nvrtcCreateProgram(&program, "", "empty.cu", 0, nullptr, nullptr));
  MUST(nvrtcAddNameExpression(program, "nothing"));
  SHOW(nvrtcCompileProgram(program, 0, nullptr));
}

int main() {
  apart("statuses", statuses);
  apart("names", names);
}
