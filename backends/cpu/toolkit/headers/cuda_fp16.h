#pragma once

#if defined(__cplusplus) && __cplusplus < 201703L  // For the nested namespaces.
#pragma GCC system_header
#endif

#ifdef __cplusplus
extern "C++" {
#include <lockstep/cpu/arithmetic/half.hpp>
}
#else
typedef struct __attribute__((aligned(2))) {
  unsigned short x;
} __half_raw;

typedef struct __attribute__((aligned(4))) {
  unsigned short x, y;
} __half2_raw;
#endif
