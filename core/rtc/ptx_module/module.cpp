#include <nvPTXCompiler.h>

#include <cstring>
#include <memory>
#include <string>

#include "interface.hpp"

extern "C" [[gnu::visibility("default")]] int lockstep_compile_ptx(const char* text, std::size_t size, int option_count,
                                                                   const char* const* options,
                                                                   lockstep_ptx_receiver* receive, void* log,
                                                                   void* cubin) {
  nvPTXCompilerHandle compiler = nullptr;
  if (const nvPTXCompileResult status = nvPTXCompilerCreate(&compiler, size, text); status != NVPTXCOMPILE_SUCCESS) {
    return status;
  }
  const std::unique_ptr<nvPTXCompilerHandle, decltype(&nvPTXCompilerDestroy)> owner(&compiler, nvPTXCompilerDestroy);
  const auto pass_on = [&](auto get_size, auto get, void* context) {
    std::size_t bytes = 0;
    nvPTXCompileResult status = get_size(compiler, &bytes);
    std::string part(bytes + 1, '\0');  // A log's size leaves out the zero byte that is written after it.
    if (status == NVPTXCOMPILE_SUCCESS && bytes != 0) status = get(compiler, part.data());
    if (status == NVPTXCOMPILE_SUCCESS)
      receive(context, part.data(), context == log ? std::strlen(part.c_str()) : bytes);
    return status;
  };
  const nvPTXCompileResult status = nvPTXCompilerCompile(compiler, option_count, options);
  pass_on(nvPTXCompilerGetErrorLogSize, nvPTXCompilerGetErrorLog, log);
  pass_on(nvPTXCompilerGetInfoLogSize, nvPTXCompilerGetInfoLog, log);
  if (status != NVPTXCOMPILE_SUCCESS) return status;
  return pass_on(nvPTXCompilerGetCompiledProgramSize, nvPTXCompilerGetCompiledProgram, cubin);
}
