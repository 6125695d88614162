// CUB's operators, and what a single thread does with them.
#pragma once

#include <cuda/functional>
#include <cuda/std/functional>

#include <lockstep/cpu/cub/types.hpp>

namespace cub {

using Sum = ::cuda::std::plus<>;
using Difference = ::cuda::std::minus<>;
using Division = ::cuda::std::divides<>;
using Equality = ::cuda::std::equal_to<>;
using Inequality = ::cuda::std::not_equal_to<>;
using Max = ::cuda::maximum<>;
using Min = ::cuda::minimum<>;

// Of equal values, both take the one with the lower key.

struct ArgMax {
  template <class K, class V>
  KeyValuePair<K, V> operator()(const KeyValuePair<K, V>& a, const KeyValuePair<K, V>& b) const {
    return (a.value == b.value ? b.key < a.key : b.value > a.value) ? b : a;
  }
};

struct ArgMin {
  template <class K, class V>
  KeyValuePair<K, V> operator()(const KeyValuePair<K, V>& a, const KeyValuePair<K, V>& b) const {
    return (a.value == b.value ? b.key < a.key : b.value < a.value) ? b : a;
  }
};

template <class To>
struct CastOp {
  template <class From>
  To operator()(const From& value) const {
    return static_cast<To>(value);
  }
};

/// Over pairs whose keys count the segments that start in them: the value is that of the last segment.
template <class Op>
struct ReduceBySegmentOp {
  Op op;

  ReduceBySegmentOp() = default;
  ReduceBySegmentOp(Op combine) : op(combine) {}

  template <class Pair>
  Pair operator()(const Pair& earlier, Pair later) {
    if (later.key == 0) later.value = static_cast<decltype(later.value)>(op(earlier.value, later.value));
    later.key += earlier.key;
    return later;
  }
};

}  // namespace cub

namespace lockstep::detail::cpu {

template <class Op, class A, class B = A>
using accumulator = std::decay_t<std::invoke_result_t<Op&, A&, B&>>;

/// Combines one or more values from left to right.
template <class T, class Op>
T fold_in_line(const T* values, int count, Op& op) {
  T total = values[0];
  for (int i = 1; i < count; ++i) total = static_cast<T>(op(total, values[i]));
  return total;
}

/// Combines neighbours, then neighbouring pairs, and so on, as a warp does. Overwrites the values.
template <class T, class Op>
T fold_in_pairs(T* values, int count, Op& op) {
  for (int distance = 1; distance < count; distance *= 2) {
    for (int i = 0; i + distance < count; i += 2 * distance)
      values[i] = static_cast<T>(op(values[i], values[i + distance]));
  }
  return values[0];
}

template <class T, class... Candidates>
constexpr bool is_one_of = (std::is_same_v<T, Candidates> || ...);

}  // namespace lockstep::detail::cpu

namespace cub {

/// The order shows in sums and products of floats: the GPU takes those in pairs, and all else from left to right.
template <class T, int Count, class Op, class Total = lockstep::detail::cpu::accumulator<Op, T>>
Total ThreadReduce(const T (&items)[Count], Op op) {
  namespace cpu = lockstep::detail::cpu;
  Total values[Count];
  for (int i = 0; i < Count; ++i) values[i] = items[i];
  constexpr bool in_pairs =
      sizeof(T) < 8 &&
      cpu::is_one_of<Op, Sum, ::cuda::std::plus<T>, ::cuda::std::multiplies<>, ::cuda::std::multiplies<T>>;
  return in_pairs ? cpu::fold_in_pairs(values, Count, op) : cpu::fold_in_line(values, Count, op);
}

}  // namespace cub
