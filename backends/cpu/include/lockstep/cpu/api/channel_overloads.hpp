// The format of an array's elements, from their type or their kind.
#pragma once

#include <lockstep/cpu/api/arrays.h>
#include <lockstep/cpu/vector_types.h>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep {
namespace detail {
namespace cpu {

inline cudaChannelFormatDesc channels(int count, int bits, cudaChannelFormatKind kind) {
  return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0, kind};
}

}  // namespace cpu
}  // namespace detail
}  // namespace lockstep

inline namespace lockstep_cpu {

template <class T>
cudaChannelFormatDesc cudaCreateChannelDesc() {
  return {0, 0, 0, 0, cudaChannelFormatKindNone};
}

template <cudaChannelFormatKind Kind>
cudaChannelFormatDesc cudaCreateChannelDesc() {
  return {0, 0, 0, 0, cudaChannelFormatKindNone};
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types

#define LOCKSTEP_FORMAT(argument, count, bits, kind)                                  \
  template <>                                                                         \
  inline cudaChannelFormatDesc cudaCreateChannelDesc<argument>() {                    \
    return lockstep::detail::cpu::channels(count, bits, cudaChannelFormatKind##kind); \
  }

#define LOCKSTEP_TYPES(T, name, kind)              \
  LOCKSTEP_FORMAT(T, 1, 8 * sizeof(T), kind)       \
  LOCKSTEP_FORMAT(name##1, 1, 8 * sizeof(T), kind) \
  LOCKSTEP_FORMAT(name##2, 2, 8 * sizeof(T), kind) \
  LOCKSTEP_FORMAT(name##4, 4, 8 * sizeof(T), kind)

#define LOCKSTEP_KIND(kind, count, bits) LOCKSTEP_FORMAT(cudaChannelFormatKind##kind, count, bits, kind)

// NOLINTEND(bugprone-macro-parentheses)

LOCKSTEP_FORMAT(char, 1, 8, Signed)
LOCKSTEP_TYPES(signed char, char, Signed)
LOCKSTEP_TYPES(unsigned char, uchar, Unsigned)
LOCKSTEP_TYPES(short, short, Signed)
LOCKSTEP_TYPES(unsigned short, ushort, Unsigned)
LOCKSTEP_TYPES(int, int, Signed)
LOCKSTEP_TYPES(unsigned, uint, Unsigned)
LOCKSTEP_TYPES(float, float, Float)

LOCKSTEP_KIND(SignedNormalized8X1, 1, 8)
LOCKSTEP_KIND(SignedNormalized8X2, 2, 8)
LOCKSTEP_KIND(SignedNormalized8X4, 4, 8)
LOCKSTEP_KIND(SignedNormalized16X1, 1, 16)
LOCKSTEP_KIND(SignedNormalized16X2, 2, 16)
LOCKSTEP_KIND(SignedNormalized16X4, 4, 16)
LOCKSTEP_KIND(UnsignedNormalized8X1, 1, 8)
LOCKSTEP_KIND(UnsignedNormalized8X2, 2, 8)
LOCKSTEP_KIND(UnsignedNormalized8X4, 4, 8)
LOCKSTEP_KIND(UnsignedNormalized16X1, 1, 16)
LOCKSTEP_KIND(UnsignedNormalized16X2, 2, 16)
LOCKSTEP_KIND(UnsignedNormalized16X4, 4, 16)
LOCKSTEP_KIND(NV12, 3, 8)
LOCKSTEP_KIND(UnsignedBlockCompressed1, 4, 8)
LOCKSTEP_KIND(UnsignedBlockCompressed1SRGB, 4, 8)
LOCKSTEP_KIND(UnsignedBlockCompressed2, 4, 8)
LOCKSTEP_KIND(UnsignedBlockCompressed2SRGB, 4, 8)
LOCKSTEP_KIND(UnsignedBlockCompressed3, 4, 8)
LOCKSTEP_KIND(UnsignedBlockCompressed3SRGB, 4, 8)
LOCKSTEP_KIND(UnsignedBlockCompressed7, 4, 8)
LOCKSTEP_KIND(UnsignedBlockCompressed7SRGB, 4, 8)
LOCKSTEP_KIND(SignedBlockCompressed4, 1, 8)
LOCKSTEP_KIND(UnsignedBlockCompressed4, 1, 8)
LOCKSTEP_KIND(SignedBlockCompressed5, 2, 8)
LOCKSTEP_KIND(UnsignedBlockCompressed5, 2, 8)
LOCKSTEP_KIND(SignedBlockCompressed6H, 3, 16)
LOCKSTEP_KIND(UnsignedBlockCompressed6H, 3, 16)

#undef LOCKSTEP_KIND
#undef LOCKSTEP_TYPES
#undef LOCKSTEP_FORMAT

template <>
inline cudaChannelFormatDesc cudaCreateChannelDesc<cudaChannelFormatKindUnsignedNormalized1010102>() {
  return {10, 10, 10, 2, cudaChannelFormatKindUnsignedNormalized1010102};
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() { return {16, 0, 0, 0, cudaChannelFormatKindFloat}; }
inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() { return {16, 0, 0, 0, cudaChannelFormatKindFloat}; }
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() { return {16, 16, 0, 0, cudaChannelFormatKindFloat}; }
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() { return {16, 16, 16, 16, cudaChannelFormatKindFloat}; }
inline cudaChannelFormatDesc cudaCreateChannelDescNV12() { return {8, 8, 8, 0, cudaChannelFormatKindNV12}; }

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
