// The quartic extension F[X] / (X^4 - W), where W is 3 for KoalaBear and 11 for BabyBear.
#pragma once

#include <lockstep/field/prime_field.hpp>

namespace lockstep {

/// c[0] + c[1] X + c[2] X^2 + c[3] X^3, over a field or a pack of one. `{}` is zero.
template <class F>
struct alignas(alignof(F) < 16 ? 16 : alignof(F)) extension {
  using base = F;

  F c[4];

  LOCKSTEP_INLINE static constexpr extension one() { return {{F::one(), F{}, F{}, F{}}}; }

  friend LOCKSTEP_INLINE constexpr extension operator+(const extension& a, const extension& b) {
    return {{a.c[0] + b.c[0], a.c[1] + b.c[1], a.c[2] + b.c[2], a.c[3] + b.c[3]}};
  }

  friend LOCKSTEP_INLINE constexpr extension operator-(const extension& a, const extension& b) {
    return {{a.c[0] - b.c[0], a.c[1] - b.c[1], a.c[2] - b.c[2], a.c[3] - b.c[3]}};
  }

  friend LOCKSTEP_INLINE constexpr extension operator-(const extension& a) { return extension{} - a; }

  friend LOCKSTEP_INLINE constexpr extension operator*(const extension& a, F b) {
    return {{a.c[0] * b, a.c[1] * b, a.c[2] * b, a.c[3] * b}};
  }

  /// Part of the work depends on `b` alone, so put a factor that several products share on the right.
  friend LOCKSTEP_INLINE constexpr extension operator*(const extension& a, const extension& b) {
    const F wrapped1 = times_w(b.c[1]);
    const F wrapped2 = times_w(b.c[2]);
    const F wrapped3 = times_w(b.c[3]);
    return {{F::dot(a.c, b.c[0], wrapped3, wrapped2, wrapped1), F::dot(a.c, b.c[1], b.c[0], wrapped3, wrapped2),
             F::dot(a.c, b.c[2], b.c[1], b.c[0], wrapped3), F::dot(a.c, b.c[3], b.c[2], b.c[1], b.c[0])}};
  }

  friend constexpr bool operator==(const extension&, const extension&) = default;

  /// Zero for zero. Multiplying by a(-X) leaves a polynomial in X^2, and doing the like again leaves a base element.
  friend LOCKSTEP_INLINE constexpr extension inverse(const extension& a) {
    const extension mirrored{{a.c[0], -a.c[1], a.c[2], -a.c[3]}};
    const extension even = a * mirrored;
    const extension conjugate{{even.c[0], F{}, -even.c[2], F{}}};
    return mirrored * conjugate * lockstep::inverse((even * conjugate).c[0]);
  }

 private:
  LOCKSTEP_INLINE static constexpr F times_w(F a) {
    if constexpr (F::parameters::non_residue == 3) {
      return a + a + a;
    } else {
      constexpr std::uint32_t w = F::scalar::from_canonical(F::parameters::non_residue).montgomery();
      return a * F::from_montgomery(typename F::word{w});
    }
  }
};

namespace detail {

template <class F>
LOCKSTEP_INLINE constexpr extension<F> select(typename F::word mask, const extension<F>& set,
                                              const extension<F>& clear) {
  return {{select(mask, set.c[0], clear.c[0]), select(mask, set.c[1], clear.c[1]), select(mask, set.c[2], clear.c[2]),
           select(mask, set.c[3], clear.c[3])}};
}

/// `value` in each place of `Element`, which is its own type or a pack of it.
template <class Element, class F>
LOCKSTEP_INLINE constexpr Element spread(const extension<F>& value) {
  using base = typename Element::base;
  using word = typename base::word;
  return {{base::from_montgomery(word{value.c[0].montgomery()}), base::from_montgomery(word{value.c[1].montgomery()}),
           base::from_montgomery(word{value.c[2].montgomery()}), base::from_montgomery(word{value.c[3].montgomery()})}};
}

}  // namespace detail
}  // namespace lockstep
