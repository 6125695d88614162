// The names that <cublas_v2.h> gives to the symbols with "_v2".
#pragma once

#include <lockstep/cpu/cublas/calls.h>

#define cublasCreate cublasCreate_v2
#define cublasDestroy cublasDestroy_v2
#define cublasGetVersion cublasGetVersion_v2
#define cublasSetWorkspace cublasSetWorkspace_v2
#define cublasSetStream cublasSetStream_v2
#define cublasGetStream cublasGetStream_v2
#define cublasSetPointerMode cublasSetPointerMode_v2
#define cublasGetPointerMode cublasGetPointerMode_v2

#ifdef __cplusplus
extern "C" {
#endif

#define LOCKSTEP_V1(...)
#define LOCKSTEP_V2(name, W, routine, type, ...) \
  cublasStatus_t name##W(cublasHandle_t handle, __VA_ARGS__) __asm__(LOCKSTEP_PREFIX_OF_SYMBOLS #name "_v2" #W);
LOCKSTEP_BLAS_ROUTINES(LOCKSTEP_V1, LOCKSTEP_V2)
#undef LOCKSTEP_V1
#undef LOCKSTEP_V2

#ifdef __cplusplus
}
#endif
