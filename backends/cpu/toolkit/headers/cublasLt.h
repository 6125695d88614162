#pragma once

#include <cublas_api.h>

#include <lockstep/cpu/cublas/lt_calls.h>
