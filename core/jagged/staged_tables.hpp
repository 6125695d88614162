// The host's side of the eq tables that the reduction and the column claims share.
#pragma once

#include <algorithm>
#include <bit>

#include "eq_table.hpp"
#include "staging.hpp"

namespace lockstep::jagged::detail {

/// Room for `planes`.
template <class F>
class staged_planes {
 public:
  staged_planes(staging& memory, std::size_t count)
      : words_(memory.scratch<std::uint32_t>(4 * planes<F>::stride_for(count))) {}

  [[nodiscard]] planes<F> in(const staging& memory) const { return {memory.device(words_), words_.count / 4}; }

 private:
  staging::array<std::uint32_t> words_;
};

/// A point's lowest 32 coordinates, by bit.
template <class F>
struct low_coordinates {
  extension<F> by_bit[32];

  void assign(const point<F>& z) {
    for (unsigned bit = 0; bit < 32; ++bit) by_bit[bit] = coordinate(z, bit);
  }
};

/// The table of `count` entries, with `margin` more on each side.
template <class F>
class staged_table {
 public:
  staged_table(staging& memory, unsigned bits, unsigned count, unsigned margin)
      : table_{{}, count + 2 * margin, margin, std::max(bits, 5U), nullptr, extension<F>::one()},
        entries_(memory, table_.length) {}

  /// `z` is in the backend's memory, by bit.
  [[nodiscard]] eq_table<F> in(const staging& memory, const extension<F>* z) const {
    eq_table<F> table = table_;
    table.entries = entries_.in(memory);
    table.z = z;
    return table;
  }

 private:
  eq_table<F> table_;
  staged_planes<F> entries_;
};

/// eq(row, z_row) is `low[row % 2^low_bits] * high[row >> low_bits]`.
template <class F>
class row_tables {
 public:
  /// The packs that end a segment reach this far past its rows.
  static constexpr unsigned high_margin = 32;

  row_tables(staging& memory, const std::vector<std::uint64_t>& heights, unsigned low_bits)
      : row_tables(memory, static_cast<unsigned>(std::ranges::max(heights) >> low_bits), low_bits) {}

  /// With a block of zeros on each side.
  [[nodiscard]] eq_table<F> low(const staging& memory, const low_coordinates<F>* z) const {
    return low_.in(memory, z->by_bit);
  }

  [[nodiscard]] eq_table<F> high(const staging& memory, const low_coordinates<F>* z, const point<F>& z_row) const {
    eq_table<F> table = high_.in(memory, z->by_bit + low_bits_);
    table.scale = eq(0, z_row, low_bits_ + table.bits);
    return table;
  }

 private:
  row_tables(staging& memory, unsigned highest, unsigned low_bits)
      : low_bits_(low_bits),
        low_(memory, low_bits, 1U << low_bits, 1U << low_bits),
        high_(memory, static_cast<unsigned>(std::bit_width(highest)), highest + 1, high_margin) {}

  unsigned low_bits_;
  staged_table<F> low_;
  staged_table<F> high_;
};

template <class F>
void fill(const eq_tables<F>& all, launch_shape shape, stream_view stream) {
  unsigned longest = 0;
  for (const eq_table<F>& table : all.tables) longest = std::max(longest, table.length);
  launch<fill_eq_tables<F>>(shaped<fill_eq_tables<F>>(shape, packs_for(longest), stream), all);
}

}  // namespace lockstep::jagged::detail
