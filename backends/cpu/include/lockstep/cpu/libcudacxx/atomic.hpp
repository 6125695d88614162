// <cuda/atomic> and <cuda/std/atomic>. Compiles as C++11.
#pragma once

#include <lockstep/cpu/libcudacxx/atomic_operations.hpp>

namespace cuda {

using ::std::memory_order;
using ::std::memory_order_acq_rel;
using ::std::memory_order_acquire;
using ::std::memory_order_consume;
using ::std::memory_order_relaxed;
using ::std::memory_order_release;
using ::std::memory_order_seq_cst;

template <class T, thread_scope Scope = thread_scope_system>
struct atomic : lockstep::detail::cpu::atomic_operations<T, lockstep::detail::cpu::owned_place<T>, Scope> {
  atomic() = default;
  constexpr atomic(T value) noexcept : atomic::atomic_operations(value) {}

  T operator=(T value) noexcept { return this->store(value), value; }
  T operator=(T value) volatile noexcept { return this->store(value), value; }
};

template <class T, thread_scope Scope = thread_scope_system>
struct atomic_ref : lockstep::detail::cpu::atomic_operations<typename ::std::remove_cv<T>::type,
                                                             lockstep::detail::cpu::borrowed_place<T>, Scope> {
  static constexpr ::std::size_t required_alignment = sizeof(T);

  explicit atomic_ref(T& value) noexcept : atomic_ref::atomic_operations(value) {}

  typename atomic_ref::value_type operator=(typename atomic_ref::value_type value) const noexcept {
    return this->store(value), value;
  }
};

inline void atomic_thread_fence(memory_order order, thread_scope /*scope*/ = thread_scope_system) {
  __atomic_thread_fence(static_cast<int>(order));
  lockstep::detail::cpu::spin(false);
}

inline void atomic_signal_fence(memory_order order) { __atomic_signal_fence(static_cast<int>(order)); }

namespace std {

using ::std::memory_order;
using ::std::memory_order_acq_rel;
using ::std::memory_order_acquire;
using ::std::memory_order_consume;
using ::std::memory_order_relaxed;
using ::std::memory_order_release;
using ::std::memory_order_seq_cst;

using cuda::atomic_signal_fence;
using cuda::atomic_thread_fence;

template <class T>
struct atomic : cuda::atomic<T> {
  atomic() = default;
  constexpr atomic(T value) noexcept : cuda::atomic<T>(value) {}
  using cuda::atomic<T>::operator=;
};

template <class T>
struct atomic_ref : cuda::atomic_ref<T> {
  explicit atomic_ref(T& value) noexcept : cuda::atomic_ref<T>(value) {}
  using cuda::atomic_ref<T>::operator=;
};

class atomic_flag {
 public:
  atomic_flag() = default;
  constexpr atomic_flag(bool set) noexcept : set_(set) {}

  bool test(memory_order order = memory_order_seq_cst) const volatile noexcept { return set_.load(order); }
  bool test_and_set(memory_order order = memory_order_seq_cst) volatile noexcept { return set_.exchange(true, order); }
  void clear(memory_order order = memory_order_seq_cst) volatile noexcept { set_.store(false, order); }
  void wait(bool old, memory_order order = memory_order_seq_cst) const volatile noexcept { set_.wait(old, order); }
  void notify_one() volatile noexcept { set_.notify_one(); }
  void notify_all() volatile noexcept { set_.notify_all(); }

 private:
  atomic<bool> set_;
};

/// Defines the functions of the C interface that stand for the member `name`.
#define LOCKSTEP_ATOMIC_FUNCTION(name)                                                                 \
  template <class T, thread_scope Scope, class... Arguments>                                           \
  auto atomic_##name(const volatile cuda::atomic<T, Scope>* target, Arguments... arguments)            \
      ->decltype(target->name(arguments...)) {                                                         \
    return target->name(arguments...);                                                                 \
  }                                                                                                    \
  template <class T, thread_scope Scope, class... Arguments>                                           \
  auto atomic_##name##_explicit(const volatile cuda::atomic<T, Scope>* target, Arguments... arguments) \
      ->decltype(target->name(arguments...)) {                                                         \
    return target->name(arguments...);                                                                 \
  }
LOCKSTEP_ATOMIC_FUNCTION(load)
LOCKSTEP_ATOMIC_FUNCTION(store)
LOCKSTEP_ATOMIC_FUNCTION(exchange)
LOCKSTEP_ATOMIC_FUNCTION(fetch_add)
LOCKSTEP_ATOMIC_FUNCTION(fetch_sub)
LOCKSTEP_ATOMIC_FUNCTION(fetch_and)
LOCKSTEP_ATOMIC_FUNCTION(fetch_or)
LOCKSTEP_ATOMIC_FUNCTION(fetch_xor)
LOCKSTEP_ATOMIC_FUNCTION(wait)
#undef LOCKSTEP_ATOMIC_FUNCTION

using atomic_bool = atomic<bool>;
using atomic_char = atomic<char>;
using atomic_short = atomic<short>;
using atomic_int = atomic<int>;
using atomic_long = atomic<long>;
using atomic_wchar_t = atomic<wchar_t>;
using atomic_char16_t = atomic<char16_t>;
using atomic_char32_t = atomic<char32_t>;
using atomic_schar = atomic<signed char>;
using atomic_uchar = atomic<unsigned char>;
using atomic_ushort = atomic<unsigned short>;
using atomic_uint = atomic<unsigned>;
using atomic_ulong = atomic<unsigned long>;
using atomic_llong = atomic<long long>;
using atomic_ullong = atomic<unsigned long long>;
using atomic_int8_t = atomic<::std::int8_t>;
using atomic_uint8_t = atomic<::std::uint8_t>;
using atomic_int16_t = atomic<::std::int16_t>;
using atomic_uint16_t = atomic<::std::uint16_t>;
using atomic_int32_t = atomic<::std::int32_t>;
using atomic_uint32_t = atomic<::std::uint32_t>;
using atomic_int64_t = atomic<::std::int64_t>;
using atomic_uint64_t = atomic<::std::uint64_t>;
using atomic_intptr_t = atomic<::std::intptr_t>;
using atomic_uintptr_t = atomic<::std::uintptr_t>;
using atomic_size_t = atomic<::std::size_t>;
using atomic_ptrdiff_t = atomic<::std::ptrdiff_t>;

}  // namespace std
}  // namespace cuda
