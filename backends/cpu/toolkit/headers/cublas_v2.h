#pragma once

#define CUBLAS_V2_H_

#include <cublas_api.h>
#include <cuda_runtime.h>

#include <lockstep/cpu/cublas/short_names.h>
