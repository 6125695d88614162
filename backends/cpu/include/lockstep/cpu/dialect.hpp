// What a CUDA source sees without including anything. Compiles as C++11 and later when it is a system header.
#pragma once

#define LOCKSTEP_DETAIL_DIALECT

#ifdef __CUDA__
#include <lockstep/cpu/compiled/c_library.hpp>
#else
#include <lockstep/cpu/host_loops/c_library.hpp>
#include <lockstep/cpu/host_loops/qualifiers.hpp>
#endif

#include <lockstep/cpu/qualifiers.h>
#include <lockstep/cpu/runtime_api.h>
#include <lockstep/cpu/vector_types.h>
#include <lockstep/cpu/address_spaces.hpp>
#include <lockstep/cpu/api/kernel_calls.hpp>
#include <lockstep/cpu/api/overloads.hpp>
#include <lockstep/cpu/arithmetic.hpp>
#include <lockstep/cpu/atomic.hpp>
#include <lockstep/cpu/atomic_builtins.hpp>
#include <lockstep/cpu/barrier.hpp>
#include <lockstep/cpu/steps.hpp>
#include <lockstep/cpu/textures.hpp>
#include <lockstep/cpu/warp.hpp>
