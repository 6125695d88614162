// The jagged machine. It reads a row, an index, and the prefix sums before and after a column, and accepts when the
// index is that row of that column: index = current + row, and index < next.
#pragma once

#include <lockstep/machine/state_machine.hpp>

namespace lockstep::jagged {

/// What one layer reads: 8 row + 4 index + 2 current prefix sum + next prefix sum. A name lists the bits that are set.
enum class bit_state : std::uint8_t {
  none,
  next,
  current,
  current_next,
  index,
  index_next,
  index_current,
  index_current_next,
  row,
  row_next,
  row_current,
  row_current_next,
  row_index,
  row_index_next,
  row_index_current,
  row_index_current_next,
};

/// What the machine remembers: 2 less + carry, where `less` says that index < next in the bits read so far.
enum class memory_state : std::uint8_t {
  clear,
  carry,
  less,
  less_carry,
  fail,

  initial = clear,
  success = less,
};

inline constexpr unsigned bit_state_count = 16;
inline constexpr unsigned memory_state_count = 5;

LOCKSTEP_INLINE constexpr memory_state transition(bit_state bits, memory_state state) {
  const auto has = [bits](bit_state bit) { return (static_cast<unsigned>(bits) & static_cast<unsigned>(bit)) != 0; };
  const unsigned carry = static_cast<unsigned>(state) & 1;
  const unsigned sum = unsigned{has(bit_state::row)} + unsigned{has(bit_state::current)} + carry;
  if (state == memory_state::fail || has(bit_state::index) != (sum % 2 == 1)) return memory_state::fail;
  const bool less = has(bit_state::index) == has(bit_state::next) ? state >= memory_state::less : has(bit_state::next);
  return static_cast<memory_state>(2 * unsigned{less} + sum / 2);
}

/// The machine, for the code in <lockstep/machine/>. Its inputs are row, index, current and next, in that order.
struct jagged_machine {
  static constexpr unsigned inputs = 4;
  static constexpr unsigned states = static_cast<unsigned>(memory_state::fail);
  static constexpr unsigned initial = static_cast<unsigned>(memory_state::initial);
  static constexpr std::uint64_t accepting = 1U << static_cast<unsigned>(memory_state::success);
  static constexpr auto table = machine::tabulate<inputs, states>([](unsigned symbol, unsigned state) {
    return transition(static_cast<bit_state>(symbol), static_cast<memory_state>(state));
  });
};

}  // namespace lockstep::jagged
