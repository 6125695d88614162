// <cuda/functional> where libcu++ is absent.
#pragma once

#include <functional>

#include <lockstep/cpu/libcudacxx/std.hpp>

namespace cuda {

template <class T = void>
struct maximum {
  constexpr T operator()(const T& a, const T& b) const { return a < b ? b : a; }
};

template <class T = void>
struct minimum {
  constexpr T operator()(const T& a, const T& b) const { return a < b ? a : b; }
};

template <>
struct maximum<void> {
  template <class A, class B>
  constexpr ::std::common_type_t<A, B> operator()(const A& a, const B& b) const {
    return maximum<::std::common_type_t<A, B>>()(a, b);
  }
};

template <>
struct minimum<void> {
  template <class A, class B>
  constexpr ::std::common_type_t<A, B> operator()(const A& a, const B& b) const {
    return minimum<::std::common_type_t<A, B>>()(a, b);
  }
};

template <class Result, class Function>
auto proclaim_return_type(Function function) {
  return [function](auto&&... arguments) -> Result {
    return ::std::invoke(function, ::std::forward<decltype(arguments)>(arguments)...);
  };
}

}  // namespace cuda
