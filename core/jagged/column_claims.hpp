// The columns' multilinear extensions at z_row, in one pass over the data.
#pragma once

#include <numeric>

#include "reduction_entries.hpp"
#include "staged_tables.hpp"
#include "team_dot.hpp"

namespace lockstep::jagged::detail {

/// The rows of a column that one team sums. It starts at a multiple of `claim_piece::most_rows`.
struct claim_piece {
  static constexpr unsigned low_bits = 8;
  static constexpr unsigned most_rows = 32 << low_bits;

  std::uint32_t column;
  std::uint32_t column_start;
  std::uint32_t first_row;
  std::uint32_t end_row;
};

template <class F>
struct claims_job {
  const std::uint32_t* dense;
  const claim_piece* pieces;
  unsigned count;
  eq_table<F> low;
  eq_table<F> high;
  extension<F>* sums;
};

template <class F>
LOCKSTEP_STAGE extension<packed<F>> own_part_of_claim(const claims_job<F>& job, const claim_piece& piece,
                                                      unsigned member) {
  extension<packed<F>> total{};
  for (unsigned row = piece.first_row; row < piece.end_row; row += 1U << claim_piece::low_bits) {
    const std::uint32_t* const words = job.dense + piece.column_start + row;
    const unsigned rows = lockstep::detail::lesser(piece.end_row - row, 1U << claim_piece::low_bits);
    lockstep::detail::product_sum<F> sum[1]{};
    // A column starts anywhere and ends anywhere, so its packs are loaded one by one.
    add_products(sum, job.low.from_zero(), (rows + 31) / 32 * 32, member, [&](unsigned, unsigned word, auto& packs) {
      lockstep::detail::prefetch(words, word + 2048);
      for (pack_word& pack : packs) {
        if (word + pack_width <= rows) {
          pack = lockstep::detail::load_pack(words + word);
        } else {
          std::uint32_t rest[pack_width]{};
          for (unsigned place = 0; word + place < rows; ++place) rest[place] = words[word + place];
          pack = lockstep::detail::load_pack(rest);
        }
        word += pack_width;
      }
    });
    total = total + sum[0].value() * broadcast(job.high.from_zero().get(row >> claim_piece::low_bits));
  }
  return total;
}

template <class F>
__global__ void sum_claim_pieces(const claims_job<F> job) {
  for (const std::size_t item : grid_items(team_items(job.count))) {
    const std::size_t number = item / team_threads;
    const auto member = static_cast<unsigned>(item % team_threads);
    const claim_piece piece = number < job.count ? job.pieces[number] : claim_piece{};
    const extension<F> total = team_total<F>(own_part_of_claim(job, piece, member));
    if (member == 0 && number < job.count) job.sums[number] = total;
  }
}

inline std::vector<claim_piece> claim_pieces(const std::vector<std::uint64_t>& heights) {
  std::vector<claim_piece> pieces;
  std::uint32_t start = 0;
  for (std::uint32_t column = 0; column < heights.size(); ++column) {
    const auto height = static_cast<std::uint32_t>(heights[column]);
    for (std::uint32_t row = 0; row < height; row += claim_piece::most_rows) {
      pieces.push_back({column, start, row, std::min(height, row + claim_piece::most_rows)});
    }
    start += height;
  }
  return pieces;
}

template <class F>
class claims_finder {
 public:
  claims_finder(const std::vector<std::uint64_t>& heights, stream_view stream)
      : pieces_(claim_pieces(heights)),
        batch_(std::min<std::size_t>(pieces_.size(), std::reduce(heights.begin(), heights.end()) / 8 + 1024)),
        memory_(stream),
        rows_(memory_, std::ranges::max(heights), claim_piece::low_bits) {}

  [[nodiscard]] std::size_t bytes() const { return memory_.device_bytes(); }

  std::vector<extension<F>> find(const dense_columns<F>& input) {
    memory_.reserve(input.memory);
    memory_.host(z_row_)->assign(input.z_row);
    claims_job<F> job{reinterpret_cast<const std::uint32_t*>(input.dense.data()),
                      memory_.device(staged_pieces_),
                      0,
                      rows_.low.in(memory_, memory_.device(z_row_)->by_bit),
                      rows_.high.in(memory_, memory_.device(z_row_), input.z_row),
                      memory_.device(sums_)};
    std::vector<extension<F>> claims(input.heights.size());
    for (std::size_t done = 0; done < pieces_.size(); done += batch_) {
      const claim_piece* const pieces = pieces_.data() + done;
      job.count = static_cast<unsigned>(std::min(batch_, pieces_.size() - done));
      std::copy_n(pieces, job.count, memory_.host(staged_pieces_));
      memory_.upload();
      if (done == 0) fill<F>({{job.low, job.high}}, {}, input.stream);
      launch<sum_claim_pieces<F>>(resident<sum_claim_pieces<F>>(team_items(job.count)).on(input.stream), job);
      const extension<F>* const found = memory_.download(sums_);
      for (unsigned i = 0; i < job.count; ++i) claims[pieces[i].column] = claims[pieces[i].column] + found[i];
    }
    return claims;
  }

 private:
  std::vector<claim_piece> pieces_;
  std::size_t batch_;  ///< So many pieces take about as much memory as the data.
  staging memory_;
  split_tables<F> rows_;
  staging::array<low_coordinates<F>> z_row_ = memory_.mirror<low_coordinates<F>>();
  staging::array<claim_piece> staged_pieces_ = memory_.mirror<claim_piece>(batch_);
  staging::array<extension<F>> sums_ = memory_.mirror<extension<F>>(batch_);
};

}  // namespace lockstep::jagged::detail
