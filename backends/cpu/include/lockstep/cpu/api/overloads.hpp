// What <cuda_runtime.h> adds for C++. Calls in these headers start with `::`, as an overload hides the C function.
#pragma once

#include <utility>

#include <lockstep/cpu/runtime_api.h>
#include <lockstep/cpu/api/channel_overloads.hpp>
#include <lockstep/cpu/api/graph_overloads.hpp>
#include <lockstep/cpu/api/kernel_overloads.hpp>
#include <lockstep/cpu/api/memory_overloads.hpp>
#include <lockstep/cpu/api/symbol_overloads.hpp>

#define __CUDA_RUNTIME_H__

LOCKSTEP_BOTH_SIDES_BEGIN

inline namespace lockstep_cpu {

inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
  return ::cudaEventCreateWithFlags(event, flags);
}

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
