// What lockstep-cc puts before a CUDA source.
#pragma once

#ifdef LOCKSTEP_CHECK
#include <lockstep/cpu/checked_source.hpp>
#endif

#include <cuda_runtime.h>

#include <lockstep/cpu/stub.hpp>

// nvcc's macros come last, and compiler/driver/nvcc_macros.cpp hides them from the libraries included later.
#ifdef LOCKSTEP_AS_NVCC

#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 88
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1
#define __CUDA_ARCH_LIST__ LOCKSTEP_AS_NVCC

#ifdef LOCKSTEP_RELOCATABLE
#define __CUDACC_RDC__ 1
#endif

#ifdef LOCKSTEP_DEVICE_PASS
#define __CUDA_ARCH__ LOCKSTEP_AS_NVCC
#endif

// For a copy of Eigen that is included by a relative path, which no wrapper can come before.
#ifndef EIGEN_NO_CUDA
#define EIGEN_NO_CUDA
#endif

#endif
