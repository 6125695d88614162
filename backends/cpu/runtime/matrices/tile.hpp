// The registers that a warp has posted for an operation on matrices, and its results.
#pragma once

#include <array>
#include <cstdint>

#include <lockstep/cpu/matrix_operations.hpp>

namespace lockstep::detail::cpu {

/// Vector code writes and reads each slot as one vector.
struct alignas(64) warp_tile {
  std::array<std::uint32_t, std::size_t{matrix_slots} * 32> words;

  std::uint32_t* operator[](unsigned slot) { return &words[std::size_t{slot} * 32]; }
  std::uint64_t wide(unsigned slot, unsigned lane) {
    return (*this)[slot][lane] | std::uint64_t{(*this)[slot + 1][lane]} << 32;
  }
};

void multiply(matrix_operation product, warp_tile& tile);

}  // namespace lockstep::detail::cpu
