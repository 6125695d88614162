// Multilinear extensions of the data, on the host, for `verify`. It shares nothing with the prover.
#pragma once

#include <algorithm>

#include <lockstep/jagged/sumcheck.hpp>

#include "dense_source.hpp"
#include "progress.hpp"

namespace lockstep::program {

template <class F>
class host_extension {
 public:
  explicit host_extension(const jagged::point<F>& z) : z_(z) {
    for (std::size_t i = 0; i < group; ++i) low_.push_back(jagged::detail::eq(i, z, 0, group_bits));
  }

  /// At z, of the `count` elements from position `first`, followed by zeros.
  extension<F> of(dense_source<F>& data, std::uint64_t first, std::uint64_t count, progress& shown) const {
    extension<F> total{};
    data.read(first, count, [&](std::uint64_t offset, std::span<const F> piece) {
      for (std::size_t start = 0; start < piece.size(); start += group) {
        extension<F> sum{};
        for (std::size_t i = 0; i < std::min(group, piece.size() - start); ++i) sum = sum + low_[i] * piece[start + i];
        total = total + sum * jagged::detail::eq((offset + start) / group, z_, group_bits);
      }
      shown.advance(piece.size());
    });
    return total;
  }

 private:
  static constexpr std::size_t group_bits = 10;
  static constexpr std::size_t group = std::size_t{1} << group_bits;
  static_assert(dense_source<F>::piece_length % group == 0);

  const jagged::point<F>& z_;
  std::vector<extension<F>> low_;
};

}  // namespace lockstep::program
