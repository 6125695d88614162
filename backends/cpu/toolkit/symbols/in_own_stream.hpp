// A call, with the thread's own stream for the default.
#pragma once

#include <utility>

namespace lockstep::detail::cpu {

extern __thread bool default_is_per_thread;

template <auto Call>
struct in_own_stream;

template <class Result, class... Parameters, Result (*Call)(Parameters...)>
struct in_own_stream<Call> {
  static Result call(Parameters... arguments) {
    const bool before = std::exchange(default_is_per_thread, true);
    const Result status = Call(arguments...);
    default_is_per_thread = before;
    return status;
  }
};

}  // namespace lockstep::detail::cpu
