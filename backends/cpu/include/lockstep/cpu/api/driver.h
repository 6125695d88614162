// The driver API.
#pragma once

#include <stdlib.h>

#include <lockstep/cpu/api/declare.h>
#include <lockstep/cpu/api/driver/array_types.h>
#include <lockstep/cpu/api/driver/call_types.h>
#include <lockstep/cpu/api/driver/graph_types.h>
#include <lockstep/cpu/api/driver/rare_types.h>
#include <lockstep/cpu/api/driver/sharing_types.h>
#include <lockstep/cpu/api/driver/symbols.h>

#define CUDA_VERSION 13000

#define LOCKSTEP_DRIVER_CALL(since, name, ...) LOCKSTEP_CALL_AS(CUresult, name, __VA_ARGS__)
#define LOCKSTEP_DRIVER_CALL_TWICE(since, name, suffix, ...) \
  LOCKSTEP_DECLARE_TWICE(CUresult, name, suffix, (__VA_ARGS__))
#define LOCKSTEP_LACKING_DRIVER_CALL(since, name, suffix, ...) \
  LOCKSTEP_LACKING_CALL_AS(CUresult, CUDA_ERROR_NOT_SUPPORTED, #name, name, suffix, __VA_ARGS__)
#include <lockstep/cpu/api/driver/calls.inc>
#include <lockstep/cpu/api/driver/lacking_calls.inc>
#undef LOCKSTEP_DRIVER_CALL
#undef LOCKSTEP_DRIVER_CALL_TWICE
#undef LOCKSTEP_LACKING_DRIVER_CALL

#ifdef __cplusplus
extern "C++" {
inline namespace lockstep_cpu {

/// The form that CUDA had up to version 12.
inline CUresult cuCtxCreate(CUcontext* context, unsigned flags, CUdevice device) {
  return ::cuCtxCreate(context, nullptr, flags, device);
}

}  // namespace lockstep_cpu
}
#endif
