// CUDA's vector types. They are global, as CUDA's are, so that a function has one mangled name on both backends.
#pragma once

#include <lockstep/cpu/api/declare.h>
#include <lockstep/cpu/qualifiers.h>

// NOLINTBEGIN(modernize-use-using)

#define LOCKSTEP_DETAIL_VECTOR_TYPES

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types

#define LOCKSTEP_VECTOR(name, T, alignment, parameters, ...) \
  typedef struct __attribute__((aligned(alignment))) name {  \
    T __VA_ARGS__;                                           \
  } name;                                                    \
  LOCKSTEP_HELPER name make_##name parameters {              \
    const name made = {__VA_ARGS__};                         \
    return made;                                             \
  }

#define LOCKSTEP_VECTOR4(name, T, alignment) LOCKSTEP_VECTOR(name, T, alignment, (T x, T y, T z, T w), x, y, z, w)

/// Vectors of two and of four are aligned to their size, but to no more than 16 bytes.
#define LOCKSTEP_VECTORS(name, T)                                  \
  LOCKSTEP_VECTOR(name##1, T, sizeof(T), (T x), x)                 \
  LOCKSTEP_VECTOR(name##2, T, 2 * sizeof(T), (T x, T y), x, y)     \
  LOCKSTEP_VECTOR(name##3, T, sizeof(T), (T x, T y, T z), x, y, z) \
  LOCKSTEP_VECTOR4(name##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16)

#define LOCKSTEP_WIDE_VECTORS(name, T)   \
  LOCKSTEP_VECTORS(name, T)              \
  LOCKSTEP_VECTOR4(name##4##_16a, T, 16) \
  LOCKSTEP_VECTOR4(name##4##_32a, T, 32)

// NOLINTEND(bugprone-macro-parentheses)

LOCKSTEP_VECTORS(char, signed char)
LOCKSTEP_VECTORS(uchar, unsigned char)
LOCKSTEP_VECTORS(short, short)
LOCKSTEP_VECTORS(ushort, unsigned short)
LOCKSTEP_VECTORS(int, int)
LOCKSTEP_VECTORS(uint, unsigned)
LOCKSTEP_VECTORS(float, float)
LOCKSTEP_WIDE_VECTORS(long, long)
LOCKSTEP_WIDE_VECTORS(ulong, unsigned long)
LOCKSTEP_WIDE_VECTORS(longlong, long long)
LOCKSTEP_WIDE_VECTORS(ulonglong, unsigned long long)
LOCKSTEP_WIDE_VECTORS(double, double)

#undef LOCKSTEP_WIDE_VECTORS
#undef LOCKSTEP_VECTORS
#undef LOCKSTEP_VECTOR4
#undef LOCKSTEP_VECTOR

typedef struct dim3 {
  unsigned x, y, z;

#ifdef __cplusplus
  __host__ __device__ constexpr dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1) : x(vx), y(vy), z(vz) {}
  __host__ __device__ constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  __host__ __device__ constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;

// NOLINTEND(modernize-use-using)
