// The driver's calls that are the runtime's under another name, with types that differ only in theirs.
#pragma once

#include <bit>

#include "../symbols/define_as.hpp"
#include "frames.hpp"

namespace lockstep::detail::cpu {

template <class Drivers>
struct same_bits {
  Drivers argument;

  template <class Runtimes>
  operator Runtimes() const {
    return std::bit_cast<Runtimes>(argument);
  }
};

}  // namespace lockstep::detail::cpu

#define LOCKSTEP_SAME_CALL_AS(name, runtimes)                                                                        \
  LOCKSTEP_DEFINE_AS(name, "", static_cast<decltype(&(name))>([](auto... arguments) -> CUresult {                    \
                       return driver_call([&] { return (runtimes)(same_bits<decltype(arguments)>{arguments}...); }); \
                     }))
#define LOCKSTEP_SAME_CALL(name) LOCKSTEP_SAME_CALL_AS(cu##name, cuda##name)
