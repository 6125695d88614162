// What the headers say to the compiler plugin (compiler/vectorize), which knows these functions by name.
//
// The plugin works on a copy of a kernel, in which `active` is true, and runs that copy for a gang of threads at once,
// one in each lane of a vector. Everywhere else `active` is false, and the steps that it guards are dead code.
#pragma once

#if defined(__clang__) && !defined(LOCKSTEP_CHECK)
#define LOCKSTEP_DETAIL_SPLITS
#endif

namespace lockstep::detail::cpu::split {

extern "C" {

/// Runs `count` blocks of `thread(body)` as `run_along_x` would, or none. Returns which.
inline bool lockstep_split_run(void (* /*thread*/)(const void*), const void* /*body*/, unsigned long /*body_bytes*/,
                               unsigned /*count*/) {
  return false;
}

/// Whether the kernel of the calling function's `lockstep_split_run` is split, and has a barrier or a warp call.
inline bool lockstep_split_meets() { return false; }

inline bool lockstep_split_active() { return false; }

inline void lockstep_split_barrier() {}

/// The caller's place in its warp.
inline unsigned lockstep_split_lane() { return 0; }

/// The lanes of the warp that have not returned and that pass true. All that have not returned must call it together.
inline unsigned lockstep_split_ballot(bool /*vote*/) { return 0; }

/// What `lane`, which is below 32, passes. Unspecified if that lane has returned.
inline unsigned lockstep_split_read_lane(unsigned /*value*/, unsigned /*lane*/) { return 0; }

/// The calling function, whose first argument is an address, must run for one thread at a time.
inline void lockstep_split_indivisible() {}

/// In such a function: whether the compiler knows that address to be in shared memory.
inline bool lockstep_split_known_shared() { return false; }

/// Memory for the calling operating-system thread, aligned to 64 bytes, until its next call. Null if there is none.
void* lockstep_split_scratch(unsigned long bytes);
}

#ifdef LOCKSTEP_DETAIL_SPLITS
#define LOCKSTEP_IS_SPLIT ::lockstep::detail::cpu::split::lockstep_split_active()
#else
#define LOCKSTEP_IS_SPLIT false
#endif

/// The lanes of `mask` that take part in a warp call.
inline unsigned meeting(unsigned mask) { return lockstep_split_ballot(true) & mask; }

template <class T>
T read_lane(T value, unsigned lane) {
  unsigned words[2] = {};
  __builtin_memcpy(words, &value, sizeof value);
  words[0] = lockstep_split_read_lane(words[0], lane);
  if (sizeof value > 4) words[1] = lockstep_split_read_lane(words[1], lane);
  __builtin_memcpy(&value, words, sizeof value);
  return value;
}

/// The lanes of `mask` that take part and pass the caller's `value`.
inline unsigned matching(unsigned mask, unsigned long long value) {
  unsigned found = 0;
  for (unsigned lane = 0; lane < 32; ++lane) found |= (read_lane(value, lane) == value ? 1U : 0U) << lane;
  return found & meeting(mask);
}

template <class T, class Combine>
T reduce(unsigned mask, T value, Combine combine) {
  const unsigned others = meeting(mask) & ~(1U << lockstep_split_lane());
  T total = value;
  for (unsigned lane = 0; lane < 32; ++lane) {
    const T other = read_lane(value, lane);
    if ((others >> lane & 1) != 0) total = combine(total, other);
  }
  return total;
}

inline void count_one(unsigned* tally) {
  lockstep_split_indivisible();
  ++*tally;
}

inline int count_at_barrier(bool counted) {
  static __thread unsigned tally;
  lockstep_split_barrier();  // The last count has been read.
  tally = 0;
  lockstep_split_barrier();
  if (counted) count_one(&tally);
  lockstep_split_barrier();
  return static_cast<int>(tally);
}

}  // namespace lockstep::detail::cpu::split
