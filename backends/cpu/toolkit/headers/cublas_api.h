#pragma once

#include <driver_types.h>

#include <lockstep/cpu/cublas/calls.h>
#include <lockstep/cpu/cublas/lacking_calls.h>

#ifdef __cplusplus
extern "C++" {
#include <lockstep/cpu/cublas/former_calls.hpp>
}
#endif
