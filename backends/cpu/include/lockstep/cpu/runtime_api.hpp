// The CUDA runtime API, on the CPU. Its functions are in the inline namespace `lockstep_cpu`, which keeps them apart
// from the real runtime's: one program may hold both.
#pragma once

// Programs test these to learn which of CUDA's headers they have included.
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__

#include <lockstep/cpu/api/copy.hpp>
#include <lockstep/cpu/api/device.hpp>
#include <lockstep/cpu/api/error.hpp>
#include <lockstep/cpu/api/event.hpp>
#include <lockstep/cpu/api/function.hpp>
#include <lockstep/cpu/api/graphs.hpp>
#include <lockstep/cpu/api/library_types.hpp>
#include <lockstep/cpu/api/managed.hpp>
#include <lockstep/cpu/api/memory.hpp>
#include <lockstep/cpu/api/pool.hpp>
#include <lockstep/cpu/api/stream.hpp>
#include <lockstep/cpu/api/symbol.hpp>
#include <lockstep/cpu/api/textures.hpp>
#include <lockstep/cpu/api/unsupported_calls.hpp>
#include <lockstep/cpu/qualifiers.hpp>
#include <lockstep/cpu/unsupported.hpp>
#include <lockstep/cpu/vector_types.hpp>
