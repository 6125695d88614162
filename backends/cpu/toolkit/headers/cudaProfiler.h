#pragma once

#include <lockstep/cpu/api/driver_profiler.h>
