#pragma once

#include <cstddef>

#include <lockstep/kernel/portable.hpp>

namespace lockstep::machine {

/// How the coordinates of `count` points lie in an array: those that neighbouring threads read are neighbours.
struct batch_layout {
  std::size_t count;
  unsigned layers;

  /// Layer 0 goes with the least significant bit.
  [[nodiscard]] LOCKSTEP_INLINE constexpr std::size_t index(std::size_t point, unsigned input, unsigned layer) const {
    return (std::size_t{input} * layers + layer) * count + point;
  }
};

namespace detail {

/// Throws `errc::bad_input` unless that many coordinates fill the layout.
void require_points(std::size_t coordinates, unsigned inputs, batch_layout layout);

}  // namespace detail
}  // namespace lockstep::machine
