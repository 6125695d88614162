// Integer and bit intrinsics. All are defined for every argument, and wrap where a signed result overflows.
#pragma once

#include <lockstep/cpu/qualifiers.h>

LOCKSTEP_BOTH_SIDES_BEGIN

inline namespace lockstep_cpu {

inline int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
inline int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }

inline unsigned short __nv_bswap16(unsigned short x) { return __builtin_bswap16(x); }
inline unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
inline unsigned long long __nv_bswap64(unsigned long long x) { return __builtin_bswap64(x); }

inline unsigned __brev(unsigned x) {
  x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
  x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
  return __builtin_bswap32((x & 0x0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f));
}

inline unsigned long long __brevll(unsigned long long x) {
  return static_cast<unsigned long long>(__brev(static_cast<unsigned>(x))) << 32 |
         __brev(static_cast<unsigned>(x >> 32));
}

/// The place of the `offset`th set bit, counted up or down from bit `base`; all ones if there is none.
inline unsigned __fns(unsigned mask, unsigned base, int offset) {
  const int step = offset < 0 ? -1 : 1;
  if (offset == 0) return base < 32 && (mask >> base & 1) != 0 ? base : ~0U;
  for (unsigned place = base; place < 32; place += step) {
    if ((mask >> place & 1) != 0) offset -= step;
    if (offset == 0) return place;
  }
  return ~0U;
}

inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return static_cast<unsigned>((static_cast<unsigned long long>(high) << 32 | low) >> (shift < 32 ? shift : 32));
}

inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_rc(low, high, shift < 32 ? 32 - shift : 0);
}

inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_rc(low, high, shift & 31);
}

inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_lc(low, high, shift & 31);
}

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  const unsigned long long bytes = static_cast<unsigned long long>(high) << 32 | low;
  unsigned chosen = 0;
  for (int i = 0; i < 4; ++i) chosen |= static_cast<unsigned>(bytes >> (selector >> 4 * i & 7) * 8 & 0xff) << 8 * i;
  return chosen;
}

inline unsigned __umul24(unsigned x, unsigned y) { return (x & 0xffffff) * (y & 0xffffff); }

inline int __mul24(int x, int y) {
  return static_cast<int>((((x & 0xffffffU) ^ 0x800000) - 0x800000) * (((y & 0xffffffU) ^ 0x800000) - 0x800000));
}

inline int __mulhi(int x, int y) { return static_cast<int>(static_cast<long long>(x) * y >> 32); }

inline unsigned __umulhi(unsigned x, unsigned y) {
  return static_cast<unsigned>(static_cast<unsigned long long>(x) * y >> 32);
}

inline long long __mul64hi(long long x, long long y) {
  return static_cast<long long>(static_cast<__int128_t>(x) * y >> 64);
}

inline unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  return static_cast<unsigned long long>(static_cast<__uint128_t>(x) * y >> 64);
}

inline unsigned __sad(int x, int y, unsigned sum) { return x < y ? sum + y - x : sum + x - y; }
inline unsigned __usad(unsigned x, unsigned y, unsigned sum) { return x < y ? sum + y - x : sum + x - y; }

// Averages that cannot overflow: rounded down, and with an `r` up.
inline int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
inline int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
inline unsigned __uhadd(unsigned x, unsigned y) { return (x & y) + ((x ^ y) >> 1); }
inline unsigned __urhadd(unsigned x, unsigned y) { return (x | y) - ((x ^ y) >> 1); }

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
