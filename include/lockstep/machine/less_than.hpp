#pragma once

#include <lockstep/machine/state_machine.hpp>

namespace lockstep::machine {

/// Reads x and y, and accepts when x < y. The highest bit in which they differ decides.
struct less_than {
  static constexpr unsigned inputs = 2;
  static constexpr unsigned states = 2;
  static constexpr unsigned initial = 0;
  static constexpr std::uint64_t accepting = 0b10;
  static constexpr auto table = tabulate<inputs, states>([](unsigned symbol, unsigned less) {
    const unsigned x = symbol >> 1;
    const unsigned y = symbol & 1;
    return x == y ? less : y;
  });
};

}  // namespace lockstep::machine
