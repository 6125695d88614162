// The CUDA language and runtime: a CUDA compiler's, which may be Lockstep's, or else host loops.
#pragma once

#ifdef __CUDACC__
#include <lockstep/cuda/launch.hpp>
#else
#include <lockstep/cpu/host_loops/launch.hpp>
#endif
