// The operations that warp reductions and atomic functions apply.
#pragma once

#include <lockstep/cpu/qualifiers.h>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

enum class reduction : unsigned { add, signed_min, signed_max, unsigned_min, unsigned_max, all, any, parity };

inline unsigned combine(reduction how, unsigned a, unsigned b) {
  const bool signed_less = static_cast<int>(a) < static_cast<int>(b);
  switch (how) {
    case reduction::add:
      return a + b;
    case reduction::signed_min:
      return signed_less ? a : b;
    case reduction::signed_max:
      return signed_less ? b : a;
    case reduction::unsigned_min:
      return a < b ? a : b;
    case reduction::unsigned_max:
      return a < b ? b : a;
    case reduction::all:
      return a & b;
    case reduction::any:
      return a | b;
    default:
      return a ^ b;
  }
}

enum class memory_space : unsigned { global, shared, local, constant, parameter };

/// A memory order, as `__ATOMIC_RELAXED` and its kin. CUDA's plain atomic functions count as acquiring: programs read
/// flags with them.
constexpr int plain_order = __ATOMIC_ACQUIRE;

template <class T>
bool same_bits(const T& a, const T& b) {
  unsigned long long bits[2] = {};
  __builtin_memcpy(&bits[0], &a, sizeof a);
  __builtin_memcpy(&bits[1], &b, sizeof b);
  return bits[0] == bits[1];
}

}  // namespace lockstep::detail::cpu

LOCKSTEP_BOTH_SIDES_END
