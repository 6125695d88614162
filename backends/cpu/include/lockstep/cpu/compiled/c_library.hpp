// The parts of the C library that kernels may call, and the headers that nvcc includes unasked.
#pragma once

#include <stddef.h>

#include <lockstep/cpu/qualifiers.h>

// These come before the library's own, so that `std::` has them too.
extern "C" {
__device__ int printf(const char* format, ...);
__device__ void* malloc(size_t bytes) noexcept;
__device__ void free(void* memory) noexcept;
[[noreturn]] __device__ void __assert_fail(const char* expression, const char* file, unsigned line,
                                           const char* function) noexcept;
__device__ long clock() noexcept;
__device__ void* memcpy(void* to, const void* from, size_t bytes) noexcept;
__device__ void* memset(void* to, int value, size_t bytes) noexcept;
__device__ int abs(int x) noexcept;
__device__ long labs(long x) noexcept;
__device__ long long llabs(long long x) noexcept;
}

namespace std {
__device__ inline long abs(long x) { return __builtin_labs(x); }
__device__ inline long long abs(long long x) { return __builtin_llabs(x); }
}  // namespace std

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <limits>
#include <new>
#include <type_traits>
#include <utility>
// <cmath> includes this, whose functions are not for the device.
#include <bits/stl_algobase.h>

LOCKSTEP_BOTH_SIDES_BEGIN
#include <math.h>
LOCKSTEP_BOTH_SIDES_END
