#pragma once

#include <lockstep/cpu/api/profiler.h>
#include <lockstep/cpu/runtime_api.h>
