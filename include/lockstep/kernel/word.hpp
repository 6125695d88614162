// The operations on 32-bit words that field arithmetic is made of. <lockstep/kernel/pack.hpp> has them for many words.
#pragma once

#include <cstdint>

#include <lockstep/kernel/portable.hpp>

namespace lockstep::detail {

LOCKSTEP_INLINE constexpr std::uint32_t lesser(std::uint32_t a, std::uint32_t b) {
#if defined(LOCKSTEP_DETAIL_GPU_COMPILER) && defined(__CUDA_ARCH__)
  // nvcc 13 takes time exponential in the length of a chain of the comparisons below.
  if (!__builtin_is_constant_evaluated()) return ::umin(a, b);
#endif
  return a < b ? a : b;
}

#if defined(LOCKSTEP_DETAIL_GPU_COMPILER) && defined(__CUDA_ARCH__)
/// Written in C++, a product by a constant becomes a 64-bit one, whose zero upper half costs an instruction.
__device__ __forceinline__ std::uint64_t device_wide_product(std::uint32_t a, std::uint32_t b) {
  std::uint64_t product;
  asm("mul.wide.u32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
  return product;
}

/// Written in C++, the result gets a new pair of registers, and the low half is moved there.
__device__ __forceinline__ std::uint64_t device_high_half_below(std::uint64_t wide, std::uint32_t bound) {
  asm("{ .reg .b32 low, high, less; mov.b64 {low, high}, %0; sub.u32 less, high, %1; min.u32 high, high, less;"
      "  mov.b64 %0, {low, high}; }"
      : "+l"(wide)
      : "r"(bound));
  return wide;
}
#endif

LOCKSTEP_INLINE constexpr std::uint64_t wide_product(std::uint32_t a, std::uint32_t b) {
#if defined(LOCKSTEP_DETAIL_GPU_COMPILER) && defined(__CUDA_ARCH__)
  if (!__builtin_is_constant_evaluated()) return device_wide_product(a, b);
#endif
  return std::uint64_t{a} * b;
}

/// The low half of `wide`, times `factor`.
LOCKSTEP_INLINE constexpr std::uint64_t low_half_times(std::uint64_t wide, std::uint32_t factor) {
  return wide_product(static_cast<std::uint32_t>(wide), factor);
}

LOCKSTEP_INLINE constexpr std::uint32_t high_half(std::uint64_t wide) { return static_cast<std::uint32_t>(wide >> 32); }

/// Takes `bound` from the high half of `wide`, unless that is below it. The high half must be below twice `bound`.
LOCKSTEP_INLINE constexpr std::uint64_t high_half_below(std::uint64_t wide, std::uint32_t bound) {
#if defined(LOCKSTEP_DETAIL_GPU_COMPILER) && defined(__CUDA_ARCH__)
  if (!__builtin_is_constant_evaluated()) return device_high_half_below(wide, bound);
#endif
  const std::uint64_t less = wide - (std::uint64_t{bound} << 32);
  return less < wide ? less : wide;
}

/// A mask: all ones where `word` has bit number `bit` set, and else zero.
template <class Word>
LOCKSTEP_INLINE constexpr Word mask_of_bit(Word word, unsigned bit) {
  return Word{0U} - ((word >> bit) & Word{1U});
}

}  // namespace lockstep::detail
