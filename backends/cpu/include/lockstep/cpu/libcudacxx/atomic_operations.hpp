// What cuda::atomic and cuda::atomic_ref can do. On a CPU one scope serves for all. Compiles as C++11.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <lockstep/cpu/steps.hpp>

namespace cuda {

enum thread_scope {
  thread_scope_system = 0,
  thread_scope_device = 1,
  thread_scope_block = 2,
  thread_scope_thread = 10,
};

}  // namespace cuda

namespace lockstep::detail::cpu {

/// One turn of a wait for a thread in `scope`. A thread of the same block needs no other core to make progress.
inline void yield_to(::cuda::thread_scope scope) {
  if (scope == ::cuda::thread_scope_block && block.running != nullptr) {
    step::let_block_run();
  } else {
    yield();
  }
}

template <class Done>
void wait_until(::cuda::thread_scope scope, Done done) {
  while (!done()) yield_to(scope);
}

template <size_t Bytes>
using unsigned_of_size =
    typename std::conditional<Bytes <= 2, typename std::conditional<Bytes == 1, std::uint8_t, std::uint16_t>::type,
                              typename std::conditional<Bytes == 4, std::uint32_t, std::uint64_t>::type>::type;

template <class To, class From>
To copy_bits(const From& from) {
  return __builtin_bit_cast(To, from);
}

/// `Place::address()` says where the value is. Each operation that may be a turn of a spin loop tells the scheduler.
template <class T, class Place, ::cuda::thread_scope Scope>
class atomic_operations : protected Place {
  static_assert(sizeof(T) <= 8 && (sizeof(T) & (sizeof(T) - 1)) == 0, "cuda::atomic takes types of 1, 2, 4 or 8 bytes");
  static_assert(std::is_trivially_copyable<T>::value, "cuda::atomic takes trivially copyable types");

  using order = std::memory_order;
  using word = unsigned_of_size<sizeof(T)>;
  static constexpr order strongest = std::memory_order_seq_cst;

 public:
  using value_type = T;
  using difference_type = typename std::conditional<std::is_pointer<T>::value, std::ptrdiff_t, T>::type;
  static constexpr bool is_always_lock_free = true;

  using Place::Place;

  bool is_lock_free() const volatile noexcept { return true; }

  T load(order ordering = strongest) const volatile noexcept {
    const word value = __atomic_load_n(bits(), static_cast<int>(ordering));
    spin(false);
    return copy_bits<T>(value);
  }

  operator T() const volatile noexcept { return load(); }

  void store(T value, order ordering = strongest) const volatile noexcept {
    __atomic_store_n(bits(), copy_bits<word>(value), static_cast<int>(ordering));
  }

  T exchange(T value, order ordering = strongest) const volatile noexcept {
    const word old = __atomic_exchange_n(bits(), copy_bits<word>(value), static_cast<int>(ordering));
    spin(old != copy_bits<word>(value));
    return copy_bits<T>(old);
  }

  bool compare_exchange_strong(T& expected, T value, order success, order failure) const volatile noexcept {
    word seen = copy_bits<word>(expected);
    const bool exchanged = __atomic_compare_exchange_n(bits(), &seen, copy_bits<word>(value), false,
                                                       static_cast<int>(success), static_cast<int>(failure));
    if (!exchanged) expected = copy_bits<T>(seen);
    spin(exchanged && seen != copy_bits<word>(value));
    return exchanged;
  }

  bool compare_exchange_strong(T& expected, T value, order ordering = strongest) const volatile noexcept {
    return compare_exchange_strong(expected, value, ordering, without_release(ordering));
  }

  bool compare_exchange_weak(T& expected, T value, order success, order failure) const volatile noexcept {
    return compare_exchange_strong(expected, value, success, failure);
  }

  bool compare_exchange_weak(T& expected, T value, order ordering = strongest) const volatile noexcept {
    return compare_exchange_strong(expected, value, ordering);
  }

  /// Waiters poll, so nobody needs to notify them.
  void wait(T old, order ordering = strongest) const volatile noexcept {
    while (__atomic_load_n(bits(), static_cast<int>(ordering)) == copy_bits<word>(old)) yield_to(Scope);
  }
  void notify_one() const volatile noexcept {}
  void notify_all() const volatile noexcept {}

