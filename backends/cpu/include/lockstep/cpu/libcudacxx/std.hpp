// cuda::std where NVIDIA's libcu++ is absent: the standard library, which kernels on a CPU can use as it is.
//
// Each header under dialect/cuda that comes here first looks for <cuda/__cccl_config>, and yields to libcu++ if that is
// on the include path, because the Thrust beside it depends on its internals. The headers whose types make threads
// wait (atomic, barrier, latch, pipeline, semaphore) are always ours, since they must let the block's threads run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace cuda::std {

using namespace ::std;

// libcu++ offers parts of C++20 to earlier dialects.
#if __cplusplus < 202002L
template <class T>
struct type_identity {
  using type = T;
};
template <class T>
using type_identity_t = typename type_identity<T>::type;

template <class T>
using remove_cvref = remove_cv<typename remove_reference<T>::type>;
template <class T>
using remove_cvref_t = typename remove_cvref<T>::type;

struct identity {
  using is_transparent = void;

  template <class T>
  constexpr T&& operator()(T&& value) const noexcept {
    return static_cast<T&&>(value);
  }
};

constexpr bool is_constant_evaluated() noexcept { return __builtin_is_constant_evaluated(); }
#endif

}  // namespace cuda::std
