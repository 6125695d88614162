// The API without handles is lacking. The call with which any use of it begins fails.
#pragma once

#include <cublas_api.h>
#include <cuda_runtime.h>

#define cublasStatus cublasStatus_t
