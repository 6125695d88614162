#include "dense_source.hpp"

#include <algorithm>
#include <cerrno>
#include <limits>
#include <numeric>
#include <utility>

#include <lockstep/field/prime_field.hpp>

namespace lockstep::program {

template <class F>
dense_source<F>::dense_source(const json_value& dense, const std::filesystem::path& folder,
                              const jagged::column_layout& layout) {
  std::vector<std::uint64_t> ends(layout.heights.size());
  std::partial_sum(layout.heights.begin(), layout.heights.end(), ends.begin());
  area_ = ends.back();
  for (const std::size_t column : layout.padding_columns) {
    padding_.push_back({column, ends[column] - layout.heights[column], ends[column]});
  }
  std::ranges::sort(padding_, {}, &padding_column::number);

  if (dense.has("seed") == dense.has("file")) dense.refuse(R"(it needs either "seed" or "file")");
  if (dense.has("seed")) {
    seed_ = dense.member("seed").number(std::numeric_limits<std::uint64_t>::max(), "not below 2^64");
    return;
  }
  const json_value form = dense.member("form");
  canonical_ = form.text() == "canonical";
  if (!canonical_ && form.text() != "montgomery") form.refuse_as_not(R"("canonical" or "montgomery")");
  const json_value name = dense.member("file");
  const std::string path = name.text();
  if (path.empty() || std::ranges::any_of(path, [](unsigned char c) { return c < ' '; })) name.refuse_as_not("a path");
  open(file_.emplace(folder / path), area_ * sizeof(F));
}

template <class F>
void dense_source<F>::open(const std::filesystem::path& path, std::uint64_t bytes) {
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  if (!failure && size != bytes) {
    refuse("wrong size: it has " + std::to_string(size) + " bytes, but an area of " + std::to_string(area_) +
           " needs " + std::to_string(bytes));
  }
  if (!failure) stream_.open(path, std::ios::binary);
  if (!failure && !stream_) failure.assign(errno, std::generic_category());
  if (failure == std::errc::not_supported) refuse("not a regular file");
  if (failure) absence_ = path.string() + ": cannot read: " + failure.message();
}

template <class F>
void dense_source<F>::require_data() const {
  if (absence_) throw error(errc::bad_input, "dense.file: " + *absence_);
}

template <class F>
void dense_source<F>::read(std::uint64_t first, std::uint64_t count,
                           const std::function<void(std::uint64_t, std::span<const F>)>& take) {
  require_data();
  std::vector<F> piece;
  for (std::uint64_t done = 0; done < count; done += piece.size()) {
    piece.resize(std::min(piece_length, count - done));
    file_ ? load(first + done, piece) : generate(first + done, piece);
    apply_padding(first + done, piece);
    take(done, piece);
  }
}

template <class F>
void dense_source<F>::generate(std::uint64_t first, std::span<F> piece) const {
  for (std::uint64_t position = first; F & element : piece) {
    element = F::from_canonical(static_cast<std::uint32_t>((position + 1) * (position + seed_) % F::modulus));
    ++position;
  }
}

template <class F>
void dense_source<F>::load(std::uint64_t first, std::span<F> piece) {
  stream_.seekg(static_cast<std::streamoff>(first * sizeof(F)));
  stream_.read(reinterpret_cast<char*>(piece.data()), static_cast<std::streamsize>(piece.size_bytes()));
  if (!stream_) refuse("cannot read from word " + std::to_string(first));
  const auto outside = std::ranges::find_if(piece, [](F raw) { return raw.montgomery() >= F::modulus; });
  if (outside != piece.end()) {
    refuse("word " + std::to_string(first + (outside - piece.begin())) + " is " +
           std::to_string(outside->montgomery()) + ", outside the field: it is not below the prime");
  }
  if (!canonical_) return;
  for (F& element : piece) element = F::from_canonical(element.montgomery());
}

/// The seed's rule leaves padding zero, and a file must.
template <class F>
void dense_source<F>::apply_padding(std::uint64_t first, std::span<F> piece) const {
  const std::uint64_t end = first + piece.size();
  auto column = std::ranges::upper_bound(padding_, first, {}, &padding_column::end);
  for (; column != padding_.end() && column->start < end; ++column) {
    for (std::uint64_t position = std::max(first, column->start); position < std::min(end, column->end); ++position) {
      if (std::exchange(piece[position - first], F{}) == F{} || !file_) continue;
      refuse("word " + std::to_string(position) + " is non-zero, but lies in padding column " +
             std::to_string(column->number));
    }
  }
}

template <class F>
void dense_source<F>::refuse(const std::string& cause) const {
  throw error(errc::bad_input, "dense.file: " + file_.value_or("").string() + ": " + cause);
}

template class dense_source<koala_bear>;
template class dense_source<baby_bear>;

}  // namespace lockstep::program
