// There is no profiler to start or stop.
#pragma once

#include <lockstep/cpu/runtime_types.h>

LOCKSTEP_CALL(cudaProfilerStart, void);
LOCKSTEP_CALL(cudaProfilerStop, void);
