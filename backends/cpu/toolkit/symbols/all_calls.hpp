// Every header that declares calls with api/declare.h.
#pragma once

#include <lockstep/cpu/api/driver.h>
#include <lockstep/cpu/api/driver_profiler.h>
#include <lockstep/cpu/api/image_tools.h>
#include <lockstep/cpu/api/nvml.h>
#include <lockstep/cpu/api/opengl.h>
#include <lockstep/cpu/api/profiler.h>
#include <lockstep/cpu/curand/host_api.h>
#include <lockstep/cpu/runtime_api.h>
