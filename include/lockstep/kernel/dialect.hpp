// The CUDA language and runtime: nvcc's own, or Lockstep's for any other compiler.
#pragma once

#ifdef __CUDACC__
#include <lockstep/cuda/launch.hpp>
#else
#include <lockstep/cpu/launch.hpp>
#endif
