// What a CUDA source sees without including anything. Compiles as C++11 and later when it is a system header.
#pragma once

#ifdef __CUDA__
#include <lockstep/cpu/compiled/c_library.hpp>
#else
#include <lockstep/cpu/host_loops/c_library.hpp>
#endif

#include <lockstep/cpu/address_spaces.hpp>
#include <lockstep/cpu/api/overloads.hpp>
#include <lockstep/cpu/arithmetic.hpp>
#include <lockstep/cpu/atomic.hpp>
#include <lockstep/cpu/atomic_builtins.hpp>
#include <lockstep/cpu/barrier.hpp>
#include <lockstep/cpu/qualifiers.hpp>
#include <lockstep/cpu/runtime_api.hpp>
#include <lockstep/cpu/steps.hpp>
#include <lockstep/cpu/vector_types.hpp>
#include <lockstep/cpu/warp.hpp>
