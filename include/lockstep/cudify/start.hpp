// Starts a kernel that is given as a call would name it: a template, an overload or a pointer too.
#pragma once

#include <lockstep/kernel/dialect.hpp>

namespace lockstep::detail {

struct launch_shape {
  launch_shape(dim3 blocks, dim3 threads) : grid(blocks), block(threads) {}

  /// From one of OpenFPM's iterators.
  template <class Iterator>
  explicit launch_shape(const Iterator& ite) : launch_shape(ite.wthr, ite.thr) {}

  [[nodiscard]] bool empty() const { return grid.x == 0 || grid.y == 0 || grid.z == 0; }

  dim3 grid;
  dim3 block;
};

}  // namespace lockstep::detail

// NOLINTBEGIN(bugprone-macro-parentheses): a kernel's name in parentheses is not found by its arguments' types

// LOCKSTEP_START(shape, name, kernel)(arguments...) does what `kernel<<<grid, block>>>(arguments...)` does.
#ifdef __CUDACC__

#define LOCKSTEP_START(shape, name, kernel) kernel<<<shape.grid, shape.block>>>

#else

namespace lockstep::detail {

/// Takes the arguments once, and has each thread pass its copy of them to `call`.
/// `Kernel` is the kernel's function type, or `void` if only the arguments can tell which function is meant.
template <class Call, class Kernel = void>
struct starter {
  template <class... Arguments>
  void operator()(Arguments... arguments) const {
    const auto body = [own_call = call, arguments...]() mutable { own_call(arguments...); };
    static_cast<void>(
        cpu::launch_body({shape.grid, shape.block, 0, nullptr, false}, name, body, !std::is_empty_v<Call>));
  }

  launch_shape shape;
  const char* name;
  Call call;
};

/// With the parameters known, the arguments convert once too, and may be `0` for a pointer or a braced list.
template <class Call, bool Noexcept, class... Parameters>
struct starter<Call, void(Parameters...) noexcept(Noexcept)> {
  void operator()(Parameters... arguments) const { deducing(arguments...); }

  /// Default arguments are not part of a function's type.
  template <class... Arguments>
    requires(sizeof...(Arguments) != sizeof...(Parameters))
  void operator()(Arguments... arguments) const {
    deducing(arguments...);
  }

  starter<Call> deducing;
};

template <class Dependent, class Kernel>
Kernel* sole_function(Dependent, Kernel*);

/// `probe` can be called only if the kernel's name means one function, and then returns a pointer of its type.
template <class Probe, class Call>
auto make_starter(const launch_shape& shape, const char* name, Probe probe, Call call) {
  const starter<Call> deducing{shape, name, call};
  if constexpr (requires { probe(0); }) {
    return starter<Call, std::remove_pointer_t<decltype(probe(0))>>{deducing};
  } else {
    return deducing;
  }
}

}  // namespace lockstep::detail

#define LOCKSTEP_START(shape, name, kernel)                                                                            \
  ::lockstep::detail::make_starter(                                                                                    \
      shape, name,                                                                                                     \
      [&](auto lockstep_any) -> decltype(::lockstep::detail::sole_function(lockstep_any, kernel)) { return nullptr; }, \
      [&](auto&... lockstep_arguments) { kernel(lockstep_arguments...); })

#endif

// NOLINTEND(bugprone-macro-parentheses)
