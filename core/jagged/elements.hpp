#pragma once

#include <span>

#include <lockstep/field/extension.hpp>

namespace lockstep::jagged::detail {

/// `from_montgomery` trusts its caller, and the arithmetic is wrong for a word that is not below the prime.
template <class F>
bool in_field(std::span<const extension<F>> elements) {
  for (const extension<F>& element : elements) {
    for (const F part : element.c) {
      if (part.montgomery() >= F::modulus) return false;
    }
  }
  return true;
}

}  // namespace lockstep::jagged::detail
