// There is no profiler to start or stop.
#pragma once

#include <lockstep/cpu/runtime_api.hpp>

inline namespace lockstep_cpu {

inline cudaError_t cudaProfilerStart() { return cudaSuccess; }
inline cudaError_t cudaProfilerStop() { return cudaSuccess; }

}  // namespace lockstep_cpu
