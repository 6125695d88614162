// Long sums of products, reduced once.
#pragma once

#include <lockstep/field/packed.hpp>

namespace lockstep::detail {

/// A pack of sums of a base element times an extension element. `{}` is zero.
template <class F>
struct product_sum {
  /// Each stays below 2^32 times the prime, so two more products always fit.
  decltype(wide_product(pack_word{}, pack_word{})) parts[4];

  /// Adds a x + b y. The words are Montgomery forms; `x` and `y` are packs, or single elements for all places.
  template <class Base>
  __device__ __forceinline__ void add(pack_word a, const extension<Base>& x, pack_word b, const extension<Base>& y) {
    LOCKSTEP_UNROLL
    for (unsigned k = 0; k < 4; ++k) {
      parts[k] = high_half_below(parts[k] + wide_product(a, x.c[k].montgomery()) + wide_product(b, y.c[k].montgomery()),
                                 F::modulus);
    }
  }

  [[nodiscard]] __device__ __forceinline__ extension<packed<F>> value() const {
    return {{packed<F>::reduce(parts[0]), packed<F>::reduce(parts[1]), packed<F>::reduce(parts[2]),
             packed<F>::reduce(parts[3])}};
  }
};

}  // namespace lockstep::detail
