// Warp shuffles of values of any size.
#pragma once

#include <lockstep/cpu/warp.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

/// Passes the bytes of `value` through `shuffle_word`, eight at a time.
template <class T, class ShuffleWord>
T shuffle_bytes(T value, ShuffleWord shuffle_word) {
  auto* const bytes = reinterpret_cast<unsigned char*>(__builtin_addressof(value));
  for (size_t offset = 0; offset < sizeof(T); offset += 8) {
    const size_t count = sizeof(T) - offset < 8 ? sizeof(T) - offset : 8;
    unsigned long long word = 0;
    __builtin_memcpy(&word, bytes + offset, count);
    word = shuffle_word(word);
    __builtin_memcpy(bytes + offset, &word, count);
  }
  return value;
}

/// Returns the `value` of lane `source`, which must be in `mask`.
template <class T>
T value_of_lane(unsigned mask, const T& value, unsigned source) {
  return shuffle_bytes(value,
                       [=](unsigned long long word) { return __shfl_sync(mask, word, static_cast<int>(source)); });
}

inline unsigned lane_number() { return step::lane(); }

/// The lowest `count` lanes, for a count from 0 to 32.
constexpr unsigned first_lanes(unsigned count) { return static_cast<unsigned>((1ULL << count) - 1); }

/// The caller's segment, when the warp is cut into segments of `width` lanes.
inline unsigned segment_lanes(unsigned width) { return first_lanes(width) << (lane_number() / width * width); }

}  // namespace lockstep::detail::cpu

LOCKSTEP_BOTH_SIDES_END
