// The type of a pointer to each of the driver's calls, as cuGetProcAddress gives it.
#pragma once

#include <lockstep/cpu/api/driver.h>

// NOLINTBEGIN(modernize-use-using)

#define LOCKSTEP_DRIVER_CALL(since, name, ...) typedef CUresult (*PFN_##name##_v##since)(__VA_ARGS__)
#define LOCKSTEP_DRIVER_CALL_TWICE(since, name, suffix, ...) typedef CUresult (*PFN_##name##_v##since)(__VA_ARGS__)
#define LOCKSTEP_LACKING_DRIVER_CALL LOCKSTEP_DRIVER_CALL_TWICE
#include <lockstep/cpu/api/driver/calls.inc>
#include <lockstep/cpu/api/driver/lacking_calls.inc>
#undef LOCKSTEP_DRIVER_CALL
#undef LOCKSTEP_DRIVER_CALL_TWICE
#undef LOCKSTEP_LACKING_DRIVER_CALL

// NOLINTEND(modernize-use-using)
