// What the programs on the driver API and NVRTC share.
#pragma once

#include <cuda.h>
#include <nvrtc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <string>

#include "report.cuh"

inline const char* name_of(CUresult status) {
  const char* name = "no name";
  cuGetErrorName(status, &name);
  return name;
}

inline void show_status(const char* call, CUresult status) { printf("%s: %s\n", call, name_of(status)); }
inline void show_status(const char* call, nvrtcResult status) { printf("%s: %s\n", call, nvrtcGetErrorString(status)); }

template <class Status>
void require_success(const char* call, Status status) {
  if (status == 0) return;
  show_status(call, status);
  exit(1);
}

/// Runs `cases` in a process of their own, which has not used CUDA yet.
inline void apart(const char* title, void (*cases)()) {
  printf("-- %s\n", title);
  fflush(stdout);
  if (fork() == 0) {
    setvbuf(stdout, nullptr, _IOLBF, 0);
    alarm(50);
    cases();
    exit(0);
  }
  int status = 0;
  wait(&status);
  if (status != 0) printf("ended with status %d\n", status);
}

inline CUcontext use_primary_context() {
  CUcontext context = nullptr;
  MUST(cuInit(0));
  MUST(cuDevicePrimaryCtxRetain(&context, 0));
  MUST(cuCtxSetCurrent(context));
  return context;
}

inline std::string log_of(nvrtcProgram program) {
  size_t bytes = 0;
  MUST(nvrtcGetProgramLogSize(program, &bytes));
  std::string log(bytes, '?');
  MUST(nvrtcGetProgramLog(program, log.data()));
  return log.c_str();
}

/// Up to its first null, as programs take it.
inline std::string ptx_of(nvrtcProgram program) {
  size_t bytes = 0;
  MUST(nvrtcGetPTXSize(program, &bytes));
  std::string ptx(bytes, '?');
  MUST(nvrtcGetPTX(program, ptx.data()));
  return ptx.c_str();
}

inline std::string compiled(const char* source, std::vector<const char*> options = {}) {
  nvrtcProgram program = nullptr;
  MUST(nvrtcCreateProgram(&program, source, "source.cu", 0, nullptr, nullptr));
  if (nvrtcCompileProgram(program, options.size(), options.data()) != NVRTC_SUCCESS) puts(log_of(program).c_str());
  const std::string ptx = ptx_of(program);
  MUST(nvrtcDestroyProgram(&program));
  return ptx;
}

inline void print_words(const char* name, CUdeviceptr memory, size_t count) {
  std::vector<unsigned> words(count);
  MUST(cuMemcpyDtoH(words.data(), memory, count * sizeof(unsigned)));
  printf("%s:", name);
  for (const unsigned word : words) printf(" %x", word);
  printf("\n");
}
