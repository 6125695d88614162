// Libraries of device code, and the ways from the runtime to the driver.
#pragma once

#include <lockstep/cpu/api/function.h>

// NOLINTBEGIN(modernize-use-using)

typedef struct CUlib_st* cudaLibrary_t;
typedef struct CUkern_st* cudaKernel_t;
typedef struct CUfunc_st* cudaFunction_t;

enum cudaJitOption {
  cudaJitMaxRegisters = 0,
  cudaJitThreadsPerBlock = 1,
  cudaJitWallTime = 2,
  cudaJitInfoLogBuffer = 3,
  cudaJitInfoLogBufferSizeBytes = 4,
  cudaJitErrorLogBuffer = 5,
  cudaJitErrorLogBufferSizeBytes = 6,
  cudaJitOptimizationLevel = 7,
  cudaJitFallbackStrategy = 10,
  cudaJitGenerateDebugInfo = 11,
  cudaJitLogVerbose = 12,
  cudaJitGenerateLineInfo = 13,
  cudaJitCacheMode = 14,
  cudaJitPositionIndependentCode = 30,
  cudaJitMinCtaPerSm = 31,
  cudaJitMaxThreadsPerBlock = 32,
  cudaJitOverrideDirectiveValues = 33,
};

enum cudaJit_CacheMode {
  cudaJitCacheOptionNone = 0,
  cudaJitCacheOptionCG = 1,
  cudaJitCacheOptionCA = 2,
};

enum cudaJit_Fallback {
  cudaPreferPtx = 0,
  cudaPreferBinary = 1,
};

enum cudaLibraryOption {
  cudaLibraryHostUniversalFunctionAndDataTable = 0,
  cudaLibraryBinaryIsPreserved = 1,
};

struct cudalibraryHostUniversalFunctionAndDataTable {
  void* functionTable;
  size_t functionWindowSize;
  void* dataTable;
  size_t dataWindowSize;
};

enum cudaGetDriverEntryPointFlags {
  cudaEnableDefault = 0,
  cudaEnableLegacyStream = 1,
  cudaEnablePerThreadDefaultStream = 2,
};

enum cudaDriverEntryPointQueryResult {
  cudaDriverEntryPointSuccess = 0,
  cudaDriverEntryPointSymbolNotFound = 1,
  cudaDriverEntryPointVersionNotSufficent = 2,
};

LOCKSTEP_CALL_PTSZ(cudaGetDriverEntryPoint, const char* name, void** function, unsigned long long flags,
                   enum cudaDriverEntryPointQueryResult* status LOCKSTEP_OR(nullptr));
LOCKSTEP_CALL_PTSZ(cudaGetDriverEntryPointByVersion, const char* name, void** function, unsigned version,
                   unsigned long long flags, enum cudaDriverEntryPointQueryResult* status LOCKSTEP_OR(nullptr));

LOCKSTEP_CALL(cudaLibraryLoadData, cudaLibrary_t* library, const void* code, enum cudaJitOption* jit_options,
              void** jit_values, unsigned jit_count, enum cudaLibraryOption* options, void** values, unsigned count);
LOCKSTEP_CALL(cudaLibraryLoadFromFile, cudaLibrary_t* library, const char* path, enum cudaJitOption* jit_options,
              void** jit_values, unsigned jit_count, enum cudaLibraryOption* options, void** values, unsigned count);
LOCKSTEP_CALL(cudaLibraryUnload, cudaLibrary_t library);
LOCKSTEP_CALL(cudaLibraryGetKernel, cudaKernel_t* kernel, cudaLibrary_t library, const char* name);
LOCKSTEP_CALL(cudaLibraryGetGlobal, void** memory, size_t* bytes, cudaLibrary_t library, const char* name);
LOCKSTEP_CALL(cudaLibraryGetManaged, void** memory, size_t* bytes, cudaLibrary_t library, const char* name);
LOCKSTEP_CALL(cudaLibraryGetKernelCount, unsigned* count, cudaLibrary_t library);
LOCKSTEP_CALL(cudaLibraryEnumerateKernels, cudaKernel_t* kernels, unsigned count, cudaLibrary_t library);

LOCKSTEP_CALL(cudaGetKernel, cudaKernel_t* handle, const void* kernel);
LOCKSTEP_CALL(cudaGetFuncBySymbol, cudaFunction_t* function, const void* kernel);
LOCKSTEP_CALL(cudaKernelSetAttributeForDevice, cudaKernel_t kernel, enum cudaFuncAttribute attribute, int value,
              int device);
LOCKSTEP_CALL(cudaFuncGetName, const char** name, const void* kernel);
LOCKSTEP_CALL(cudaFuncGetParamInfo, const void* kernel, size_t index, size_t* offset, size_t* bytes);

#define LOCKSTEP_FEATURE "the driver's tables"
LOCKSTEP_LACKING_CALL(cudaGetExportTable, const void** table, const cudaUUID_t* id);
LOCKSTEP_LACKING_CALL(cudaLibraryGetUnifiedFunction, void** function, cudaLibrary_t library, const char* name);
#undef LOCKSTEP_FEATURE

// NOLINTEND(modernize-use-using)
