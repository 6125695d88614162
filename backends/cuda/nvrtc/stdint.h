// For NVRTC, which has no standard library. The types are those that the toolkit's own headers declare for it.
#pragma once

#define LOCKSTEP_INTEGERS(bits, type)         \
  using int##bits##_t = signed type;          \
  using uint##bits##_t = unsigned type;       \
  using int_least##bits##_t = signed type;    \
  using uint_least##bits##_t = unsigned type; \
  using int_fast##bits##_t = signed type;     \
  using uint_fast##bits##_t = unsigned type;  \
  namespace std {                             \
  using ::int##bits##_t;                      \
  using ::uint##bits##_t;                     \
  using ::int_least##bits##_t;                \
  using ::uint_least##bits##_t;               \
  using ::int_fast##bits##_t;                 \
  using ::uint_fast##bits##_t;                \
  }
LOCKSTEP_INTEGERS(8, char)
LOCKSTEP_INTEGERS(16, short)
LOCKSTEP_INTEGERS(32, int)
LOCKSTEP_INTEGERS(64, long long)
#undef LOCKSTEP_INTEGERS

using intptr_t = long long;
using uintptr_t = unsigned long long;
using intmax_t = long long;
using uintmax_t = unsigned long long;

namespace std {
using ::intmax_t;
using ::intptr_t;
using ::uintmax_t;
using ::uintptr_t;
}  // namespace std

// libcu++ defines these too, and would warn of others that came first.
#if __cplusplus >= 201703L && __has_include(<cuda/std/cstdint>)
#include <cuda/std/cstdint>
#else
#define INT8_MAX 127
#define INT8_MIN (-INT8_MAX - 1)
#define UINT8_MAX 255
#define INT16_MAX 32767
#define INT16_MIN (-INT16_MAX - 1)
#define UINT16_MAX 65535
#define INT32_MAX 2147483647
#define INT32_MIN (-INT32_MAX - 1)
#define UINT32_MAX 4294967295U
#define INT64_MAX 9223372036854775807LL
#define INT64_MIN (-INT64_MAX - 1)
#define UINT64_MAX 18446744073709551615ULL
#define INTPTR_MAX INT64_MAX
#define INTPTR_MIN INT64_MIN
#define UINTPTR_MAX UINT64_MAX
#define INTMAX_MAX INT64_MAX
#define INTMAX_MIN INT64_MIN
#define UINTMAX_MAX UINT64_MAX
#define PTRDIFF_MAX INT64_MAX
#define PTRDIFF_MIN INT64_MIN
#define SIZE_MAX UINT64_MAX
#define INT8_C(value) value
#define UINT8_C(value) value
#define INT16_C(value) value
#define UINT16_C(value) value
#define INT32_C(value) value
#define UINT32_C(value) value##U
#define INT64_C(value) value##LL
#define UINT64_C(value) value##ULL
#define INTMAX_C(value) value##LL
#define UINTMAX_C(value) value##ULL
#endif
