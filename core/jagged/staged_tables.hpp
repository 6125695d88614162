// The host's side of the eq tables that the reduction and the column claims share.
#pragma once

#include <algorithm>
#include <bit>

#include <lockstep/jagged/sumcheck.hpp>

#include "../sumcheck/staging.hpp"
#include "eq_table.hpp"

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

/// eq(i, z) over the bits of i from `shift` up, for each i up to `largest`.
template <class F>
class high_table {
 public:
  /// The packs that end a segment reach this far past its rows.
  static constexpr unsigned margin = 32;

  high_table(staging& memory, std::uint64_t largest, unsigned shift)
      : shift_(shift),
        table_(memory, static_cast<unsigned>(std::bit_width(largest >> shift)),
               static_cast<unsigned>(largest >> shift) + 1, margin) {}

  /// `staged` is z in the backend's memory.
  [[nodiscard]] eq_table<F> in(const staging& memory, const low_coordinates<F>* staged, const point<F>& z) const {
    eq_table<F> table = table_.in(memory, staged->by_bit + shift_);
    table.scale = eq(0, z, shift_ + table.bits);
    return table;
  }

 private:
  unsigned shift_;
  staged_table<F> table_;
};

/// eq(i, z) is `low[i % 2^low_bits] * high[i >> low_bits]`.
template <class F>
struct split_tables {
  staged_table<F> low;  ///< With a block of zeros on each side.
  high_table<F> high;

  split_tables(staging& memory, std::uint64_t largest, unsigned low_bits)
      : low(memory, low_bits, 1U << low_bits, 1U << low_bits), high(memory, largest, low_bits) {}
};

template <class F>
void fill(const eq_tables<F>& all, launch_shape shape, stream_view stream) {
  launch<fill_eq_tables<F>>(shaped<fill_eq_tables<F>>(shape, all.packs(), stream), all);
}

}  // namespace lockstep::jagged::detail
