// The CUDA runtime API, on the CPU: what <cuda_runtime_api.h> gives to C and to C++.
#pragma once

// Programs test these to learn which of CUDA's headers they have included.
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__

#include <limits.h>

#include <lockstep/cpu/api/arrays.h>
#include <lockstep/cpu/api/code_libraries.h>
#include <lockstep/cpu/api/copy.h>
#include <lockstep/cpu/api/device.h>
#include <lockstep/cpu/api/error.h>
#include <lockstep/cpu/api/event.h>
#include <lockstep/cpu/api/function.h>
#include <lockstep/cpu/api/graphs.h>
#include <lockstep/cpu/api/library_types.h>
#include <lockstep/cpu/api/managed.h>
#include <lockstep/cpu/api/memory.h>
#include <lockstep/cpu/api/notifications.h>
#include <lockstep/cpu/api/pool.h>
#include <lockstep/cpu/api/sharing.h>
#include <lockstep/cpu/api/stream.h>
#include <lockstep/cpu/api/symbol.h>
#include <lockstep/cpu/api/textures.h>
#include <lockstep/cpu/qualifiers.h>
#include <lockstep/cpu/vector_types.h>

#ifdef __cplusplus
extern "C++" {
#include <lockstep/cpu/api/former_calls.hpp>
}
#endif
