// Warp shuffles, votes, matches and reductions.
#pragma once

#include <type_traits>

#include <lockstep/cpu/steps.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

/// The types that CUDA's shuffles and matches take, after the promotions of a call.
template <class T>
using warp_value = typename std::enable_if<std::is_arithmetic<decltype(+T())>::value, decltype(+T())>::type;

template <class T>
unsigned long long to_bits(T value) {
  static_assert(sizeof(T) <= 8, "a warp exchanges at most 8 bytes at a time");
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  return bits;
}

/// `source` maps the caller's lane to the one that it reads. A lane that took no part reads as zero.
template <class T, class Source>
__attribute__((always_inline)) inline T shuffle(unsigned mask, T value, Source source) {
  const unsigned long long bits = step::shuffle(mask, to_bits(value), sizeof value, source(step::lane()));
  __builtin_memcpy(&value, &bits, sizeof value);
  return value;
}

/// The lane bits that tell one segment of `width` lanes from another.
inline unsigned segment_bits(int width) { return static_cast<unsigned>(32 - width) & 31; }

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

inline void __syncwarp(unsigned mask = 0xffffffff) { lockstep::detail::cpu::step::sync_warp(mask); }

inline unsigned __activemask(lockstep::detail::cpu::call_site site = {}) {
  return lockstep::detail::cpu::step::active_mask(site);
}

template <class T, class Value = lockstep::detail::cpu::warp_value<T>>
Value __shfl_sync(unsigned mask, T value, int source, int width = 32) {
  const unsigned segment = lockstep::detail::cpu::segment_bits(width);
  return lockstep::detail::cpu::shuffle<Value>(
      mask, value, [=](unsigned lane) { return (lane & segment) | (static_cast<unsigned>(source) & 31 & ~segment); });
}

template <class T, class Value = lockstep::detail::cpu::warp_value<T>>
Value __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32) {
  const unsigned segment = lockstep::detail::cpu::segment_bits(width);
  return lockstep::detail::cpu::shuffle<Value>(
      mask, value, [=](unsigned lane) { return (lane & ~segment) >= (delta & 31) ? lane - (delta & 31) : lane; });
}

template <class T, class Value = lockstep::detail::cpu::warp_value<T>>
Value __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = 32) {
  const unsigned within = ~lockstep::detail::cpu::segment_bits(width) & 31;
  return lockstep::detail::cpu::shuffle<Value>(
      mask, value, [=](unsigned lane) { return lane + (delta & 31) <= (lane | within) ? lane + (delta & 31) : lane; });
}

/// As on a GPU, a lane may read an earlier segment but not a later one.
template <class T, class Value = lockstep::detail::cpu::warp_value<T>>
Value __shfl_xor_sync(unsigned mask, T value, int lane_mask, int width = 32) {
  const unsigned within = ~lockstep::detail::cpu::segment_bits(width) & 31;
  return lockstep::detail::cpu::shuffle<Value>(mask, value, [=](unsigned lane) {
    const unsigned partner = lane ^ (static_cast<unsigned>(lane_mask) & 31);
    return partner <= (lane | within) ? partner : lane;
  });
}

inline unsigned __ballot_sync(unsigned mask, int predicate) {
  return lockstep::detail::cpu::step::ballot(mask, predicate != 0);
}

inline int __any_sync(unsigned mask, int predicate) { return __ballot_sync(mask, predicate) != 0 ? 1 : 0; }
inline int __all_sync(unsigned mask, int predicate) { return 1 - __any_sync(mask, predicate == 0 ? 1 : 0); }

template <class T, class Value = lockstep::detail::cpu::warp_value<T>>
unsigned __match_any_sync(unsigned mask, T value) {
  return lockstep::detail::cpu::step::match(mask, lockstep::detail::cpu::to_bits<Value>(value));
}

template <class T, class Value = lockstep::detail::cpu::warp_value<T>>
unsigned __match_all_sync(unsigned mask, T value, int* all_same) {
  const unsigned same = __match_any_sync(mask, value);
  *all_same = same == __ballot_sync(mask, 1) ? 1 : 0;
  return *all_same != 0 ? same : 0;
}

inline int __uni_sync(unsigned mask, int predicate) {
  int all_same = 0;
  __match_all_sync(mask, predicate != 0, &all_same);
  return all_same;
}

#define LOCKSTEP_WARP_REDUCE(name, T, how)                                                             \
  inline T name(unsigned mask, T value) {                                                              \
    namespace cpu = lockstep::detail::cpu;                                                             \
    return static_cast<T>(cpu::step::reduce(mask, static_cast<unsigned>(value), cpu::reduction::how)); \
  }
LOCKSTEP_WARP_REDUCE(__reduce_add_sync, unsigned, add)
LOCKSTEP_WARP_REDUCE(__reduce_add_sync, int, add)
LOCKSTEP_WARP_REDUCE(__reduce_min_sync, unsigned, unsigned_min)
LOCKSTEP_WARP_REDUCE(__reduce_min_sync, int, signed_min)
LOCKSTEP_WARP_REDUCE(__reduce_max_sync, unsigned, unsigned_max)
LOCKSTEP_WARP_REDUCE(__reduce_max_sync, int, signed_max)
LOCKSTEP_WARP_REDUCE(__reduce_and_sync, unsigned, all)
LOCKSTEP_WARP_REDUCE(__reduce_or_sync, unsigned, any)
LOCKSTEP_WARP_REDUCE(__reduce_xor_sync, unsigned, parity)
#undef LOCKSTEP_WARP_REDUCE

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
