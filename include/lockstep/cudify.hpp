// The launch and error-check macros that OpenFPM's, SP1's and NVIDIA's older programs are written with.
// For kernel sources, on both backends. See docs/cudify.md.
#pragma once

#if __cplusplus < 202002L
#error "<lockstep/cudify.hpp> needs -std=c++20"
#endif

// Thrust's default system needs nvcc.
#if !defined(__CUDACC__) && !defined(THRUST_DEVICE_SYSTEM)
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_OMP
#endif

#include <lockstep/cudify/checks.hpp>
#include <lockstep/cudify/launch.hpp>
#include <lockstep/cudify/names.hpp>
#include <lockstep/cudify/unwrap.hpp>
