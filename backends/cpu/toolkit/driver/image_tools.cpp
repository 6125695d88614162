// An image is finished when it is launched, so compiling it and packing it leave it as it is.
#include <cxxabi.h>

#include <cstdio>
#include <cstring>
#include <optional>
#include <utility>

#include <lockstep/cpu/api/image_tools.h>

#include "images.hpp"

using namespace lockstep::detail::cpu;

struct nvPTXCompiler {
  std::string image;
  std::optional<std::string> errors = std::nullopt;  ///< Once it has been compiled.
};

struct nvFatbin {
  std::string image;  ///< The first that was added. The others are the same code for other cards.
};

namespace {

/// Empty if the image is Lockstep's.
std::string objection_to(const std::string& image) try {
  unit_in(image.c_str());
  return "";
} catch (const bad_image& failure) {
  std::fprintf(stderr, "lockstep: %s\n", failure.what());
  return failure.what();
}

bool give_version(unsigned* major, unsigned* minor) {
  return answer(major, CUDART_VERSION / 1000) == cudaSuccess &&
         answer(minor, CUDART_VERSION % 1000 / 10) == cudaSuccess;
}

template <class Give>
nvPTXCompileResult after_compiling(nvPTXCompilerHandle compiler, const void* out, Give give) {
  if (compiler == nullptr) return NVPTXCOMPILE_ERROR_INVALID_COMPILER_HANDLE;
  if (out == nullptr) return NVPTXCOMPILE_ERROR_INVALID_INPUT;
  if (!compiler->errors) return NVPTXCOMPILE_ERROR_COMPILER_INVOCATION_INCOMPLETE;
  give(compiler->errors->empty() ? compiler->image : "", *compiler->errors);
  return NVPTXCOMPILE_SUCCESS;
}

using text = const std::string&;

}  // namespace

