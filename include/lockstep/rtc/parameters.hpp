// Describes a kernel's parameters, so that a launch can check its arguments. It follows the user's source, in any
// dialect from C++11 on and under any macros, so it includes nothing and has only names that start with `lockstep`.
#pragma once

namespace lockstep_parameters {

/// A parameter's code is its size times `lockstep_sorts`, plus one of the others.
enum lockstep_sort { lockstep_any, lockstep_object, lockstep_integer, lockstep_real, lockstep_pointer, lockstep_sorts };

template <class lockstep_type>
struct lockstep_sort_of {
  static constexpr unsigned lockstep_value =
      __is_class(lockstep_type) || __is_union(lockstep_type) ? lockstep_object : lockstep_integer;
};

template <class lockstep_type>
struct lockstep_sort_of<lockstep_type*> {
  static constexpr unsigned lockstep_value = lockstep_pointer;
};

template <>
struct lockstep_sort_of<decltype(nullptr)> : lockstep_sort_of<void*> {};

template <>
struct lockstep_sort_of<float> {
  static constexpr unsigned lockstep_value = lockstep_real;
};

template <>
struct lockstep_sort_of<double> : lockstep_sort_of<float> {};

template <class lockstep_type>
struct lockstep_code {
  static constexpr unsigned lockstep_value =
      sizeof(lockstep_type) * lockstep_sorts + lockstep_sort_of<lockstep_type>::lockstep_value;  // NOLINT(*-sizeof-*)
};

template <class lockstep_type>
struct lockstep_code<lockstep_type&> : lockstep_code<void*> {};

/// Ends with a zero.
template <unsigned... lockstep_values>
struct lockstep_codes {
  unsigned lockstep_list[sizeof...(lockstep_values) + 1] = {lockstep_values..., 0};
};

/// For `decltype` alone.
template <class... lockstep_types>
lockstep_codes<lockstep_code<lockstep_types>::lockstep_value...> lockstep_codes_of(void (*)(lockstep_types...));

template <class... lockstep_types>
constexpr auto lockstep_address_of(void (*lockstep_kernel)(lockstep_types...)) -> decltype(lockstep_kernel) {
  return lockstep_kernel;
}

#ifdef __CUDACC_RTC__
/// Its lowered name spells out the codes.
template <class lockstep_type>
__device__ char lockstep_mark;
#endif

}  // namespace lockstep_parameters
