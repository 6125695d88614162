/* <lockstep/status.h> under the names that SP1's sources and its Rust bindings use. This header is C99. */
#ifndef LOCKSTEP_CUDIFY_SP1_STATUS_H
#define LOCKSTEP_CUDIFY_SP1_STATUS_H

#include <lockstep/status.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef lockstep_status rustCudaError_t; /* NOLINT(modernize-use-using) */

#pragma GCC visibility push(default)
extern const rustCudaError_t CUDA_SUCCESS_CSL;
extern const rustCudaError_t CUDA_OUT_OF_MEMORY;
extern const rustCudaError_t CUDA_ERROR_NOT_READY_SLOP;
#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