extern "C" {

nvPTXCompileResult nvPTXCompilerGetVersion(unsigned* major, unsigned* minor) {
  return give_version(major, minor) ? NVPTXCOMPILE_SUCCESS : NVPTXCOMPILE_ERROR_INVALID_INPUT;
}

nvPTXCompileResult nvPTXCompilerCreate(nvPTXCompilerHandle* compiler, size_t bytes, const char* code) {
  if (compiler == nullptr || code == nullptr) return NVPTXCOMPILE_ERROR_INVALID_INPUT;
  *compiler = new nvPTXCompiler{{code, strnlen(code, bytes)}};
  return NVPTXCOMPILE_SUCCESS;
}

nvPTXCompileResult nvPTXCompilerDestroy(nvPTXCompilerHandle* compiler) {
  if (compiler == nullptr || *compiler == nullptr) return NVPTXCOMPILE_ERROR_INVALID_COMPILER_HANDLE;
  delete std::exchange(*compiler, nullptr);
  return NVPTXCOMPILE_SUCCESS;
}

nvPTXCompileResult nvPTXCompilerCompile(nvPTXCompilerHandle compiler, int /*count*/, const char* const* /*options*/) {
  if (compiler == nullptr) return NVPTXCOMPILE_ERROR_INVALID_COMPILER_HANDLE;
  return compiler->errors.emplace(objection_to(compiler->image)).empty() ? NVPTXCOMPILE_SUCCESS
                                                                         : NVPTXCOMPILE_ERROR_COMPILATION_FAILURE;
}

nvPTXCompileResult nvPTXCompilerGetCompiledProgramSize(nvPTXCompilerHandle compiler, size_t* bytes) {
  return after_compiling(compiler, bytes, [&](text image, text /*errors*/) { *bytes = image.size() + 1; });
}

nvPTXCompileResult nvPTXCompilerGetCompiledProgram(nvPTXCompilerHandle compiler, void* out) {
  return after_compiling(compiler, out,
                         [&](text image, text /*errors*/) { std::memcpy(out, image.c_str(), image.size() + 1); });
}

nvPTXCompileResult nvPTXCompilerGetErrorLogSize(nvPTXCompilerHandle compiler, size_t* length) {
  return after_compiling(compiler, length, [&](text /*image*/, text errors) { *length = errors.size(); });
}

nvPTXCompileResult nvPTXCompilerGetErrorLog(nvPTXCompilerHandle compiler, char* log) {
  return after_compiling(compiler, log,
                         [&](text /*image*/, text errors) { std::memcpy(log, errors.c_str(), errors.size() + 1); });
}

nvPTXCompileResult nvPTXCompilerGetInfoLogSize(nvPTXCompilerHandle compiler, size_t* length) {
  return after_compiling(compiler, length, [&](text /*image*/, text /*errors*/) { *length = 0; });
}

nvPTXCompileResult nvPTXCompilerGetInfoLog(nvPTXCompilerHandle compiler, char* log) {
  return after_compiling(compiler, log, [&](text /*image*/, text /*errors*/) { *log = '\0'; });
}

const char* nvFatbinGetErrorString(nvFatbinResult result) {
  if (result == NVFATBIN_SUCCESS) return nullptr;
  if (result == NVFATBIN_ERROR_NULL_POINTER) return "an argument is null";
  return result == NVFATBIN_ERROR_EMPTY_INPUT ? "no image has been added" : "only Lockstep's own images can be packed";
}

nvFatbinResult nvFatbinVersion(unsigned* major, unsigned* minor) {
  return give_version(major, minor) ? NVFATBIN_SUCCESS : NVFATBIN_ERROR_NULL_POINTER;
}

nvFatbinResult nvFatbinCreate(nvFatbinHandle* binary, const char** /*options*/, size_t /*count*/) {
  if (binary != nullptr) *binary = new nvFatbin;
  return binary != nullptr ? NVFATBIN_SUCCESS : NVFATBIN_ERROR_NULL_POINTER;
}

nvFatbinResult nvFatbinDestroy(nvFatbinHandle* binary) {
  if (binary != nullptr) delete std::exchange(*binary, nullptr);
  return binary != nullptr ? NVFATBIN_SUCCESS : NVFATBIN_ERROR_NULL_POINTER;
}

nvFatbinResult nvFatbinAddCubin(nvFatbinHandle binary, const void* code, size_t bytes, const char* /*architecture*/,
                                const char* /*name*/) {
  if (binary == nullptr || code == nullptr) return NVFATBIN_ERROR_NULL_POINTER;
  const std::string image(static_cast<const char*>(code), bytes);
  if (!objection_to(image).empty()) return NVFATBIN_ERROR_INTERNAL;
  if (binary->image.empty()) binary->image = image + '\0';
  return NVFATBIN_SUCCESS;
}

nvFatbinResult nvFatbinAddPTX(nvFatbinHandle binary, const char* code, size_t bytes, const char* architecture,
                              const char* name, const char* /*options*/) {
  return nvFatbinAddCubin(binary, code, bytes, architecture, name);
}

nvFatbinResult nvFatbinSize(nvFatbinHandle binary, size_t* bytes) {
  return binary != nullptr && answer(bytes, binary->image.size()) == cudaSuccess ? NVFATBIN_SUCCESS
                                                                                 : NVFATBIN_ERROR_NULL_POINTER;
}

nvFatbinResult nvFatbinGet(nvFatbinHandle binary, void* image) {
  if (binary == nullptr || image == nullptr) return NVFATBIN_ERROR_NULL_POINTER;
  return binary->image.copy(static_cast<char*>(image), std::string::npos) != 0 ? NVFATBIN_SUCCESS
                                                                               : NVFATBIN_ERROR_EMPTY_INPUT;
}

char* __cu_demangle(const char* mangled, char* buffer, size_t* bytes, int* status) {
  char* const name = abi::__cxa_demangle(mangled, buffer, bytes, status);
  if (name != nullptr && name != buffer) offer(bytes, std::strlen(name) + 1);
  return name;
}

}  // extern "C"
