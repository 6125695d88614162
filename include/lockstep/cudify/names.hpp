// What else programs expect beside the macros.
#pragma once

#include <cassert>

#include <lockstep/kernel/dialect.hpp>

#include <cub/block/block_scan.cuh>

#define CUDA_BACKEND_CUDA 1
#define CUDA_BACKEND_OPENMP 4

#if defined(__CUDACC__) && !defined(__LOCKSTEP_CC__)
#define CUDA_ON_BACKEND CUDA_BACKEND_CUDA
#else
#define CUDA_ON_BACKEND CUDA_BACKEND_OPENMP
#endif

#define GPU_HOST_DEVICE __host__ __device__

/// Every lane of the warp that has not returned must reach it.
#define __EMUSYNC __syncwarp()

inline constexpr int default_kernel_wg_threads_ = 1024;

/// Neither backend needs setting up.
inline void init_wrappers() {}
