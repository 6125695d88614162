// CUDA's vector types. They are global, as CUDA's are, so that a function has one mangled name on both backends.
#pragma once

#include <lockstep/cpu/qualifiers.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN
#define LOCKSTEP_DETAIL_VECTOR_TYPES

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types

#define LOCKSTEP_VECTOR4(name, T, alignment) \
  struct alignas(alignment) name {           \
    T x, y, z, w;                            \
  };                                         \
  inline name make_##name(T x, T y, T z, T w) { return {x, y, z, w}; }

/// Vectors of two and of four are aligned to their size, but to no more than 16 bytes.
#define LOCKSTEP_VECTORS(name, T)                                    \
  struct name##1 { T x; };                                           \
  struct alignas(2 * sizeof(T)) name##2 { T x, y; };                 \
  struct name##3 { T x, y, z; };                                     \
  inline name##1 make_##name##1(T x) { return {x}; }                 \
  inline name##2 make_##name##2(T x, T y) { return {x, y}; }         \
  inline name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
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

struct dim3 {
  unsigned x, y, z;

  constexpr dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1) : x(vx), y(vy), z(vz) {}
  constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  constexpr operator uint3() const { return uint3{x, y, z}; }
};

LOCKSTEP_BOTH_SIDES_END
