// nvPTXCompiler and nvFatbin, through which programs pass what NVRTC gave them. They take Lockstep's images only.
#pragma once

#include <stddef.h>

#include <lockstep/cpu/api/declare.h>

// NOLINTBEGIN(modernize-use-using)

typedef struct nvPTXCompiler* nvPTXCompilerHandle;
typedef struct nvFatbin* nvFatbinHandle;

typedef enum {
  NVPTXCOMPILE_SUCCESS,
  NVPTXCOMPILE_ERROR_INVALID_COMPILER_HANDLE,
  NVPTXCOMPILE_ERROR_INVALID_INPUT,
  NVPTXCOMPILE_ERROR_COMPILATION_FAILURE,
  NVPTXCOMPILE_ERROR_INTERNAL,
  NVPTXCOMPILE_ERROR_OUT_OF_MEMORY,
  NVPTXCOMPILE_ERROR_COMPILER_INVOCATION_INCOMPLETE,
  NVPTXCOMPILE_ERROR_UNSUPPORTED_PTX_VERSION,
  NVPTXCOMPILE_ERROR_UNSUPPORTED_DEVSIDE_SYNC,
  NVPTXCOMPILE_ERROR_CANCELLED,
} nvPTXCompileResult;

typedef enum {
  NVFATBIN_SUCCESS,
  NVFATBIN_ERROR_INTERNAL,
  NVFATBIN_ERROR_ELF_ARCH_MISMATCH,
  NVFATBIN_ERROR_ELF_SIZE_MISMATCH,
  NVFATBIN_ERROR_MISSING_PTX_VERSION,
  NVFATBIN_ERROR_NULL_POINTER,
  NVFATBIN_ERROR_COMPRESSION_FAILED,
  NVFATBIN_ERROR_COMPRESSED_SIZE_EXCEEDED,
  NVFATBIN_ERROR_UNRECOGNIZED_OPTION,
  NVFATBIN_ERROR_INVALID_ARCH,
  NVFATBIN_ERROR_INVALID_NVVM,
  NVFATBIN_ERROR_EMPTY_INPUT,
  NVFATBIN_ERROR_MISSING_PTX_ARCH,
  NVFATBIN_ERROR_PTX_ARCH_MISMATCH,
  NVFATBIN_ERROR_MISSING_FATBIN,
  NVFATBIN_ERROR_INVALID_INDEX,
  NVFATBIN_ERROR_IDENTIFIER_REUSE,
  NVFATBIN_ERROR_INTERNAL_PTX_OPTION,
} nvFatbinResult;

// NOLINTEND(modernize-use-using)

#define LOCKSTEP_TOOL(name, ...) LOCKSTEP_CALL_AS(nvPTXCompileResult, nvPTXCompiler##name, __VA_ARGS__)
LOCKSTEP_TOOL(GetVersion, unsigned* major, unsigned* minor);
LOCKSTEP_TOOL(Create, nvPTXCompilerHandle* compiler, size_t bytes, const char* code);
LOCKSTEP_TOOL(Destroy, nvPTXCompilerHandle* compiler);
LOCKSTEP_TOOL(Compile, nvPTXCompilerHandle compiler, int count, const char* const* options);
LOCKSTEP_TOOL(GetCompiledProgramSize, nvPTXCompilerHandle compiler, size_t* bytes);
LOCKSTEP_TOOL(GetCompiledProgram, nvPTXCompilerHandle compiler, void* image);
LOCKSTEP_TOOL(GetErrorLogSize, nvPTXCompilerHandle compiler, size_t* length);
LOCKSTEP_TOOL(GetErrorLog, nvPTXCompilerHandle compiler, char* log);
LOCKSTEP_TOOL(GetInfoLogSize, nvPTXCompilerHandle compiler, size_t* length);
LOCKSTEP_TOOL(GetInfoLog, nvPTXCompilerHandle compiler, char* log);
#undef LOCKSTEP_TOOL

#define LOCKSTEP_TOOL(name, ...) LOCKSTEP_CALL_AS(nvFatbinResult, nvFatbin##name, __VA_ARGS__)
LOCKSTEP_CALL_AS(const char*, nvFatbinGetErrorString, nvFatbinResult result);
LOCKSTEP_TOOL(Version, unsigned* major, unsigned* minor);
LOCKSTEP_TOOL(Create, nvFatbinHandle* binary, const char** options, size_t count);
LOCKSTEP_TOOL(Destroy, nvFatbinHandle* binary);
LOCKSTEP_TOOL(AddPTX, nvFatbinHandle binary, const char* code, size_t bytes, const char* architecture, const char* name,
              const char* options);
LOCKSTEP_TOOL(AddCubin, nvFatbinHandle binary, const void* code, size_t bytes, const char* architecture,
              const char* name);
LOCKSTEP_TOOL(Size, nvFatbinHandle binary, size_t* bytes);
LOCKSTEP_TOOL(Get, nvFatbinHandle binary, void* image);
#undef LOCKSTEP_TOOL

#define LOCKSTEP_FEATURE "fat binaries that are linked later"
#define LOCKSTEP_TOOL(name, ...) \
  LOCKSTEP_LACKING_CALL_AS(nvFatbinResult, NVFATBIN_ERROR_INTERNAL, #name, name, "", __VA_ARGS__)
LOCKSTEP_TOOL(nvFatbinAddLTOIR, nvFatbinHandle binary, const void* code, size_t bytes, const char* architecture,
              const char* name, const char* options);
LOCKSTEP_TOOL(nvFatbinAddIndex, nvFatbinHandle binary, const void* code, size_t bytes, const char* name);
LOCKSTEP_TOOL(nvFatbinAddReloc, nvFatbinHandle binary, const void* code, size_t bytes);
#undef LOCKSTEP_TOOL
#undef LOCKSTEP_FEATURE

/// Of <nv_decode.h>. It is as C++'s `__cxa_demangle`, but `bytes` becomes just enough for the name.
LOCKSTEP_CALL_AS(char*, __cu_demangle, const char* mangled, char* buffer, size_t* bytes, int* status);
