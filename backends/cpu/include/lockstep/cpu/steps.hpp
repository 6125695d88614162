// The indices, and the steps at which a kernel meets the runtime. All else in these headers is written once over them.
#pragma once

#ifdef __CUDA__
#include <lockstep/cpu/compiled/steps.hpp>
#else
#include <lockstep/cpu/host_loops/atomic_steps.hpp>
#include <lockstep/cpu/host_loops/steps.hpp>
#endif
