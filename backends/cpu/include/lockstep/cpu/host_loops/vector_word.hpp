// A register of 32-bit words, for AVX2 and AVX-512, with the operations of <lockstep/kernel/word.hpp>.
#pragma once

#include <immintrin.h>

#include <cstdint>

#include <lockstep/kernel/portable.hpp>

namespace lockstep::detail {

#ifdef __AVX512F__
using word_register [[gnu::vector_size(64)]] = std::uint32_t;
using wide_register [[gnu::vector_size(64)]] = std::uint64_t;

// The forms with a mask that keeps everything: the plain ones make g++ 12 warn of an uninitialised value.

LOCKSTEP_INLINE wide_register multiply_even(word_register a, word_register b) {
  return wide_register(_mm512_maskz_mul_epu32(0xff, __m512i(a), __m512i(b)));
}

/// Copies each odd word over the even one below it.
LOCKSTEP_INLINE word_register odd_words(word_register a) {
  return word_register(_mm512_maskz_shuffle_epi32(0xffff, __m512i(a), _MM_PERM_DDBB));
}

LOCKSTEP_INLINE word_register interleave_high(wide_register even, wide_register odd) {
  return word_register(_mm512_mask_shuffle_epi32(__m512i(odd), 0x5555, __m512i(even), _MM_PERM_DDBB));
}

LOCKSTEP_INLINE __m256i add_halves(wide_register a) {
  return __m256i(__builtin_shufflevector(a, a, 0, 1, 2, 3) + __builtin_shufflevector(a, a, 4, 5, 6, 7));
}
#else
using word_register [[gnu::vector_size(32)]] = std::uint32_t;
using wide_register [[gnu::vector_size(32)]] = std::uint64_t;

LOCKSTEP_INLINE wide_register multiply_even(word_register a, word_register b) {
  return wide_register(_mm256_mul_epu32(__m256i(a), __m256i(b)));
}

LOCKSTEP_INLINE word_register odd_words(word_register a) {
  return word_register(_mm256_shuffle_epi32(__m256i(a), 0xf5));
}

LOCKSTEP_INLINE word_register interleave_high(wide_register even, wide_register odd) {
  return word_register(_mm256_blend_epi32(__m256i(odd_words(word_register(even))), __m256i(odd), 0xaa));
}

LOCKSTEP_INLINE __m256i add_halves(wide_register a) { return __m256i(a); }
#endif

/// The 64-bit results for the even words and for the odd words.
struct vector_wide {
  wide_register even;
  wide_register odd;

  friend LOCKSTEP_INLINE vector_wide operator+(vector_wide a, vector_wide b) {
    return {a.even + b.even, a.odd + b.odd};
  }
};

struct vector_word {
  word_register words;

  vector_word() = default;
  LOCKSTEP_INLINE vector_word(word_register all) : words(all) {}
  LOCKSTEP_INLINE explicit vector_word(std::uint32_t each) : words(word_register{} + each) {}

  friend LOCKSTEP_INLINE vector_word operator+(vector_word a, vector_word b) { return a.words + b.words; }
  friend LOCKSTEP_INLINE vector_word operator-(vector_word a, vector_word b) { return a.words - b.words; }
  friend LOCKSTEP_INLINE vector_word operator&(vector_word a, vector_word b) { return a.words & b.words; }
  friend LOCKSTEP_INLINE vector_word operator^(vector_word a, vector_word b) { return a.words ^ b.words; }
  friend LOCKSTEP_INLINE vector_word operator~(vector_word a) { return ~a.words; }
  friend LOCKSTEP_INLINE vector_word operator>>(vector_word a, unsigned bits) { return a.words >> bits; }
};

LOCKSTEP_INLINE vector_word lesser(vector_word a, vector_word b) {
  const word_register x = a.words;
  const word_register y = b.words;
  return x < y ? x : y;
}

LOCKSTEP_INLINE vector_wide wide_product(vector_word a, vector_word b) {
  return {multiply_even(a.words, b.words), multiply_even(odd_words(a.words), odd_words(b.words))};
}

LOCKSTEP_INLINE vector_wide wide_product(vector_word a, std::uint32_t each) {
  const word_register factors = vector_word(each).words;
  return {multiply_even(a.words, factors), multiply_even(odd_words(a.words), factors)};
}

LOCKSTEP_INLINE vector_wide high_half_below(vector_wide wide, std::uint32_t bound) {
  const auto bounds = word_register(wide_register{} + (std::uint64_t{bound} << 32));
  const auto even = word_register(wide.even);
  const auto odd = word_register(wide.odd);
  return {wide_register(lesser(even, even - bounds).words), wide_register(lesser(odd, odd - bounds).words)};
}

LOCKSTEP_INLINE vector_wide low_half_times(vector_wide wide, std::uint32_t factor) {
  const word_register factors = vector_word(factor).words;
  return {multiply_even(word_register(wide.even), factors), multiply_even(word_register(wide.odd), factors)};
}

LOCKSTEP_INLINE vector_word high_half(vector_wide wide) { return interleave_high(wide.even, wide.odd); }

LOCKSTEP_INLINE std::uint64_t pack_total(vector_word pack) {
  const auto pairs = wide_register(pack.words);
  const __m256i four = add_halves((pairs & 0xffffffff) + (pairs >> 32));
  const __m128i two = _mm256_castsi256_si128(four) + _mm256_extracti128_si256(four, 1);
  return static_cast<std::uint64_t>(_mm_cvtsi128_si64(two + _mm_unpackhi_epi64(two, two)));
}

template <unsigned... Source>
LOCKSTEP_INLINE vector_word shuffle_pack(vector_word pack) {
  return word_register(__builtin_shufflevector(pack.words, pack.words, Source...));
}

}  // namespace lockstep::detail