  T fetch_add(difference_type step, order ordering = strongest) const volatile noexcept {
    return add(step, ordering, std::is_integral<T>());
  }
  T fetch_sub(difference_type step, order ordering = strongest) const volatile noexcept {
    return fetch_add(negated(step, std::is_integral<T>()), ordering);
  }
  T fetch_and(T value, order ordering = strongest) const volatile noexcept {
    return update(ordering, [=](T old) { return static_cast<T>(old & value); });
  }
  T fetch_or(T value, order ordering = strongest) const volatile noexcept {
    return update(ordering, [=](T old) { return static_cast<T>(old | value); });
  }
  T fetch_xor(T value, order ordering = strongest) const volatile noexcept {
    return update(ordering, [=](T old) { return static_cast<T>(old ^ value); });
  }
  T fetch_min(T value, order ordering = strongest) const volatile noexcept {
    return update(ordering, [=](T old) { return value < old ? value : old; });
  }
  T fetch_max(T value, order ordering = strongest) const volatile noexcept {
    return update(ordering, [=](T old) { return old < value ? value : old; });
  }

  T operator+=(difference_type step) const volatile noexcept {
    return sum(fetch_add(step), step, std::is_integral<T>());
  }
  T operator-=(difference_type step) const volatile noexcept { return *this += negated(step, std::is_integral<T>()); }
  T operator&=(T value) const volatile noexcept { return static_cast<T>(fetch_and(value) & value); }
  T operator|=(T value) const volatile noexcept { return static_cast<T>(fetch_or(value) | value); }
  T operator^=(T value) const volatile noexcept { return static_cast<T>(fetch_xor(value) ^ value); }
  T operator++() const volatile noexcept { return *this += 1; }
  T operator--() const volatile noexcept { return *this -= 1; }
  T operator++(int) const volatile noexcept { return fetch_add(1); }
  T operator--(int) const volatile noexcept { return fetch_sub(1); }

 private:
  word* bits() const volatile { return reinterpret_cast<word*>(this->address()); }

  static constexpr order without_release(order ordering) {
    return ordering == std::memory_order_acq_rel   ? std::memory_order_acquire
           : ordering == std::memory_order_release ? std::memory_order_relaxed
                                                   : ordering;
  }

  // Integers wrap, signed ones too.
  static T sum(T a, T b, std::true_type /*integer*/) {
    __builtin_add_overflow(a, b, &a);
    return a;
  }
  static T sum(T a, difference_type b, std::false_type /*integer*/) { return a + b; }
  static T negated(T value, std::true_type /*integer*/) { return static_cast<T>(0 - copy_bits<word>(value)); }
  static difference_type negated(difference_type value, std::false_type /*integer*/) { return -value; }

  T add(T step, order ordering, std::true_type /*integer*/) const volatile {
    const word old = __atomic_fetch_add(bits(), copy_bits<word>(step), static_cast<int>(ordering));
    spin(step != 0);
    return copy_bits<T>(old);
  }

  T add(difference_type step, order ordering, std::false_type /*integer*/) const volatile {
    return update(ordering, [=](T old) -> T { return old + step; });
  }

  template <class Change>
  T update(order ordering, Change change) const volatile {
    T old = copy_bits<T>(__atomic_load_n(bits(), __ATOMIC_RELAXED));
    while (!compare_exchange_strong(old, change(old), ordering)) {
    }
    return old;
  }
};

/// The default constructor is trivial, so that the value can be `__shared__`.
template <class T>
class owned_place {
 public:
  owned_place() = default;
  constexpr owned_place(T value) noexcept : value_(value) {}
  owned_place(const owned_place&) = delete;
  owned_place& operator=(const owned_place&) = delete;

 protected:
  T* address() const volatile { return const_cast<T*>(__builtin_addressof(value_)); }

 private:
  alignas(sizeof(T)) mutable T value_;
};

template <class T>
class borrowed_place {
 public:
  explicit borrowed_place(T& value) noexcept
      : address_(const_cast<typename std::remove_cv<T>::type*>(__builtin_addressof(value))) {}

 protected:
  typename std::remove_cv<T>::type* address() const volatile { return address_; }

 private:
  typename std::remove_cv<T>::type* const address_;
};

}  // namespace lockstep::detail::cpu
