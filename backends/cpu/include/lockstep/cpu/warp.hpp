// Warp shuffles, votes, matches and reductions, all built on one exchange of values.
#pragma once

#include <type_traits>

#include <lockstep/cpu/steps.hpp>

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
  if (LOCKSTEP_IS_SPLIT) {
    const unsigned from = source(split::lockstep_split_lane());
    const T read = split::read_lane(value, from);
    return (split::meeting(mask) >> from & 1) != 0 ? read : T();
  }
  const exchange met = step::meet(warp_call::shuffle, mask, to_bits(value));
  const unsigned from = source(met.lane);
  step::take_from(mask, from);
  const unsigned long long bits = (met.lanes >> from & 1) != 0 ? met.values[from] : 0;
  __builtin_memcpy(&value, &bits, sizeof value);
  return value;
}

/// The lane bits that tell one segment of `width` lanes from another.
inline unsigned segment_bits(int width) { return static_cast<unsigned>(32 - width) & 31; }

/// The lanes of `met` whose value is `value`.
inline unsigned lanes_with(const exchange& met, unsigned long long value) {
  unsigned found = 0;
  for (unsigned lane = 0; lane < 32; ++lane) found |= (met.values[lane] == value ? 1U : 0U) << lane;
  return found & met.lanes;
}

template <class T, class Combine>
T reduce(unsigned mask, T value, Combine combine) {
  if (LOCKSTEP_IS_SPLIT) return split::reduce(mask, value, combine);
  if (step::is_alone(mask)) return value;
  const exchange met = step::meet(warp_call::reduce, mask, to_bits(value));
  for (unsigned rest = met.lanes & ~(1U << met.lane); rest != 0; rest &= rest - 1) {
    value = combine(value, static_cast<T>(met.values[__builtin_ctz(rest)]));
  }
  return value;
}

/// A place in the source, as a default argument. Addresses would not do: compilers copy and merge calls.
struct call_site {
  unsigned long long id;

  call_site(const char* file = __builtin_FILE(), unsigned line = __builtin_LINE())
      : id(reinterpret_cast<unsigned long long>(file) << 17 ^ line) {}
};

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

inline void __syncwarp(unsigned mask = 0xffffffff) {
  namespace cpu = lockstep::detail::cpu;
  if (LOCKSTEP_IS_SPLIT) return static_cast<void>(cpu::split::meeting(mask));
  if (!cpu::step::is_alone(mask)) cpu::step::meet(cpu::warp_call::sync, mask, 0);
}

inline unsigned __activemask(lockstep::detail::cpu::call_site site = {}) {
  return lockstep::detail::cpu::step::converge(site.id);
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
  namespace cpu = lockstep::detail::cpu;
  if (LOCKSTEP_IS_SPLIT) return cpu::split::lockstep_split_ballot(predicate != 0) & mask;
  return cpu::lanes_with(cpu::step::meet(cpu::warp_call::vote, mask, predicate != 0 ? 1 : 0), 1);
}

inline int __any_sync(unsigned mask, int predicate) { return __ballot_sync(mask, predicate) != 0 ? 1 : 0; }
inline int __all_sync(unsigned mask, int predicate) { return 1 - __any_sync(mask, predicate == 0 ? 1 : 0); }

template <class T, class Value = lockstep::detail::cpu::warp_value<T>>
unsigned __match_any_sync(unsigned mask, T value) {
  namespace cpu = lockstep::detail::cpu;
  const unsigned long long bits = cpu::to_bits<Value>(value);
  if (LOCKSTEP_IS_SPLIT) return cpu::split::matching(mask, bits);
  return cpu::lanes_with(cpu::step::meet(cpu::warp_call::match, mask, bits), bits);
}

template <class T, class Value = lockstep::detail::cpu::warp_value<T>>
unsigned __match_all_sync(unsigned mask, T value, int* all_same) {
  namespace cpu = lockstep::detail::cpu;
  const unsigned long long bits = cpu::to_bits<Value>(value);
  if (LOCKSTEP_IS_SPLIT) {
    const unsigned lanes = cpu::split::meeting(mask);
    *all_same = cpu::split::matching(mask, bits) == lanes ? 1 : 0;
    return *all_same != 0 ? lanes : 0;
  }
  const cpu::exchange met = cpu::step::meet(cpu::warp_call::match, mask, bits);
  *all_same = cpu::lanes_with(met, bits) == met.lanes ? 1 : 0;
  return *all_same != 0 ? met.lanes : 0;
}

inline int __uni_sync(unsigned mask, int predicate) {
  int all_same = 0;
  __match_all_sync(mask, predicate != 0, &all_same);
  return all_same;
}

#define LOCKSTEP_WARP_REDUCE(name, T, expression)                                                           \
  inline T name(unsigned mask, T value) {                                                                   \
    return lockstep::detail::cpu::reduce(mask, value, [](T a, T b) { return static_cast<T>(expression); }); \
  }
LOCKSTEP_WARP_REDUCE(__reduce_add_sync, unsigned, a + b)
LOCKSTEP_WARP_REDUCE(__reduce_add_sync, int, static_cast<unsigned>(a) + static_cast<unsigned>(b))
LOCKSTEP_WARP_REDUCE(__reduce_min_sync, unsigned, a < b ? a : b)
LOCKSTEP_WARP_REDUCE(__reduce_min_sync, int, a < b ? a : b)
LOCKSTEP_WARP_REDUCE(__reduce_max_sync, unsigned, a < b ? b : a)
LOCKSTEP_WARP_REDUCE(__reduce_max_sync, int, a < b ? b : a)
LOCKSTEP_WARP_REDUCE(__reduce_and_sync, unsigned, (a & b))
LOCKSTEP_WARP_REDUCE(__reduce_or_sync, unsigned, a | b)
LOCKSTEP_WARP_REDUCE(__reduce_xor_sync, unsigned, a ^ b)
#undef LOCKSTEP_WARP_REDUCE

}  // namespace lockstep_cpu
