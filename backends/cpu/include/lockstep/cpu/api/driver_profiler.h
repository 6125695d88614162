// There is no profiler to start or stop.
#pragma once

#include <lockstep/cpu/api/driver.h>

LOCKSTEP_CALL_AS(CUresult, cuProfilerStart, void);
LOCKSTEP_CALL_AS(CUresult, cuProfilerStop, void);
