// The prime fields KoalaBear and BabyBear.
#pragma once

#include <cstdint>

#include <lockstep/kernel/word.hpp>

namespace lockstep {
namespace detail {

/// An element of a field whose prime lies between 2^30 and 2^31, or with another `Word`, a pack of them.
/// It is held as SP1 holds it: one word, in Montgomery form (R = 2^32), below the prime. `{}` is zero.
template <class Parameters, class Word = std::uint32_t>
class prime_field {
 public:
  using parameters = Parameters;
  using word = Word;
  using scalar = prime_field<Parameters>;
  static constexpr std::uint32_t modulus = Parameters::modulus;
  static_assert(modulus >> 30 == 1);

  prime_field() = default;

  /// Any word is taken modulo the prime.
  LOCKSTEP_INLINE static constexpr prime_field from_canonical(Word value) {
    return reduce(wide_product(value, Word{r_squared}));
  }

  /// `value` must be below the prime.
  LOCKSTEP_INLINE static constexpr prime_field from_montgomery(Word value) { return prime_field(value); }

  LOCKSTEP_INLINE static constexpr prime_field one() { return prime_field(Word{r}); }

  /// Below the prime.
  [[nodiscard]] LOCKSTEP_INLINE constexpr Word canonical() const { return reduce(wide_product(word_, Word{1U})).word_; }
  [[nodiscard]] LOCKSTEP_INLINE constexpr Word montgomery() const { return word_; }

  friend LOCKSTEP_INLINE constexpr prime_field operator+(prime_field a, prime_field b) {
    return prime_field(below_prime(a.word_ + b.word_));
  }

  friend LOCKSTEP_INLINE constexpr prime_field operator-(prime_field a, prime_field b) {
    return difference(a.word_, b.word_);
  }

  friend LOCKSTEP_INLINE constexpr prime_field operator-(prime_field a) { return difference(Word{0U}, a.word_); }

  friend LOCKSTEP_INLINE constexpr prime_field operator*(prime_field a, prime_field b) {
    return reduce(wide_product(a.word_, b.word_));
  }

  friend constexpr bool operator==(const prime_field&, const prime_field&) = default;

  /// a0 b0 + a1 b1 + a2 b2 + a3 b3, with one reduction: four products of words below 2^31 fit 64 bits.
  LOCKSTEP_INLINE static constexpr prime_field dot(const prime_field (&a)[4], prime_field b0, prime_field b1,
                                                   prime_field b2, prime_field b3) {
    const auto sum = wide_product(a[0].word_, b0.word_) + wide_product(a[1].word_, b1.word_) +
                     wide_product(a[2].word_, b2.word_) + wide_product(a[3].word_, b3.word_);
    // Subtracts the multiple of p that has the same low half. Adding one, as `reduce` does, could overflow.
    return difference(below_prime(high_half(sum)),
                      high_half(low_half_times(low_half_times(sum, inverse_modulus), modulus)));
  }

  /// The element whose Montgomery form is `wide` / 2^32. `wide` must be below 2^32 times the prime.
  template <class Wide>
  LOCKSTEP_INLINE static constexpr prime_field reduce(Wide wide) {
    return prime_field(below_prime(reduce_partly(wide)));
  }

  /// `factor` x x, in fewer dependent steps than two products: the square is left below 1.5 times the prime.
  LOCKSTEP_INLINE static constexpr prime_field times_square(prime_field factor, prime_field x) {
    return reduce(wide_product(factor.word_, reduce_partly(wide_product(x.word_, x.word_))));
  }

 private:
  static constexpr std::uint32_t r = (std::uint64_t{1} << 32) % modulus;
  static constexpr std::uint32_t r_squared = std::uint64_t{r} * r % modulus;
  /// Modulo 2^32. Both primes are 1 + k with k * k a multiple of 2^32, so their inverse is 1 - k.
  static constexpr std::uint32_t inverse_modulus = 2 - modulus;
  static_assert(inverse_modulus * modulus == 1);

  LOCKSTEP_INLINE constexpr explicit prime_field(Word value) : word_(value) {}

  /// From [0, 2p) to [0, p).
  LOCKSTEP_INLINE static constexpr Word below_prime(Word value) { return lesser(value, value - Word{modulus}); }

  /// Both in [0, p).
  LOCKSTEP_INLINE static constexpr prime_field difference(Word a, Word b) {
    return prime_field(lesser(a - b, a - b + Word{modulus}));
  }

  /// Adds the multiple of p that clears the low half. The result is below `wide` / 2^32 + p.
  template <class Wide>
  LOCKSTEP_INLINE static constexpr Word reduce_partly(Wide wide) {
    return high_half(wide + low_half_times(low_half_times(wide, 0 - inverse_modulus), modulus));
  }

  Word word_;
};

struct koala_bear_parameters {
  static constexpr const char* name = "koala-bear";
  static constexpr std::uint32_t modulus = 0x7f000001;
  static constexpr std::uint32_t non_residue = 3;
};

struct baby_bear_parameters {
  static constexpr const char* name = "baby-bear";
  static constexpr std::uint32_t modulus = 0x78000001;
  static constexpr std::uint32_t non_residue = 11;
};

/// `set` where `mask` is all ones, and `clear` where it is zero.
template <class Parameters, class Word>
LOCKSTEP_INLINE constexpr prime_field<Parameters, Word> select(Word mask, prime_field<Parameters, Word> set,
                                                               prime_field<Parameters, Word> clear) {
  return prime_field<Parameters, Word>::from_montgomery((set.montgomery() & mask) ^ (clear.montgomery() & ~mask));
}

/// The sum of some elements, from the plain sum of their Montgomery words, which must be below 2^61.
template <class F>
LOCKSTEP_INLINE constexpr F from_word_total(std::uint64_t total) {
  return F::from_canonical(F::reduce(total).montgomery());
}

}  // namespace detail

using koala_bear = detail::prime_field<detail::koala_bear_parameters>;  ///< p = 2^31 - 2^24 + 1
using baby_bear = detail::prime_field<detail::baby_bear_parameters>;    ///< p = 2^31 - 2^27 + 1

/// `base` to the power `exponent`, in a field or its extension.
template <class Element>
LOCKSTEP_INLINE constexpr Element power(Element base, std::uint64_t exponent) {
  Element result = Element::one();
  for (; exponent != 0; exponent >>= 1, base = base * base) {
    if ((exponent & 1) != 0) result = result * base;
  }
  return result;
}

/// Zero for zero.
template <class Parameters, class Word>
LOCKSTEP_INLINE constexpr detail::prime_field<Parameters, Word> inverse(detail::prime_field<Parameters, Word> a) {
  return power(a, Parameters::modulus - 2);
}

}  // namespace lockstep
