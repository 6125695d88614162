// Every header that declares calls of cuBLAS.
#pragma once

#include <lockstep/cpu/cublas/lacking_calls.h>
#include <lockstep/cpu/cublas/lt_calls.h>
