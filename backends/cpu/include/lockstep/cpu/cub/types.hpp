// CUB's small types and macros. The interface is CUB 3.0's, with the names that it dropped. Needs C++17, as CUB does.
#pragma once

#include <iterator>
#include <limits>
#include <type_traits>

#include <cuda/std/limits>

#include <lockstep/cpu/dialect.hpp>

#define CUB_VERSION 300001
#define CUB_MAJOR_VERSION 3
#define CUB_MINOR_VERSION 0
#define CUB_SUBMINOR_VERSION 1

#define CUB_NS_QUALIFIER ::cub
#define CUB_NAMESPACE_BEGIN namespace cub {
#define CUB_NAMESPACE_END }
#define CUB_RUNTIME_FUNCTION
#define CUB_PTX_WARP_THREADS 32
#define CUB_PTX_LOG_WARP_THREADS 5
#define CUB_MAX(a, b) (((b) > (a)) ? (b) : (a))
#define CUB_MIN(a, b) (((b) < (a)) ? (b) : (a))
#define CUB_QUOTIENT_FLOOR(a, b) ((a) / (b))
#define CUB_QUOTIENT_CEILING(a, b) (((a) + (b) - 1) / (b))
#define CUB_ROUND_UP_NEAREST(a, b) (CUB_QUOTIENT_CEILING(a, b) * (b))
#define CUB_ROUND_DOWN_NEAREST(a, b) (CUB_QUOTIENT_FLOOR(a, b) * (b))

namespace cub {

struct NullType {};

template <int Value>
struct Int2Type {
  static constexpr int VALUE = Value;
};

/// Rounded up.
template <int N>
struct Log2 : Int2Type<(N <= 1 ? 0 : 32 - __builtin_clz(N - 1))> {};

template <int N>
struct PowerOfTwo : Int2Type<(N & (N - 1)) == 0> {};

template <class A, class B>
constexpr A DivideAndRoundUp(A dividend, B divisor) {
  return static_cast<A>(dividend / divisor + (dividend % divisor != 0 ? 1 : 0));
}

template <class K, class V>
struct KeyValuePair {
  using Key = K;
  using Value = V;

  Key key;
  Value value;

  KeyValuePair() = default;
  KeyValuePair(const Key& first, const Value& second) : key(first), value(second) {}

  bool operator!=(const KeyValuePair& other) const { return key != other.key || value != other.value; }
};

template <class T>
struct DoubleBuffer {
  T* d_buffers[2] = {};
  int selector = 0;

  DoubleBuffer() = default;
  DoubleBuffer(T* current, T* alternate) : d_buffers{current, alternate} {}

  T* Current() const { return d_buffers[selector]; }
  T* Alternate() const { return d_buffers[selector ^ 1]; }
};

/// Room for a `T`, with no constructor, so that it can be `__shared__` or in a union.
template <class T>
struct Uninitialized {
  alignas(T) unsigned char storage[sizeof(T)];

  T& Alias() { return *reinterpret_cast<T*>(storage); }
};

}  // namespace cub

namespace lockstep::detail::cpu {

template <class Iterator>
using value_of = typename std::iterator_traits<Iterator>::value_type;

/// The values that `Output` takes, or `Otherwise` if it does not say.
template <class Output, class Otherwise>
using output_value = std::conditional_t<std::is_void_v<value_of<Output>>, Otherwise, value_of<Output>>;

/// A class whose threads work together in a `Storage`: the caller's, or one in shared memory of its own.
template <class Storage>
class collective {
 public:
  struct TempStorage : cub::Uninitialized<Storage> {};

  collective() : collective(private_storage()) {}
  collective(TempStorage& storage) : room_(storage) {}

  TempStorage& room() const { return room_; }
  Storage& storage() const { return room_.Alias(); }

 private:
  static TempStorage& private_storage() {
    static __shared__ TempStorage storage;
    return storage;
  }

  TempStorage& room_;
};

inline int linear_thread() { return static_cast<int>(thread_rank()); }

}  // namespace lockstep::detail::cpu
