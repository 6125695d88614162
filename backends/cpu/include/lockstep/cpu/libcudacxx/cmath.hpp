// <cuda/cmath> where libcu++ is absent. The dividend must not be negative, and the divisor must be positive.
#pragma once

#include <cmath>

#include <lockstep/cpu/libcudacxx/std.hpp>

namespace cuda {

template <class A, class B, class Result = ::std::common_type_t<A, B>>
constexpr Result ceil_div(A dividend, B divisor) noexcept {
  const auto a = static_cast<Result>(dividend);
  const auto b = static_cast<Result>(divisor);
  return static_cast<Result>(a / b + (a % b != 0 ? 1 : 0));
}

template <class A, class B, class Result = ::std::common_type_t<A, B>>
constexpr Result round_up(A value, B multiple) noexcept {
  return static_cast<Result>(ceil_div(value, multiple) * static_cast<Result>(multiple));
}

template <class A, class B, class Result = ::std::common_type_t<A, B>>
constexpr Result round_down(A value, B multiple) noexcept {
  return static_cast<Result>(static_cast<Result>(value) / static_cast<Result>(multiple) *
                             static_cast<Result>(multiple));
}

}  // namespace cuda
